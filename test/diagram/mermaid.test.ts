import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LEGEND } from '../../src/diagram/legend.ts';
import { toMermaid } from '../../src/diagram/mermaid.ts';
import { plainMessage } from '../../src/diagram/sequence.ts';
import { oneLine } from '../../src/diagram/words.ts';
import { hostileText } from '../support/hostile.ts';
import { parseMermaid } from '../support/mermaid.ts';

const squeezed = (text: string) => text.replace(/\s/g, '');

test('any text stays text in a participant, a message, a branch and a note', async () => {
  await fc.assert(
    fc.asyncProperty(hostileText, async (text) => {
      const message = { ...plainMessage('end', 'agent', 'reply', text), number: 1 };
      const sequence = {
        id: 'sample',
        title: text,
        participants: [
          { role: 'agent', title: 'Agent' },
          { role: 'end', title: text },
        ],
        items: [{ kind: 'opt', arms: [{ label: text, items: [message, message] }] }],
        ending: { told: [text], happened: [text] },
      };
      const { participants, arrows, texts } = await parseMermaid(toMermaid(sequence, { title: true }));
      const expected = squeezed(oneLine(text).normalize());
      expect(participants.map(squeezed)).toEqual(['Agent', expected]);
      expect(arrows.map(squeezed)).toEqual([`1.${expected}`, `1.${expected}`]);
      expect(texts.filter((each) => squeezed(each).endsWith(expected)).length).toBeGreaterThanOrEqual(5);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('approval and extension UI differ in words, not in colour alone', async () => {
  const { arrows } = await parseMermaid(toMermaid(LEGEND));
  expect(arrows.map((text) => text.split('\n')[0]).filter((line) => line === line.toUpperCase())).toEqual([
    '1. CHAT APPROVAL',
    '3. WAITS ON EXTENSION UI',
  ]);
});

test('a message across several lanes is no wider than they are, since Mermaid widens none for it', () => {
  const text = 'word '.repeat(30).trim();
  const linesOf = (...others) => {
    const items = [plainMessage('last', 'first', 'notice', text), ...others];
    const participants = ['first', 'middle', 'last'].map((role) => ({ role, title: role }));
    const [line] = toMermaid({ id: '', title: '', participants, items }).match(/(?<=p2-\)p0: ).*/);
    return line.split('<br/>').map(({ length }) => length);
  };
  expect(linesOf()).toEqual([42, 44, 44, 19]);
  expect(linesOf(plainMessage('first', 'middle', 'request', text))).toEqual([72, 74, 4]);
});

test('a title, and a self-call on the last lifeline, are kept inside the picture', () => {
  const text = 'Read the selection back and compare it with the request';
  const sequence = {
    id: 'sample',
    title: `${text}, in every state`,
    participants: ['first', 'last'].map((role) => ({ role, title: role })),
    items: ['first', 'last'].map((role) => ({ ...plainMessage(role, role, 'action', text), number: 1 })),
  };
  const [settings, , title, , , inside, atEdge] = toMermaid(sequence, { title: true }).split('\n');
  expect(settings).toContain('text-anchor:middle');
  expect(title).toMatch(/^ {2}title Read .{40,54}…$/);
  expect([inside, atEdge]).toEqual([
    `  p0->>p0: 1. ${text}`,
    '  p1->>p1: 1. Read the selection back and compare<br/>it with the request',
  ]);
});
