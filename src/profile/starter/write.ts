import { kebabCase } from 'change-case';
import { stringify } from 'yaml';
import { fileAndLine } from '../../model/links.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { FIXED_ROLES } from '../roles.ts';
import { PROFILE_VERSION } from '../schema/profile.ts';
import type { Switch } from './switches.ts';

/** More would make the first page's table too wide to read. The rest are written as comments. */
const MAX_ACTIVE = 2;

const yaml = (value: unknown): string => stringify(value, { lineWidth: 0 });
const indented = (text: string): string => text.replace(/^(?=.)/gm, '  ');
const commented = (text: string): string => `${text.trimEnd().replace(/^/gm, '# ')}\n`;

/** Gives names that the schema accepts, each once. */
function namer(taken: string[]): (text: string) => string {
  const used = new Set(taken);
  return (text) => {
    const stem = kebabCase(text.replace(/[^A-Za-z0-9]+/g, ' ')).replace(/^(?![a-z])/, 'x');
    let name = stem;
    for (let number = 2; used.has(name); number++) name = `${stem}-${number}`;
    used.add(name);
    return name;
  };
}

const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);

/** A profile that is valid as it stands, with the next things to write as comments. */
export function writeStarter(extensions: ExtensionSource[], switches: Switch[]): string {
  const name = namer(FIXED_ROLES);
  const byTools = extensions.toSorted((a, b) => b.tools.length - a.tools.length);
  const named = byTools.map(({ info }) => [name(lastPart(info.id)), { id: info.id, title: info.displayName }]);
  const [main] = byTools;
  return [
    yaml({ formatVersion: PROFILE_VERSION, title: `The tools of ${main?.info.displayName}` }),
    yaml({ extensions: Object.fromEntries(named) }),
    states(switches),
    nextSteps(main?.tools[0]?.name ?? 'my_tool'),
  ].join('\n');
}

function states(switches: Switch[]): string {
  if (switches.length === 0)
    return commented('No route branches on a setting or an extension, so no state is suggested.');
  const active = switches.filter(({ tools }) => tools.length > 0).slice(0, MAX_ACTIVE);
  const name = namer([]);
  const suggestions = switches.map((each) => {
    const sides =
      each.sides.length > 0 ? each.sides : [{ word: 'set', settings: { [each.name]: 'VALUE' }, extensions: {} }];
    const entries = sides.map(({ word, settings, extensions }) => [
      name(`${lastPart(each.name)} ${word}`),
      { title: `${each.name} ${word}`, ...(each.kind === 'setting' ? { settings } : { extensions }) },
    ]);
    const text = yaml(Object.fromEntries(entries));
    return indented(commented(reason(each)) + (active.includes(each) ? text : commented(text)));
  });
  const advice = 'What a state leaves open can have any value. Keep the states that your users are really in.';
  return `${commented(advice)}${active.length > 0 ? '' : '# '}states:\n${suggestions.join('\n')}`;
}

function reason({ at, tools, changesPrompts }: Switch): string {
  const change = changesPrompts ? 'which prompts a call waits on' : 'what a call does';
  return `Tested at ${fileAndLine(at)}.${tools.length > 0 ? ` It changes ${change}: ${tools.join(', ')}.` : ''}`;
}

function nextSteps(tool: string): string {
  const example = {
    labels: { 'MyClass.myMethod': 'What it does, in plain words' },
    assumptions: { 'nothing-yet': { text: 'Nothing is set up yet.', code: { myCheck: { is: false } } } },
    scenarios: {
      'first-use': { title: 'First use', story: 'What the agent wants.', tool, input: {}, assume: ['nothing-yet'] },
    },
  };
  return commented(`Next, name steps and tell stories. See docs/profiles.md in toolflow.\n${yaml(example)}`);
}
