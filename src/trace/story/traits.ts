import { ts } from 'ts-morph';
import { bare } from '../../index/syntax.ts';
import { finalForms, isBackground } from '../export/relevance.ts';
import type { Action, Frame, Test, TraceStep } from '../machine/frame.ts';
import { isFailure, isWaypoint } from '../machine/waypoint.ts';

/** What some steps hold, as bits. Only `exit` is of their own function; the rest are found at any depth. */
export const Trait = { work: 1, result: 2, error: 4, waypoint: 8, exit: 16, failure: 32 } as const;

/** The steps that an action leaves in the flow. */
export const shownForms = (action: Action): Action[] => finalForms(action).filter((form) => !isBackground(form));

export function traitsOfFrame(frame: Frame): number {
  if (frame.isSummary) return frame.startsProcess ? Trait.work : 0;
  if (frame.traits === undefined) {
    // A recursive call adds none.
    frame.traits = 0;
    frame.traits = traitsOf(frame.steps) & ~Trait.exit;
  }
  return frame.traits;
}

export const traitsOf = (steps: TraceStep[]): number => steps.reduce((all, step) => all | traitsOfStep(step), 0);

export function traitsOfStep(step: TraceStep): number {
  switch (step.kind) {
    case 'action':
      return shownForms(step).reduce(
        (all, { effect, unresolved, watched, callee }) =>
          all | (effect || unresolved || watched ? Trait.work : 0) | (callee ? traitsOfFrame(callee) : 0),
        0,
      );
    case 'branch':
      return isWaypoint(step)
        ? Trait.waypoint | (isFailure(step) ? Trait.failure : 0)
        : step.arms.reduce((all, { steps }) => all | traitsOf(steps), 0);
    case 'loop':
      return traitsOf(step.steps);
    case 'try':
      return traitsOf(step.steps) | traitsOf(step.handler);
    case 'exit':
      return Trait.exit | (step.how === 'throw' ? Trait.error : 0);
    case 'outcome':
      return step.subject.tag === 'Error' ? Trait.error : Trait.result;
    default:
      return 0;
  }
}

const { SyntaxKind: Kind } = ts;

/** Whether a test holds in the ordinary case: things are there, one of each, and equal no particular value. */
function holdsOrdinarily(expression: ts.Node): boolean {
  const node = bare(expression);
  if (ts.isPrefixUnaryExpression(node) && node.operator === Kind.ExclamationToken)
    return !holdsOrdinarily(node.operand);
  if (!ts.isBinaryExpression(node)) return true;
  const { kind } = node.operatorToken;
  if (kind === Kind.AmpersandAmpersandToken) return holdsOrdinarily(node.left) && holdsOrdinarily(node.right);
  if (kind === Kind.BarBarToken) return holdsOrdinarily(node.left) || holdsOrdinarily(node.right);
  const isOne = ts.isNumericLiteral(node.right) && node.right.text === '1';
  if (kind === Kind.EqualsEqualsEqualsToken || kind === Kind.EqualsEqualsToken) return isOne;
  return !isOne || kind === Kind.GreaterThanEqualsToken || kind === Kind.LessThanEqualsToken;
}

export function isOrdinary({ node, holds, text, origin }: Test): boolean {
  if (text !== undefined) return holds;
  const isOrdinarilyAbsent = ['error', 'cancellation', 'setting'].includes(origin?.about ?? '');
  return holds === (holdsOrdinarily(node) !== isOrdinarilyAbsent);
}
