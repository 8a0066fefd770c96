import type { Location } from '../model/location.ts';
import type { Stage } from '../model/narrative.ts';

export interface Participant {
  /** `user`, `agent`, `host`, `vscode`, `process`, or the id of an extension. */
  role: string;
  title: string;
}

export interface Message {
  kind: 'message';
  /** From 1, in reading order. */
  number: number;
  /** Names the code behind the step, so it is the same in every diagram that draws that code. */
  key: string;
  from: string;
  to: string;
  /** Plain words, not yet escaped for any format. */
  text: string;
  style: 'request' | 'reply' | 'action' | 'approval' | 'prompt' | 'notice' | 'failure' | 'unresolved';
  /** The call cannot go on until a person acts. */
  waits: boolean;
  /** An approval in a modal dialog, which Allow all and Autopilot do not skip. */
  modal?: true;
  /** The step is derived, but its wording comes from a label in the profile. */
  labelled?: true;
  /** It runs a process, or writes a file, a setting or stored state. */
  changes?: true;
  /** It is awaited until the call is cancelled, and goes on unawaited from then. */
  abandoned?: true;
  at?: Location;
  /** Ids of the route's effects that it stands for. Their paths and conditions are the route's, not the diagram's. */
  effects: string[];
  /** Ids of findings. */
  findings: string[];
  /** The codes of the gaps to print beside it. */
  flags?: string[];
  stage?: Stage;
  /** What was folded into this step, such as a wizard. Equal parts are one object, shared by every diagram. */
  folded?: Sequence;
}

export interface Block {
  /** A `break` ends with the tool's reply or an error, so the steps after it are for the other case. */
  kind: 'alt' | 'opt' | 'break';
  arms: { label: string; items: Item[] }[];
}

export type Item = Message | Block;

/** A diagram, before it is Mermaid text or a view of the review page. */
export interface Sequence {
  /** Unique in a map, and safe as a file name. */
  id: string;
  title: string;
  participants: Participant[];
  items: Item[];
  /** What the agent is told, and what really happened. A folded part has no ending. */
  ending?: { told: string[]; happened: string[] };
}

/** One diagram and the states that share it. */
export interface StateDiagram {
  states: string[];
  sequence: Sequence;
}

/** Every diagram of a map. */
export interface Diagrams {
  /** By tool name. */
  overviews: Record<string, StateDiagram[]>;
  /** By scenario id. */
  scenarios: Record<string, { current: StateDiagram[]; ideal: (StateDiagram & { phase: 'transition' | 'target' })[] }>;
}

/** The messages of a diagram in reading order, without those of its folded parts. */
export function messagesOf(items: Item[]): Message[] {
  return items.flatMap((item) =>
    item.kind === 'message' ? [item] : item.arms.flatMap((arm) => messagesOf(arm.items)),
  );
}

/** A message that stands for no place in the source. */
export const plainMessage = (from: string, to: string, style: Message['style'], text: string): Message => ({
  kind: 'message',
  number: 0,
  key: `${style} ${from} ${to} ${text}`,
  from,
  to,
  style,
  text,
  waits: false,
  effects: [],
  findings: [],
});

/** A message in a frame with this label, or bare where there is none. */
export const under = (label: string | undefined, message: Message): Item =>
  label ? { kind: 'opt', arms: [{ label, items: [message] }] } : message;

const FLAGS_SHOWN = 2;

/** The gaps that a step is marked with, such as "⚑G-KRRB,G-2X8T,+3". */
export function flagsOf({ flags = [] }: Message): string {
  const more = flags.length > FLAGS_SHOWN + 1 ? flags.length - FLAGS_SHOWN : 0;
  return `⚑${flags.slice(0, flags.length - more).join(',')}${more > 0 ? `,+${more}` : ''}`;
}
