import { setImmediate as microtasksDone } from 'node:timers/promises';
import { createClock } from '@sinonjs/fake-timers';
import type { Verdict } from '../../../src/model/route.ts';
import { remembered } from '../../../src/summary/collections.ts';
import { type SampleExtension, TOOL } from '../../support/sample.ts';
import { type Choose, everyRun } from './choices.ts';
import { compile } from './load.ts';
import { Person } from './person.ts';
import { stubVscode } from './stub-vscode.ts';

const MAX_RUNS = 2000;
/** A program that polls never runs out of timers. */
const MAX_TIMERS = 300;

const INPUTS = { flag: [undefined, true, false], name: [undefined, 'a', 'b'], items: [undefined, [], ['a', 'b']] };

export interface Observed {
  /** The prompts that held the call in some run. */
  held: string[];
  verdict: Verdict;
  canSucceed: boolean;
  runs: number;
  /** Every input, setting and reaction was tried. */
  exhaustive: boolean;
}

const loadersOf = remembered((extensions: SampleExtension[]) =>
  Promise.all(extensions.map(async (one) => ({ name: one.name, load: await compile(one) }))),
);

/**
 * Really calls a tool, over all inputs, settings and reactions to prompts. A prompt held the call if the
 * call was still pending when every timer had fired, and ended once that prompt (and any that it led to) was answered.
 */
export async function observe(extensions: SampleExtension[], tool = TOOL): Promise<Observed> {
  const loaders = await loadersOf(extensions);
  // Programs throw and drop plain errors on purpose. These two mean that the program or the stub is broken.
  let fault: unknown;
  const onError = (error: unknown) => {
    if (error instanceof TypeError || error instanceof ReferenceError) fault ??= error;
  };
  process.on('unhandledRejection', onError);
  const { results, exhaustive } = await everyRun(
    (choose) => callOnce(loaders, tool, choose, onError),
    MAX_RUNS,
  ).finally(() => process.off('unhandledRejection', onError));
  if (fault) throw fault;

  const held = [...new Set(results.flatMap(({ heldBy }) => heldBy ?? []))].sort();
  const succeedsAlone = results.some(({ end, answered }) => end === 'result' && !held.some((one) => answered.has(one)));
  const verdict = held.length === 0 ? 'never-waits' : succeedsAlone ? 'can-wait' : 'waits';
  return { held, verdict, canSucceed: results.some(({ end }) => end === 'result'), runs: results.length, exhaustive };
}

async function callOnce(loaders, tool: string, choose: Choose, onError: (error: unknown) => void) {
  const clock = createClock();
  const person = new Person(choose, clock.setTimeout);
  const { vscode, extensions } = stubVscode(person, choose);
  const untilIdle = async () => {
    await microtasksDone();
    for (let fired = 0; fired < MAX_TIMERS && clock.countTimers() > 0; fired++) {
      clock.next();
      await microtasksDone();
    }
  };
  for (const { name, load } of loaders.toReversed()) {
    const exports = await load(vscode, clock).activate({ subscriptions: [] });
    extensions.set(`acme.${name}`, { isActive: true, exports, activate: async () => exports });
  }

  let end: 'result' | 'error' | undefined;
  vscode.lm.invokeTool(tool, { input: lazyInput(choose), toolInvocationToken: {} }).then(
    () => {
      end = 'result';
    },
    (error) => {
      end = 'error';
      onError(error);
    },
  );
  await untilIdle();
  if (end || person.ignored.size === 0) return { end, answered: person.answered };
  const late = person.comeBack();
  await untilIdle();
  return { end, answered: person.answered, heldBy: end && late };
}

/** A property is chosen when it is first read, so that those that no path reads cost no runs. */
function lazyInput(choose: Choose) {
  const [input, chosen] = [{}, new Map()];
  for (const [name, options] of Object.entries<unknown[]>(INPUTS)) {
    const get = () => (chosen.has(name) ? chosen : chosen.set(name, structuredClone(choose(options)))).get(name);
    Object.defineProperty(input, name, { enumerable: true, get });
  }
  return input;
}
