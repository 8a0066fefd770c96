import jsep from 'jsep';
import type { Condition } from '../model/flow.ts';
import { clip, humanise } from './words.ts';

jsep.addUnaryOp('await');
jsep.addUnaryOp('typeof');
jsep.addBinaryOp('instanceof', 7);
jsep.addBinaryOp('in', 7);
jsep.addLiteral('undefined', null);

type Node = jsep.CoreExpression;

export interface TestContext {
  about: Condition['about'];
  /** The profile's words for the function or value of this name, if it has any. */
  labelFor(name: string, holds: boolean): string | undefined;
}

const RELATIONS: Record<string, [holds: string, fails: string]> = {
  '===': ['is', 'is not'],
  '==': ['is', 'is not'],
  '!==': ['is not', 'is'],
  '!=': ['is not', 'is'],
  '>': ['is over', 'is at most'],
  '>=': ['is at least', 'is under'],
  '<': ['is under', 'is at least'],
  '<=': ['is at most', 'is over'],
  instanceof: ['is a', 'is not a'],
  in: ['is in', 'is not in'],
};

const VERBS: Record<string, [holds: string, fails: string]> = {
  has: ['has', 'does not have'],
  includes: ['includes', 'does not include'],
  startsWith: ['starts with', 'does not start with'],
  endsWith: ['ends with', 'does not end with'],
};

const NEGATIONS: [RegExp, string][] = [
  [/^(is|are|was|should|does|can|will|must) /, '$1 not '],
  [/^(has|have) (an? |any )?/, '$1 no '],
  [/^(use|show|need|allow|include|skip|hide|install|create|select|ignore)\b/, 'do not $1'],
];

const child = (node: jsep.Expression | undefined): Node => node as Node;

/** The last name in an expression: what it reads or calls. */
function nameOf(node: Node): string {
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'CallExpression') return nameOf(child(node.callee));
  if (node.type === 'UnaryExpression') return nameOf(child(node.argument));
  if (node.type === 'MemberExpression') return nameOf(child(node.computed ? node.object : node.property));
  if (node.type === 'BinaryExpression' && node.operator === '??') return nameOf(child(node.left));
  throw new SyntaxError('The expression has no name.');
}

/** What an expression is a property or a method of, unless that says nothing. */
function ownerOf(node: Node): Node | undefined {
  if (node.type === 'CallExpression') return ownerOf(child(node.callee));
  if (node.type === 'UnaryExpression') return ownerOf(child(node.argument));
  if (node.type !== 'MemberExpression' || node.computed || node.object.type === 'ThisExpression') return undefined;
  return /^_?(options?|opts|input|args|params|api|self|fs\w*|vscode|extensions)$/.test(nameOf(child(node.object)))
    ? undefined
    : child(node.object);
}

/** The key in a call such as `settings.get('key')`. */
function keyRead(node: Node): string | undefined {
  const argument = node.type === 'CallExpression' && nameOf(node) === 'get' ? child(node.arguments[0]) : undefined;
  if (argument?.type === 'Literal') return String(argument.value);
  return argument?.type === 'Identifier' || argument?.type === 'MemberExpression'
    ? humanise(nameOf(argument))
    : undefined;
}

function noun(node: Node): string {
  if (node.type === 'Literal' && node.value === '') return 'empty';
  if (node.type === 'Literal')
    return typeof node.value === 'string' ? `“${node.value}”` : String(node.value ?? 'missing');
  if (node.type === 'UnaryExpression' && node.operator === '-') return `-${noun(child(node.argument))}`;
  const key = keyRead(node);
  if (key) return `“${key}”`;
  const words = humanise(nameOf(node)).replace(/^get /, '');
  const owner = ownerOf(node);
  if (owner && /^(length|size)$/.test(words)) return `the number of ${noun(owner)}`;
  const isConstant = owner && /^[A-Z]/.test(nameOf(owner));
  return owner && !isConstant && !words.includes(' ') ? `${humanise(nameOf(owner))} ${words}` : words;
}

function existence(thing: string, holds: boolean): string {
  if (thing.startsWith('to ')) return `there is ${holds ? 'something' : 'nothing'} ${thing}`;
  if (/[^su]s$/.test(thing)) return `there are ${holds ? '' : 'no '}${thing}`;
  return `there is ${holds ? (/^[aeio]/.test(thing) ? 'an' : 'a') : 'no'} ${thing}`;
}

function truthy(node: Node, holds: boolean, context: TestContext): string {
  const name = nameOf(node);
  const label = context.labelFor(name, holds);
  if (label) return label;
  if (keyRead(node)) return `${noun(node)} is ${holds ? '' : 'not '}set`;
  if (name === 'isCancellationRequested') return holds ? 'the call is cancelled' : 'the call is not cancelled';
  const owner = ownerOf(node);
  if (owner && /^(length|size)$/.test(name)) return truthy(owner, holds, context);
  if (context.about === 'input' && node.type !== 'CallExpression') return `${name} is ${holds ? '' : 'not '}given`;
  const [argument] = node.type === 'CallExpression' ? node.arguments : [];
  const verb = Object.hasOwn(VERBS, name) && VERBS[name]?.[holds ? 0 : 1];
  if (argument && owner && verb) return `${noun(owner)} ${verb} ${noun(child(argument))}`;
  if (argument && /^(path|file)?exists(Sync)?$/i.test(name))
    return `${noun(child(argument))} ${holds ? 'exists' : 'does not exist'}`;
  const words = humanise(name);
  const [, subject, object] = /^does (.+?) have (.+)$/.exec(words) ?? [];
  if (subject) return `${subject} has ${holds ? '' : 'no '}${object}`;
  const negation = NEGATIONS.find(([start]) => start.test(words));
  if (negation) {
    const about = owner && !/^[A-Z]/.test(nameOf(owner)) ? owner : argument?.type === 'Identifier' && child(argument);
    const it = /^(is|has) /.test(words) ? `${about ? noun(about) : 'it'} ` : '';
    return it + (holds ? words : words.replace(...negation));
  }
  if (/ed$/.test(words) && !owner && !words.includes(' '))
    return holds ? `something is ${words}` : `nothing is ${words}`;
  if (/ed$/.test(words)) return holds ? noun(node) : noun(node).replace(/\S+$/, 'not $&');
  if (node.type !== 'CallExpression' || name.startsWith('get')) return existence(noun(node), holds);
  const check = `${noun(node).replace(/ sync$/, '')}${argument ? ` ${noun(child(argument))}` : ''}`;
  return `the check “${check}” ${holds ? 'passes' : 'fails'}`;
}

function phrase(node: Node, holds: boolean, context: TestContext): string {
  if (node.type === 'UnaryExpression') return phrase(child(node.argument), holds !== (node.operator === '!'), context);
  if (node.type !== 'BinaryExpression') return truthy(node, holds, context);
  const { operator } = node;
  const [left, right] = [child(node.left), child(node.right)];
  if (operator === '&&' || operator === '||') {
    const joiner = (operator === '&&') === holds ? 'and' : 'or';
    const parts = [left, right].map((side) => {
      const words = phrase(side, holds, context);
      const isMixed = side.type === 'BinaryExpression' && side.operator === (operator === '&&' ? '||' : '&&');
      return isMixed ? `(${words})` : words;
    });
    return [...new Set(parts)].join(` ${joiner} `);
  }
  const relation = RELATIONS[operator]?.[holds ? 0 : 1];
  if (!relation) return truthy(node, holds, context);
  if (right.type === 'Literal' && typeof right.value !== 'string') {
    const isCount = right.value === 0 && /^(length|size)$/.test(nameOf(left));
    if (isCount) return truthy(left, relation === 'is not' || relation === 'is over', context);
    if (typeof right.value !== 'number') return phrase(left, (relation === 'is') === (right.value === true), context);
  }
  if (left.type === 'UnaryExpression' && left.operator === 'typeof' && right.type === 'Literal') {
    return `${noun(left)} ${relation} of type ${right.value}`;
  }
  return `${noun(left)} ${relation} ${noun(right)}`;
}

/** A test from the source as a clause. One that is too involved to reword is quoted. */
export function wordTest(text: string, holds: boolean, context: TestContext): string {
  try {
    const withoutTypes = text.replace(/ as [\w.]+|(?<=[\w)\]])!(?!=)|(?<=\w)<[\w.[\] |]+>(?=\()/g, '');
    return phrase(child(jsep(withoutTypes)), holds, context);
  } catch {
    return `“${clip(text, 60)}” is ${holds}`;
  }
}
