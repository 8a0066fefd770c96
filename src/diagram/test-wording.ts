import type { Check, Comparison, Test } from '../model/test.ts';
import { countsOf, isPresence } from '../summary/claims.ts';
import { clip, distinct, knownText } from './words.ts';

// A test is worded wholly in plain words or wholly as code. Words are never made from the names in it.

/** The profile's words for the function or the value of this name, where it is truthy or where it is not. */
export type LabelFor = (name: string, holds: boolean) => string | undefined;

const LONGEST_CODE = 140;
/** VS Code draws `$(add)` in a label as a picture. */
const ICON = /\$\([\w~-]+\)/g;

/** Code within a sentence. */
export const asCode = (code: string): string => `\`${clip(code, LONGEST_CODE).replaceAll('`', "'")}\``;

export const wordTest = (test: Test, labelFor: LabelFor): string => inWords(test, labelFor) ?? asCode(inCode(test));

function inWords(test: Test, labelFor: LabelFor): string | undefined {
  if (!('tests' in test)) return checkInWords(test, labelFor);
  const parts = test.tests.map((part) => {
    const words = inWords(part, labelFor);
    return words && 'tests' in part ? `(${words})` : words;
  });
  return parts.includes(undefined) ? undefined : distinct(parts).join(test.kind === 'all' ? ' and ' : ' or ');
}

function checkInWords(check: Check, labelFor: LabelFor): string | undefined {
  const not = check.not ? 'not ' : '';
  switch (check.kind) {
    case 'fact':
      return check.not ? `it is not so that ${check.words}` : check.words;
    case 'fails':
      if (check.name) return `${asCode(check.name)} ${check.not ? 'succeeds' : 'fails'}`;
      return `${check.not ? 'no' : 'an'} error is caught${check.in ? ` in ${asCode(check.in)}` : ''}`;
    case 'runs':
      if (!check.name) return 'some other function is called';
      return check.code ? undefined : `${asCode(check.name)} is ${not}in use`;
    default: {
      const truth = truthOf(check);
      const label = truth === undefined ? undefined : labelFor(check.name ?? check.code, truth);
      return label ?? knownSubject(check, truth);
    }
  }
}

type Tested = Extract<Check, { kind: 'truthy' | 'compare' }>;

/** Whether a check says that its subject is there, or that it is not. Undefined where it says something else. */
function truthOf(check: Tested): boolean | undefined {
  if (check.kind === 'truthy') return !check.not;
  if (check.counts) return isPresence(check) || (countsOf(check)?.[1] === 0 ? false : undefined);
  const isNothing = ['==', '==='].includes(check.operator) && ['undefined', 'null'].includes(check.other);
  return isNothing ? check.not === true : undefined;
}

function knownSubject(check: Tested, truth: boolean | undefined): string | undefined {
  if (check.counts) return undefined;
  const isEquality = check.kind === 'compare' && (check.operator === '===' || check.operator === '==');
  const value =
    isEquality && typeof check.value === 'string' ? knownText(check.value.replace(ICON, ''), 60) : undefined;
  if (check.is === 'answer' && value) return `the answer is ${check.not ? 'not ' : ''}“${value}”`;
  if (truth === undefined) return undefined;
  const not = truth ? '' : 'not ';
  if (check.is === 'trust') return `the workspace is ${not}trusted`;
  if (check.is === 'cancellation') return `the call is ${not}cancelled`;
  // A variable whose last value is not known can have been given something other than the answer.
  if (check.is === 'answer' && check.from) return truth ? 'the user answers' : 'the user gives no answer';
  return check.is === 'input' ? `the input ${asCode(check.name ?? check.code)} is ${not}set` : undefined;
}

const OPPOSITES: Partial<Record<Comparison['operator'], string>> = { '===': '!==', '==': '!=' };
/** These are opposites only for numbers. */
const OPPOSITE_ORDERS: Partial<Record<Comparison['operator'], string>> = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' };

function inCode(test: Test): string {
  if ('tests' in test) {
    const parts = test.tests.map((part) => ('tests' in part ? `(${inCode(part)})` : inCode(part)));
    return parts.join(test.kind === 'all' ? ' && ' : ' || ');
  }
  if (test.kind === 'runs') return `${test.code} ${test.not ? '!==' : '==='} ${test.name}`;
  if (test.kind === 'fact' || test.kind === 'fails') return checkInWords(test, () => undefined) ?? '';
  if (test.kind === 'truthy') return test.not ? `!${test.code}` : test.code;
  const { code, operator, other, counts, not } = test;
  if (!not) return `${code} ${operator} ${other}`;
  if (counts && !code.includes('?.') && countsOf(test)?.[1] === 0) return `${code} === 0`;
  const opposite = OPPOSITES[operator] ?? (counts && !code.includes('?.') ? OPPOSITE_ORDERS[operator] : undefined);
  return opposite ? `${code} ${opposite} ${other}` : `!(${code} ${operator} ${other})`;
}
