import type { Condition } from '../model/flow.ts';
import type { Location } from '../model/location.ts';
import type { Stage } from '../model/narrative.ts';

export interface Participant {
  /** `user`, `agent`, `host`, `process`, or the id of an extension. */
  role: string;
  title: string;
}

export interface Message {
  kind: 'message';
  /** From 1, in reading order. */
  number: number;
  /** The same for the same step in another diagram. */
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
  at?: Location;
  /** Call sites from the start of this diagram. In a folded part, they continue the path of the step that holds it. */
  path: Location[];
  conditions: Condition[];
  /** Ids of findings. */
  findings: string[];
  stage?: Stage;
  /** What was folded into this step, such as a wizard. Equal parts are one object, shared by every diagram. */
  folded?: Sequence;
}

export interface Block {
  kind: 'alt' | 'opt' | 'loop';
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
  path: [],
  conditions: [],
  findings: [],
});
