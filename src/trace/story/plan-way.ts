// Plans a path through a traced call by its control flow alone. Whether the values allow it, the next trace shows.
import { isDeepStrictEqual } from 'node:util';
import { ts } from 'ts-morph';
import { isEmptyReturn } from '../export/forwards.ts';
import { PASSES, sideOf } from '../machine/choices.ts';
import type { Action, Frame, TraceStep } from '../machine/frame.ts';
import { isLoud } from '../machine/steps.ts';
import { isWaypoint, type Waypoint } from '../machine/waypoint.ts';
import type { Landmark } from '../request.ts';
import { isOrdinary, shownForms, Trait, traitsOf, traitsOfFrame, traitsOfStep } from './traits.ts';
import {
  cheapest,
  compareCosts,
  compareHarm,
  followedBy,
  just,
  type Pick,
  RETURNS,
  THROWS,
  type Way,
  type Ways,
} from './ways.ts';

/** How much each thing takes from the plainness of a story. */
const ODDNESS = { effect: 1, unusualSide: 20, givingUp: 100, notice: 100, throwing: 100 };
/** A callee's oddness counts for less than any of the caller's own, or the plainest story would be to call nothing. */
const MAX_ODDNESS_OF_CALLEE = 4;

export interface Plan {
  way: Way;
  missed: number;
  /** The prompts that some path through the same landmarks waits on. */
  prompts: string[];
}

/** How much of what some steps do reaches the tool's caller: all, their waits but not their errors, or neither. */
type Standing = 'awaited' | 'shielded' | 'unawaited';

interface Planner {
  landmarks: Landmark[];
  /** Tests that only decide how a result is worded are chosen too. */
  choosesWording: boolean;
  prompts: string[];
  frames: Record<Standing, Map<Frame, Ways>>;
}

/** Where each way out of some steps goes on. */
interface Onward {
  next: Ways;
  onThrow: Ways;
  onJump?: Ways;
  /** The traits of the rest of the function. */
  follows: number;
  /** The rest of the function builds a result under no further test. */
  endsInResult: boolean;
  standing: Standing;
  buildsResult: boolean;
}

export const isAt = ({ node, supposes }: Waypoint, landmark: Landmark): boolean =>
  landmark.nodes.includes(node) && isDeepStrictEqual(supposes, landmark.supposes);

export function planWay(root: Frame, landmarks: Landmark[], choosesWording: boolean): Plan {
  const p: Planner = {
    landmarks,
    choosesWording,
    prompts: [],
    frames: { awaited: new Map(), shielded: new Map(), unawaited: new Map() },
  };
  const missedBy = ({ passed }: Way): number => landmarks.filter((_, index) => !(passed & (1 << index))).length;
  const ways = throughFrame(p, root, 'awaited')
    .map((way) => ({ ...way, errors: Math.max(way.errors, Number(way.throws)) }))
    .sort((a, b) => missedBy(a) - missedBy(b) || compareCosts(a, b));
  const way = ways[0] as Way;
  const bits = ways.reduce((all, other) => (other.passed === way.passed ? all | other.prompts : all), 0n);
  return { way, missed: missedBy(way), prompts: p.prompts.filter((_, index) => bits & (1n << BigInt(index))) };
}

function throughFrame(p: Planner, frame: Frame, standing: Standing): Ways {
  const traits = traitsOfFrame(frame);
  if (frame.isSummary || traits === 0) return RETURNS;
  const known = p.frames[standing];
  if (!known.has(frame)) {
    // A recursive call adds nothing to the way that is being worked out.
    known.set(frame, RETURNS);
    const onward = {
      next: RETURNS,
      onThrow: THROWS,
      follows: 0,
      endsInResult: false,
      standing,
      buildsResult: !!(traits & Trait.result),
    };
    const ways = through(p, frame.steps, onward);
    known.set(
      frame,
      ways.map((way) => ({ ...way, oddness: Math.min(way.oddness, MAX_ODDNESS_OF_CALLEE) })),
    );
  }
  return known.get(frame) as Ways;
}

function through(p: Planner, steps: TraceStep[], onward: Onward): Ways {
  let { next, follows, endsInResult } = onward;
  for (const step of steps.toReversed()) {
    next = throughStep(p, step, { ...onward, next, follows, endsInResult });
    const traits = traitsOfStep(step);
    follows |= traits;
    endsInResult ||= step.kind !== 'branch' && !!(traits & Trait.result);
  }
  return next;
}

function throughStep(p: Planner, step: TraceStep, onward: Onward): Ways {
  const { next, onThrow, onJump = next, standing } = onward;
  switch (step.kind) {
    case 'action':
      return shownForms(step).reduceRight((after, form) => throughAction(p, form, { ...onward, next: after }), next);
    case 'branch':
      return isWaypoint(step) ? followedBy(just({ passed: passedAt(p, step) }), next) : throughBranch(p, step, onward);
    case 'loop':
      return throughLoop(p, step.steps, onward);
    case 'try':
      return throughTry(p, step, onward);
    case 'exit':
      if (step.how === 'jump') return onJump;
      if (step.how === 'throw') return followedBy(just({ oddness: ODDNESS.throwing }), onThrow);
      return RETURNS;
    case 'outcome':
      if (step.subject.tag !== 'Error') return next;
      return followedBy(just(standing === 'awaited' ? { errors: 1 } : { oddness: ODDNESS.throwing }), next);
    case 'reply':
      return step.value.atoms.length > 0 ? next : THROWS;
    default:
      return next;
  }
}

const passedAt = ({ landmarks }: Planner, waypoint: Waypoint): number =>
  landmarks.reduce((all, each, index) => (waypoint.fits && isAt(waypoint, each) ? all | (1 << index) : all), 0);

function givesUp(last: TraceStep | undefined): boolean {
  if (last?.kind !== 'exit' || !ts.isReturnStatement(last.node)) return false;
  return isEmptyReturn(last.node) || last.node.expression?.kind === ts.SyntaxKind.FalseKeyword;
}

function costOf(p: Planner, { effect, unresolved }: Action, isAwaited: boolean): Ways {
  if (unresolved) return just(isAwaited ? { waits: 1 } : {});
  if (!effect) return RETURNS;
  if (effect.effect !== 'ui' || !isLoud(effect)) return just({ oddness: ODDNESS.effect });
  if (!isAwaited) return just({ oddness: ODDNESS.notice });
  const name = promptName(effect);
  if (!p.prompts.includes(name)) p.prompts.push(name);
  return just({ waits: 1, prompts: 1n << BigInt(p.prompts.indexOf(name)) });
}

export const promptName = ({ label, target }: { label?: string; target: string }): string => label ?? target;

function throughAction(p: Planner, action: Action, { next, onThrow, standing }: Onward): Ways {
  const { callee, wait, trigger } = action;
  const holdsUp = standing !== 'unawaited' && wait === 'blocks';
  const inner = !holdsUp ? 'unawaited' : trigger ? 'shielded' : standing;
  const ways = followedBy(costOf(p, action, holdsUp), callee ? throughFrame(p, callee, inner) : RETURNS);
  // No choice makes work that began elsewhere fail here, so a plan must not count on that to skip what follows.
  const thrown = wait === 'detached' || trigger || callee?.isStandIn ? [] : ways.filter(({ throws }) => throws);
  // Where the callee always throws, the trace itself says whether the caller goes on.
  if (thrown.length === 0 || thrown.length === ways.length) return followedBy(ways, next);
  const returned = ways.filter(({ throws }) => !throws);
  return cheapest([...followedBy(returned, next), ...followedBy(thrown, onThrow)]);
}

/** No choice enters or skips a loop, so both its body and what follows it stay in the flow, and both need choices. */
function throughLoop(p: Planner, body: TraceStep[], onward: Onward): Ways {
  const round = through(p, body, { ...onward, next: RETURNS, onThrow: THROWS, onJump: RETURNS });
  const [thrown, ended] = [true, false].map((throws) => round.filter((way) => way.throws === throws)) as [Ways, Ways];
  return cheapest([
    ...followedBy(ended.length > 0 ? ended : thrown, onward.next),
    ...followedBy(thrown, onward.onThrow),
  ]);
}

function throughTry(p: Planner, step: Extract<TraceStep, { kind: 'try' }>, onward: Onward): Ways {
  const handled = through(p, step.handler, onward);
  const pick: Pick = { node: step.node, side: PASSES, others: [] };
  const isSwallowed = step.rethrows === 'never' && !(traitsOf(step.handler) & (Trait.result | Trait.work));
  const attempted = through(p, step.steps, {
    ...onward,
    standing: isSwallowed && onward.standing === 'awaited' ? 'shielded' : onward.standing,
    onThrow: handled.map((way) => ({ ...way, handlers: [step.node, ...way.handlers] })),
  });
  // The error of a landmark that fails is no choice, so it cannot be chosen away.
  const mustCatch = traitsOf(step.steps) & Trait.failure;
  const ways = attempted.map((way) =>
    mustCatch || way.handlers.includes(step.node) ? way : { ...way, picks: [way.picks, pick] },
  );
  // A rejection leaves no step where it happens, so a landmark in a handler can be reached with no throw in sight.
  if (!(traitsOf(step.handler) & Trait.waypoint)) return ways;
  const inBlock = through(p, step.steps, { ...onward, next: RETURNS, onThrow: [] });
  return cheapest([...ways, ...followedBy(followedBy(just({ errors: 1 }), inBlock), handled)]);
}

function throughBranch(p: Planner, { arms }: Extract<TraceStep, { kind: 'branch' }>, onward: Onward): Ways {
  const traits = arms.reduce((all, { steps }) => all | traitsOf(steps), 0);
  const isTelling = traits & ~Trait.exit || (traits && onward.follows & ~Trait.exit);
  if (!isTelling && !(p.choosesWording && onward.buildsResult)) return onward.next;
  const sides = arms.map(({ test, steps }) => {
    const own = traitsOf(steps);
    const skipsWork = onward.follows & Trait.work || !onward.endsInResult;
    const isEarlyResult = own === (Trait.result | Trait.exit) && skipsWork;
    const oddness = (isOrdinary(test) ? 0 : ODDNESS.unusualSide) + (givesUp(steps.at(-1)) ? ODDNESS.givingUp : 0);
    const costs = { oddness, [isOrdinary(test) ? 'shortcuts' : 'refusals']: Number(!!isEarlyResult) };
    return {
      test,
      own,
      isOdd: oddness > 0,
      side: sideOf(test),
      ways: followedBy(just(costs), through(p, steps, onward)),
    };
  });
  return cheapest(
    sides.flatMap(({ test, side, ways, own, isOdd }, index) =>
      ways.map((way) => {
        const rivals = sides.filter((_, other) => other !== index);
        const fits = (rival: Way): boolean => (rival.passed & way.passed) === way.passed;
        const others = rivals.map((rival) => ({
          node: rival.test.node,
          side: rival.side,
          test: rival.test,
          isAsGood: rival.ways.some((each) => fits(each) && each.throws === way.throws && compareHarm(each, way) <= 0),
        }));
        const resultDiffers = rivals.some((rival) => (rival.own | own) & Trait.result);
        const elsewhere = rivals.flatMap((rival) => rival.ways);
        const otherwise = differenceFrom(way, elsewhere.some(fits) ? elsewhere.filter(fits) : elsewhere, resultDiffers);
        const spares = rivals.some((rival) => rival.own & Trait.work);
        return { ...way, picks: [{ node: test.node, side, test, others, otherwise, isOdd, spares }, way.picks] };
      }),
    ),
  );
}

/** What sets the other stories apart that a test leads to. */
function differenceFrom(way: Way, rivals: Ways, resultDiffers: boolean): Pick['otherwise'] {
  const [best] = rivals.toSorted((a, b) => Number(a.throws) - Number(b.throws) || compareCosts(a, b));
  if (!best) return undefined;
  if (best.throws && !way.throws) return 'error';
  if (best.waits > way.waits || rivals.some(({ prompts }) => prompts & ~way.prompts)) return 'waits';
  if (best.waits < way.waits) return 'no-wait';
  return resultDiffers ? 'other-result' : undefined;
}
