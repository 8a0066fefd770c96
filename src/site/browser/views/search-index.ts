import { fileAndLine } from '../../../model/links.ts';
import type { Fact, PageData } from '../../page-data.ts';
import type { Address } from '../address.ts';

export interface Entry {
  title: string;
  detail: string;
  /** More words that find it. */
  words?: string;
  target: Address;
  /** By tool, the flows that reach it. */
  routes: Map<string, Address[]>;
}

type Index = [group: string, entries: Entry[]][];

function factEntries({ tools }: PageData, belongs: (fact: Fact) => boolean): Entry[] {
  const entries = new Map<string, Entry>();
  const depths = new Map<Entry, number>();
  for (const { name: tool, routes } of tools) {
    for (const { state, facts } of routes) {
      for (const { id, text, words, at, path } of facts.filter(belongs)) {
        const target = { view: 'tool', tool, state, effect: id };
        // Prompts that share a wrapper share an id, and each has its own text.
        const key = `${id} ${text}`;
        const entry = entries.get(key) ?? { title: text, detail: fileAndLine(at), words, target, routes: new Map() };
        entries.set(key, entry);
        // A hit opens the tool that reaches it most directly.
        if (path.length < (depths.get(entry) ?? Number.POSITIVE_INFINITY)) {
          entry.target = target;
          depths.set(entry, path.length);
        }
        entry.routes.set(tool, [...(entry.routes.get(tool) ?? []), target]);
      }
    }
  }
  return [...entries.values()];
}

export function searchIndex(data: PageData): Index {
  const entry = (title: string, detail: string, target: Address, words?: string): Entry => ({
    title: title.replaceAll('`', ''),
    detail: detail.replaceAll('`', ''),
    words,
    target,
    routes: new Map(),
  });
  const row = (view: string, title: string, detail: string, words?: string): Entry =>
    entry(title, detail, { view, find: title.replaceAll('`', '') }, words);
  const { proposal } = data;
  const approvals = data.tools.flatMap(({ name, routes }) => {
    const own = routes.flatMap(({ state, approvals }) => approvals.map((each) => ({ ...each, state })));
    const first = own.find(({ tool }) => tool === name);
    return first ? entry(first.text, `Chat approval of ${name}`, { view: 'tool', tool: name, state: first.state }) : [];
  });
  return Object.entries({
    Tools: data.tools.map(({ name, description, displayName, referenceName, inputs }) =>
      entry(
        name,
        description ?? '',
        { view: 'tool', tool: name },
        [displayName, referenceName, ...inputs.map((input) => input.name)].join(' '),
      ),
    ),
    'Prompts that a call waits on': [...factEntries(data, ({ kind, blocks }) => kind === 'ui' && blocks), ...approvals],
    Commands: factEntries(data, ({ kind }) => kind === 'command'),
    Scenarios: data.scenarios.map(({ id, title, story }) =>
      entry(title, story.text, { view: 'scenario', scenario: id }),
    ),
    Gaps: data.findings.map(({ id, number, title, experience, rule, symbol }) =>
      entry(`${number} ${title}`, experience, { view: 'gaps', gap: id }, `${rule} ${symbol}`),
    ),
    Questions: data.questions.map(({ question, answer }) => row('questions', question, answer.text)),
    Ownership: [
      ...data.behaviours.map(({ name, why }) => row('ownership', name, why.text)),
      ...data.capabilities.map(({ name, backends }) =>
        row('ownership', name, backends.map(({ note }) => note.text).join(' ')),
      ),
    ],
    Proposal: proposal
      ? [
          entry('The proposal', proposal.summary.text, { view: 'proposal' }),
          ...proposal.contracts.map(({ name, why, description }) => row('proposal', name, why.text, description)),
          ...proposal.names.map(({ tool, why, transition, target }) =>
            row('proposal', tool, why.text, `${transition} ${target}`),
          ),
          ...proposal.shapes.map(({ name, description, tradeOff, closes }) =>
            row('proposal', name, description.text, [tradeOff, ...closes].map(({ text }) => text).join(' ')),
          ),
          ...proposal.tasks.map(({ request, passes }) => entry(request, passes, { view: 'proposal' })),
        ]
      : [],
    'Other UI': factEntries(data, ({ kind, blocks }) => kind === 'ui' && !blocks),
    Replies: factEntries(data, ({ kind }) => kind === 'outcome'),
    'Processes, settings and files': factEntries(data, ({ kind }) => /process|setting|storage|file/.test(kind)),
  });
}

/** Entries that hold every word of the query. The closest match comes first, and so does its group. */
export function search(index: Index, query: string): Index {
  const terms = query.toLowerCase().match(/\S+/g);
  if (!terms) return [];
  const phrase = terms.join(' ');
  const holds = (text: string): boolean => terms.every((term) => text.toLowerCase().includes(term));
  function distance({ title }: Entry): number {
    const text = title.toLowerCase();
    const tests = [text === phrase || text.includes(`“${phrase}”`), text.includes(phrase), holds(text), true];
    return tests.indexOf(true);
  }
  return index
    .map(([group, entries]): Index[number] => [
      group,
      entries
        .filter(({ title, detail, words = '' }) => holds(`${title} ${detail} ${words}`))
        .sort((a, b) => distance(a) - distance(b)),
    ])
    .filter(([, entries]) => entries.length > 0)
    .sort(([, [a]], [, [b]]) => distance(a as Entry) - distance(b as Entry));
}
