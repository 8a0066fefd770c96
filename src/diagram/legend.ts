import { type Message, plainMessage, type Sequence } from './sequence.ts';

const EXTENSION = 'extension';

const MESSAGES: Message[] = [
  { ...plainMessage('host', 'user', 'approval', 'Auto-approval skips this'), waits: true },
  plainMessage('host', EXTENSION, 'request', 'A request'),
  { ...plainMessage(EXTENSION, 'user', 'prompt', 'Auto-approval does not answer this'), waits: true },
  plainMessage(EXTENSION, 'user', 'notice', 'Shown, but nothing waits for it'),
  plainMessage(EXTENSION, 'host', 'reply', 'A result'),
  plainMessage(EXTENSION, 'host', 'failure', 'An error or a cancellation'),
];

/** One message of each kind. */
export const LEGEND: Sequence = {
  id: 'legend',
  title: 'Legend',
  participants: [
    { role: 'user', title: 'User' },
    { role: 'host', title: 'Chat host' },
    { role: EXTENSION, title: 'Extension' },
  ],
  items: MESSAGES.map((message, index) => ({ ...message, number: index + 1 })),
};
