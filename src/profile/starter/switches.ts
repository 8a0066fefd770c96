import type { Location } from '../../model/location.ts';
import type { Setup } from '../../model/map.ts';
import { isBlockingPrompt, type Route } from '../../model/route.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import type { StateRequest, TraceRequest, TraceResult } from '../../trace/request.ts';

/** A setting or an extension check that some route branches on. */
export interface Switch {
  kind: 'setting' | 'extension';
  name: string;
  at: Location;
  /** The two ways that it can go. A setting that is not a boolean has none, as only its team knows which values matter. */
  sides: (Setup & { word: string })[];
  /** The tools whose route differs between the sides, and those of them whose prompts do. */
  tools: string[];
  prompting: string[];
}

export type Trace = (request: TraceRequest) => TraceResult;

/** Each costs two more traces of every tool. */
const MAX_TRIED = 12;

const requestFor = (states: StateRequest[]): TraceRequest => ({ states, variants: [], scenarios: [], watched: [] });

/** Traces with nothing fixed, and then with each switch set both ways. Those that change the most come first. */
export function findSwitches(extensions: ExtensionSource[], trace: Trace): Switch[] {
  const { switches } = trace(requestFor([{ id: 'default', settings: {}, extensions: {} }]));
  const found = switches
    .filter(({ name }, index) => switches.findIndex((other) => other.name === name) === index)
    .map((each) => ({ ...each, sides: sidesOf(each, extensions) }));
  const tried = found.filter(({ sides }) => sides.length > 0).slice(0, MAX_TRIED);
  const states = tried.flatMap(({ name, sides }) =>
    sides.map(({ word, ...setup }) => ({ id: `${name} ${word}`, ...setup })),
  );
  const tools = states.length > 0 ? trace(requestFor(states)).tools : [];
  return found
    .map((each): Switch => {
      const differing = (view: (route: Route) => unknown): string[] =>
        tools.flatMap(({ name, routes }) => {
          const own = routes.filter(({ state }) => state.startsWith(`${each.name} `));
          return new Set(own.map((route) => JSON.stringify(view(route)))).size > 1 ? name : [];
        });
      return { ...each, tools: differing(behaviourOf), prompting: differing(promptsOf) };
    })
    .sort((a, b) => b.prompting.length - a.prompting.length || b.tools.length - a.tools.length);
}

function sidesOf({ kind, name }: Pick<Switch, 'kind' | 'name'>, extensions: ExtensionSource[]): Switch['sides'] {
  if (kind === 'extension') {
    return (['present', 'absent'] as const).map((word) => ({ word, settings: {}, extensions: { [name]: word } }));
  }
  if (!extensions.some(({ settingDefaults }) => typeof settingDefaults.get(name) === 'boolean')) return [];
  return [true, false].map((value) => ({ word: value ? 'on' : 'off', settings: { [name]: value }, extensions: {} }));
}

const promptsOf = ({ effects }: Route): string[] =>
  effects
    .filter(isBlockingPrompt)
    .map(({ id }) => id)
    .sort();

const behaviourOf = ({ available, approvals, effects, outcomes }: Route): unknown => [
  available,
  approvals.map(({ tool, asks }) => `${tool} ${asks}`).sort(),
  effects.map(({ id, wait }) => `${id} ${wait}`).sort(),
  outcomes.map(({ kind, text }) => `${kind} ${text}`).sort(),
];
