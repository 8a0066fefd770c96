import type { ToolMap } from '../model/map.ts';
import { type Item, messagesOf, type Participant, type Sequence } from './sequence.ts';

const FIXED_ROLES: Record<string, string> = {
  user: 'User',
  agent: 'Agent',
  host: 'Chat host',
  vscode: 'VS Code',
  process: 'Processes',
};

/** The name under which a role appears, in diagrams and on pages. */
export function roleTitle({ narrative, extensions }: ToolMap, role: string): string {
  return FIXED_ROLES[role] ?? narrative?.roles[role] ?? extensions.find(({ id }) => id === role)?.displayName ?? role;
}

function participantsOf(map: ToolMap, items: Item[]): Participant[] {
  const used = new Set(messagesOf(items).flatMap(({ from, to }) => [from, to]));
  const extensions = [...used].filter((role) => !Object.hasOwn(FIXED_ROLES, role));
  return ['user', 'agent', 'host', 'vscode', ...extensions, 'process']
    .filter((role) => used.has(role))
    .map((role) => ({ role, title: roleTitle(map, role) }));
}

/** Numbers the messages, and lines up the roles that they use. */
export function assemble(map: ToolMap, draft: Omit<Sequence, 'participants'>): Sequence {
  for (const [index, message] of messagesOf(draft.items).entries()) message.number = index + 1;
  return { ...draft, participants: participantsOf(map, draft.items) };
}
