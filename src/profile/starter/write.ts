import { stringify } from 'yaml';
import { fileAndLine } from '../../model/links.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import type { StateRequest } from '../../trace/request.ts';
import { namer } from '../namer.ts';
import { FIXED_ROLES } from '../roles.ts';
import { PROFILE_VERSION } from '../schema/profile.ts';
import { DEFAULT_STATE, stateRequest } from '../states.ts';
import { scenarioEntries } from './scenarios.ts';
import type { Switch, Trace } from './switches.ts';

/** More would make the first page's table too wide to read. The rest are written as comments. */
const MAX_ACTIVE = 2;

const yaml = (value: unknown): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
const indented = (text: string): string => text.replace(/^(?=.)/gm, '  ');
const commented = (text: string): string => `${text.trimEnd().replace(/^/gm, '# ')}\n`;

const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** A profile that is valid as it stands, with the next things to write as comments. */
export function writeStarter(extensions: ExtensionSource[], switches: Switch[], trace: Trace): string {
  const suggested = suggestStates(switches);
  const states = suggested.states.length > 0 ? suggested.states : [stateRequest(DEFAULT_STATE)];
  const { derived } = trace({ states, variants: [], scenarios: [], watched: [], derives: true });
  const name = namer(FIXED_ROLES);
  const byTools = extensions.toSorted((a, b) => b.tools.length - a.tools.length);
  const named = byTools.map(({ info }) => [name(lastPart(info.id)), { id: info.id, title: info.displayName }]);
  const [main] = byTools;
  return [
    yaml({ formatVersion: PROFILE_VERSION, title: `The tools of ${main?.info.displayName}` }),
    yaml({ extensions: Object.fromEntries(named) }),
    suggested.text,
    ...(derived.length > 0 ? [scenarios(scenarioEntries(derived, extensions, states.length))] : []),
    nextSteps(main?.tools[0]?.name ?? 'my_tool'),
  ].join('\n');
}

function suggestStates(switches: Switch[]): { text: string; states: StateRequest[] } {
  if (switches.length === 0)
    return { text: commented('No route branches on a setting or an extension, so no state is suggested.'), states: [] };
  const active = switches.filter(({ tools }) => tools.length > 0).slice(0, MAX_ACTIVE);
  const name = namer([]);
  const states: StateRequest[] = [];
  const suggestions = switches.map((each) => {
    const sides =
      each.sides.length > 0 ? each.sides : [{ word: 'set', settings: { [each.name]: 'VALUE' }, extensions: {} }];
    const entries = sides.map(({ word, settings, extensions }) => {
      const id = name(`${lastPart(each.name)} ${word}`);
      if (active.includes(each)) states.push({ id, settings, extensions });
      return [id, { title: `${each.name} ${word}`, ...(each.kind === 'setting' ? { settings } : { extensions }) }];
    });
    const text = yaml(Object.fromEntries(entries));
    return indented(commented(reason(each)) + (active.includes(each) ? text : commented(text)));
  });
  const advice = 'What a state leaves open can have any value. Keep the states that your users are really in.';
  return { text: `${commented(advice)}${active.length > 0 ? '' : '# '}states:\n${suggestions.join('\n')}`, states };
}

function scenarios(entries: [string, object][]): string {
  const advice = 'These were derived from the code. Keep those that matter, and give them your words and a real input.';
  return commented(advice) + yaml({ scenarios: Object.fromEntries(entries) });
}

function reason({ at, tools, prompting }: Switch): string {
  const [change, changed] =
    prompting.length > 0 ? ['which prompts a call waits on', prompting] : ['what a call does', tools];
  return `Tested at ${fileAndLine(at)}.${changed.length > 0 ? ` It changes ${change}: ${changed.join(', ')}.` : ''}`;
}

function nextSteps(tool: string): string {
  const example = {
    labels: { 'MyClass.myMethod': 'What it does, in plain words' },
    requirements: { unattended: { tool, input: { interactive: false }, never: 'waits' } },
  };
  return commented(
    `Next, name steps, and say what must never wait. See docs/profiles.md in toolflow.\n${yaml(example)}`,
  );
}
