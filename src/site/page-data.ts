import type { Cause } from '../diagram/causes.ts';
import type { Block, Message, Sequence } from '../diagram/sequence.ts';
import type { Finding } from '../model/finding.ts';
import type { Location } from '../model/location.ts';
import type { ToolMap } from '../model/map.ts';
import type { IdealFlow, Narrative, Prose, Scenario } from '../model/narrative.ts';
import type { Approval, Effect, Fix, Route } from '../model/route.ts';
import type { Tool } from '../model/tool.ts';
import type { PageSighting } from './data/sightings.ts';

// What the page embeds. Facts arrive already worded, so the browser only chooses and draws.

export interface Clause {
  words: string;
  at: Location;
}

export interface PageMessage extends Message {
  tag?: string;
  folded?: PageSequence;
}

export interface PageBlock {
  kind: Block['kind'];
  arms: { label: string; items: PageItem[] }[];
}

export type PageItem = PageMessage | PageBlock;

export interface PageSequence extends Sequence {
  items: PageItem[];
  textForm: string;
  /** The same under auto-approval. */
  autoTextForm: string;
}

/** An effect, a reply or an unresolved call of a route. */
export interface Fact {
  id: string;
  kind: Effect['kind'] | 'outcome' | 'unresolved';
  text: string;
  /** What `text` shortens or leaves out, for search. */
  words: string;
  /** The call goes on only when this is over. */
  blocks: boolean;
  remarks: string[];
  at: Location;
  path: Location[];
  /** For a prompt that the call waits on: the function that holds each entry of `path`. */
  pathSymbols?: string[];
  /** For a prompt that the call waits on: why it opens, in a clause and condition by condition. */
  trigger?: { words: string; clauses: (Clause & { origins: string[] })[] };
  /** The id of the prompt that is answered before this one. */
  after?: string;
  /** All but those of the trigger, outermost first. */
  conditions: Clause[];
  findings: string[];
}

export interface PageRoute extends Pick<Route, 'state' | 'verdict' | 'assumptions'> {
  /** The tool is there in this state, and its code was found. */
  runs: boolean;
  verdictWords: string;
  /** Those that the Chat host can ask. */
  approvals: { tool: string; asks: Approval; modal?: true; text: string; at: Location }[];
  facts: Fact[];
  /** Where to fix. `closes` and `unfixed` are ids of facts. */
  fixes: Fix[];
  unfixed: string[];
  notes: { term: string; text: string }[];
  resolution: string;
  sequence: PageSequence;
  /** The other states that have the same diagram. */
  sameAs: string[];
  /** What a scenario takes for granted. */
  given: Prose[];
  /** In a scenario, what the profile wants a reader to notice. */
  remark?: Prose;
  /** Set in a scenario. */
  run?: {
    /** How it ends, in words, and whether that hides a failure. */
    endings: string;
    hidesFailure: boolean;
    caveats: string[];
    misfits: string[];
    /** What else had to hold, and what happens where it does not. */
    choices: (Clause & { otherwise?: string })[];
    otherPrompts: string[];
  };
}

export interface PageTool
  extends Pick<
    Tool,
    | 'name'
    | 'extension'
    | 'displayName'
    | 'referenceName'
    | 'visibility'
    | 'notInAgentMode'
    | 'asksByDesign'
    | 'declaration'
    | 'implementation'
  > {
  description?: string;
  /** Whether the model sees it, in words. */
  seen: string;
  inputs: { name: string; type: string; required: boolean; description?: string; remarks: string }[];
  routes: PageRoute[];
}

export interface PageScenario extends Pick<Scenario, 'id' | 'title' | 'story' | 'tool' | 'changes'> {
  input: string;
  /** It comes from the source, not from a profile. */
  isDerived: boolean;
  /** Ids of the gaps that its ideal closes. */
  closes: string[];
  routes: PageRoute[];
  ideals: (Pick<IdealFlow, 'phase' | 'states' | 'owners'> & { sequence: PageSequence })[];
}

export interface PageFinding extends Finding {
  /** Its code, as on the Markdown pages. */
  number: string;
  /** `title` is the one to show, which can be the profile's. */
  ruleTitle: string;
}

export type Proposal = NonNullable<Narrative['proposal']>;

export interface PageProposal extends Omit<Proposal, 'contracts'> {
  /** `gaps` are the ids of those that a shape would close. */
  shapes: (Proposal['shapes'][number] & { gaps: string[] })[];
  contracts: { name: string; description: string; owner: string; why: Prose; entry: string; result: string }[];
}

export interface SourceFile {
  lines: Record<string, string>;
  /** The function around a cited line. */
  symbols: Record<string, string>;
}

export interface PageData
  extends Pick<
      ToolMap,
      'hostModel' | 'checkouts' | 'rules' | 'problems' | 'partial' | 'dynamicTools' | 'opaquePackages'
    >,
    Pick<Narrative, 'title' | 'summary' | 'lessons' | 'questions' | 'behaviours' | 'capabilities'> {
  headline: string;
  endingTitles: Record<'told' | 'happened', string>;
  /** Titles of extensions and other roles, by id. */
  roles: Map<string, string>;
  states: { id: string; title: string }[];
  /** The states, then the variants. */
  setups: { title: string; given: string[]; description?: Prose; comparison?: string }[];
  tools: PageTool[];
  scenarios: PageScenario[];
  findings: PageFinding[];
  /** Ids of the gaps that the first view names. */
  worst: string[];
  proposal?: PageProposal;
  /** What was not resolved, by kind. */
  causes: { kind: string; remedy: string; isAwaited: boolean; isOpen: boolean; calls: Cause[] }[];
  requirements: { text: string; tool: string; isMet: boolean; words: string }[];
  /** By `checkout:file`. */
  sources: Map<string, SourceFile>;
  sightings: PageSighting[];
  /** What was left out to keep the file small. */
  omitted: string[];
}
