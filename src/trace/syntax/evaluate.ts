import { ts } from 'ts-morph';
import type { FunctionNode } from '../../index/syntax.ts';
import { awaitValue } from '../async/await.ts';
import { awaitIterable } from '../async/iteration.ts';
import { evaluateInPoll } from '../async/polling.ts';
import { accountForLost } from '../async/settlement.ts';
import { withSuppositions } from '../calls/assumptions.ts';
import { anyNumberOf, concatenated, contentsOf, exactly, uncertain } from '../machine/collections.ts';
import { cut, MAX_NESTING } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { forgetFragileFacts } from '../machine/paths.ts';
import { defineClass, defineEnum } from '../objects/classes.ts';
import { makeClosure } from '../objects/variables.ts';
import { asDeclared } from '../packages/declared.ts';
import { isLink } from '../packages/holding.ts';
import { mapAtoms } from '../values/join.ts';
import {
  constant,
  DATA,
  FALSE,
  filter,
  isCallable,
  LOST,
  NEVER,
  only,
  TRUE,
  TRUTHY_DATA,
  UNDEFINED,
} from '../values/make.ts';
import type { Atom, Contents, Value } from '../values/value.ts';
import { evaluateAccess } from './access.ts';
import { evaluateCall } from './call-expression.ts';
import { branchOn, decide } from './conditions.ts';
import { evaluateArray, evaluateObject, evaluateTemplate } from './literals.ts';
import { evaluateMarkup } from './markup.ts';
import { evaluateBinary, evaluateDelete, evaluateTypeOf, evaluateUnary } from './operators.ts';
import { readIdentifier } from './references.ts';

const { SyntaxKind: Kind } = ts;

/** A package's value may yield itself to the package that runs the generator, with all that it waits for. */
function delegatedTo(m: Machine, given: Value, node: ts.Node): Contents {
  const contents = contentsOf(m, given, node);
  return given.atoms.some(isLink) ? concatenated([contents, anyNumberOf(given)]) : contents;
}

/** A generator runs to its end at once, and stands for the list of what it yields. */
function evaluateYield(m: Machine, { expression, asteriskToken }: ts.YieldExpression): Value {
  const value = expression ? m.evaluate(expression) : UNDEFINED;
  const { frame } = m;
  const given =
    expression && frame.isAsync ? (asteriskToken ? awaitIterable : awaitValue)(m, value, expression) : value;
  const { entries, open } = expression && asteriskToken ? delegatedTo(m, given, expression) : exactly([given]);
  const isSure = (m.guard?.id ?? 0) < frame.id;
  const added = { entries: isSure ? entries : uncertain(entries), open: open || m.repeatingAt > frame.id };
  if (frame.state) frame.yielded = concatenated([frame.yielded, added]);
  return LOST;
}

const mayDoMoreThanJoin = (tag: Atom): boolean =>
  isCallable(tag) || (tag.kind === 'api' ? tag.path !== 'String.raw' : tag.kind === 'unknown' && !!tag.package);

function evaluateTagged(m: Machine, node: ts.TaggedTemplateExpression): Value {
  const tag = filter(m.evaluate(node.tag), mayDoMoreThanJoin);
  const spans = ts.isTemplateExpression(node.template) ? node.template.templateSpans : [];
  const args = [TRUTHY_DATA, ...spans.map(({ expression }) => m.evaluate(expression))];
  return tag.atoms.length > 0 ? m.call(tag, { node, self: LOST, args }) : TRUTHY_DATA;
}

function newTarget({ frame }: Machine): Value {
  return mapAtoms(frame.self, (atom) => (atom.kind === 'object' && atom.instanceOf ? only(atom.instanceOf) : LOST));
}

function evaluateKind(m: Machine, node: ts.Node): Value {
  switch (node.kind) {
    case Kind.Identifier:
      return readIdentifier(m, node as ts.Identifier);
    case Kind.PropertyAccessExpression:
    case Kind.ElementAccessExpression:
      return evaluateAccess(m, node as ts.PropertyAccessExpression);
    case Kind.CallExpression:
    case Kind.NewExpression: {
      const result = evaluateCall(m, node as ts.CallExpression);
      forgetFragileFacts(m);
      return result;
    }
    case Kind.ThisKeyword:
      return m.frame.self;
    case Kind.StringLiteral:
    case Kind.NoSubstitutionTemplateLiteral:
      return constant((node as ts.StringLiteral).text);
    case Kind.NumericLiteral:
      return constant(Number((node as ts.NumericLiteral).text));
    case Kind.TrueKeyword:
      return TRUE;
    case Kind.FalseKeyword:
      return FALSE;
    case Kind.NullKeyword:
      return constant(null);
    case Kind.RegularExpressionLiteral:
      return TRUTHY_DATA;
    case Kind.BinaryExpression:
      return evaluateBinary(m, node as ts.BinaryExpression);
    case Kind.PrefixUnaryExpression:
    case Kind.PostfixUnaryExpression:
      return evaluateUnary(m, node as ts.PrefixUnaryExpression);
    case Kind.ParenthesizedExpression:
    case Kind.AsExpression:
    case Kind.TypeAssertionExpression:
    case Kind.SatisfiesExpression:
    case Kind.NonNullExpression:
    case Kind.ExpressionWithTypeArguments:
      return m.evaluate((node as ts.ParenthesizedExpression).expression);
    case Kind.AwaitExpression: {
      const { expression } = node as ts.AwaitExpression;
      return awaitValue(m, accountForLost(m, m.evaluate(expression), expression), node);
    }
    case Kind.ConditionalExpression: {
      const { condition, whenTrue, whenFalse } = node as ts.ConditionalExpression;
      return branchOn(
        m,
        decide(m, condition),
        () => m.evaluate(whenTrue),
        () => m.evaluate(whenFalse),
      );
    }
    case Kind.ArrowFunction:
    case Kind.FunctionExpression:
      return makeClosure(m, node as FunctionNode);
    case Kind.ObjectLiteralExpression:
      return evaluateObject(m, node as ts.ObjectLiteralExpression);
    case Kind.ArrayLiteralExpression:
      return evaluateArray(m, node as ts.ArrayLiteralExpression);
    case Kind.TemplateExpression:
      return evaluateTemplate(m, node as ts.TemplateExpression);
    case Kind.TypeOfExpression:
      return evaluateTypeOf(m, node as ts.TypeOfExpression);
    case Kind.DeleteExpression:
      return evaluateDelete(m, node as ts.DeleteExpression);
    case Kind.VoidExpression:
      m.evaluate((node as ts.VoidExpression).expression);
      return UNDEFINED;
    case Kind.ClassExpression:
    case Kind.ClassDeclaration:
      return defineClass(m, node as ts.ClassLikeDeclaration);
    case Kind.EnumDeclaration:
      return defineEnum(m, node as ts.EnumDeclaration);
    case Kind.YieldExpression:
      return evaluateYield(m, node as ts.YieldExpression);
    case Kind.JsxElement:
    case Kind.JsxSelfClosingElement:
    case Kind.JsxFragment:
      return evaluateMarkup(m, node);
    case Kind.TaggedTemplateExpression:
      return evaluateTagged(m, node as ts.TaggedTemplateExpression);
    case Kind.MetaProperty:
      return (node as ts.MetaProperty).keywordToken === Kind.NewKeyword ? newTarget(m) : DATA;
    default:
      return DATA;
  }
}

function evaluateSupposed(m: Machine, node: ts.Node): Value {
  const isSupposed = m.supposed.marked.has(node) && !ts.isFunctionLike(node);
  return isSupposed ? withSuppositions(m, node, node, () => evaluateKind(m, node)) : evaluateKind(m, node);
}

export function evaluate(m: Machine, node: ts.Node): Value {
  const { frame } = m;
  if (!frame.state) return NEVER;
  if (m.nesting > MAX_NESTING) return cut(m, node, true);
  m.steps++;
  m.nesting++;
  const { poll } = m;
  const found =
    poll?.run === m.run ? evaluateInPoll(m, poll, node, () => evaluateSupposed(m, node)) : evaluateSupposed(m, node);
  const value = asDeclared(m, node, found);
  m.nesting--;
  (frame.seen ?? frame.values)?.set(node, value);
  return value;
}
