// `if (answered && late) resolve()`: a timer that comes to this test cannot pass it by itself.

import { ts } from 'ts-morph';
import { cached } from '../../index/cached.ts';
import { writeTo } from '../../index/captures.ts';
import { guardsAround } from '../../index/guards.ts';
import { referencesTo } from '../../index/references.ts';
import { bindingOf } from '../../index/scopes.ts';
import { enclosingFunction, isAssignment } from '../../index/syntax.ts';
import type { Frame } from '../machine/frame.ts';
import type { Machine } from '../machine/machine.ts';
import type { Pending, Settler } from '../values/value.ts';
import { flagWritesTo } from './flag-writes.ts';
import { knownWaitsForWrites } from './late-writes.ts';

const { TrueKeyword, FalseKeyword } = ts.SyntaxKind;

/** For each flag that has to have changed before a node is reached, the functions that can change it so. */
const openersOf = cached((node: ts.Node): (ts.Node | undefined)[][] =>
  guardsAround(node).flatMap(({ test, holds }) => {
    const flag = ts.isIdentifier(test) ? bindingOf(test) : undefined;
    const closed = holds ? FalseKeyword : TrueKeyword;
    if (!flag || !ts.isVariableDeclaration(flag)) return [];
    if (flag.initializer ? flag.initializer.kind !== closed : !holds) return [];
    return [
      referencesTo(flag)
        .flatMap((use) => writeTo(use) ?? [])
        .filter((write) => !isAssignment(write) || write.right.kind !== closed)
        .map(enclosingFunction),
    ];
  }),
);

/** The functions that have been entered since a tick, and the places in them that lead to a node. */
function wayTo(m: Machine, site: ts.Node, since: number): { frames: Frame[]; sites: ts.Node[] } {
  const frames: Frame[] = [];
  for (let frame: Frame | undefined = m.frame; frame && frame.id > since; frame = frame.parent) frames.push(frame);
  return { frames, sites: [site, ...frames.flatMap(({ calledAt }) => calledAt ?? [])] };
}

/** Whether the current code has come here past a flag that only other code sets. */
export function needsOthersFlag(m: Machine, site: ts.Node, since: number): boolean {
  const { frames, sites } = wayTo(m, site, since);
  return sites.flatMap(openersOf).some((openers) => !frames.some(({ node }) => openers.includes(node)));
}

const fieldGuardsOf = cached((node: ts.Node) =>
  guardsAround(node).flatMap(({ test, holds }) =>
    ts.isPropertyAccessExpression(test) ? { name: test.name.text, holds } : [],
  ),
);

/**
 * What the writers of the fields wait for that let the current code come here. Such a writer was traced first, and did not
 * see what the current code has set since, so it did not settle the promise itself.
 */
export function waitsOfLatches(m: Machine, site: ts.Node, since: number): Pending[] {
  if (m.run.phase !== 'call' || m.suspendedAt < since) return [];
  const { frames, sites } = wayTo(m, site, since);
  return sites.flatMap(fieldGuardsOf).flatMap(({ name, holds }) =>
    [...flagWritesTo(m, name)].flatMap(([object, writes]) => {
      // Most tests of long-lived fields are no latch. One that a timer comes to would make it pass for a limit.
      if (object.lasting !== undefined && !m.poll?.isByTimer) return [];
      // A change since the test has wiped out the list of its readers.
      const isRead = object.readers?.get(name)?.some((reader) => frames.includes(reader)) ?? !!object.readers;
      const openers = writes.filter(({ truth = true }) => truth === holds);
      const isLatch = isRead && openers.length > 0 && openers.every(({ cause }) => cause !== 'program');
      return isLatch ? knownWaitsForWrites(m, new Map([[object, new Set([name])]])) : [];
    }),
  );
}

/** For code behind a test in a timer's callback: what the writers of the places that the callback has read wait for. */
export function waitsBehindTest(m: Machine): Pending[] {
  const { poll } = m;
  if (!poll?.isByTimer || poll.run !== m.run) return [];
  for (let { guard } = m; guard && guard.id > poll.start; guard = guard.parent)
    if (guard.kind === 'branch' || guard.kind === 'flag') return knownWaitsForWrites(m, poll.places);
  return [];
}

/**
 * Turns a timer's settler into one that waits for those writers. That is so behind a test of any form, if the timer settles
 * the promise in no other way, and the writers do not settle it themselves.
 */
export function asLatched(settler: Settler, all: Settler[]): Settler {
  const { behindTest = [], poll } = settler;
  const isElsewhere = ({ on }: Pending): boolean => all.some(({ waits }) => waits.some((wait) => wait.on === on));
  const waits = behindTest.filter((wait) => !isElsewhere(wait));
  if (waits.length === 0 || all.some((other) => other !== settler && other.poll === poll)) return settler;
  return { ...settler, waits: [...settler.waits, ...waits], pace: 'work' };
}
