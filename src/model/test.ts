import { z } from 'zod';

const not = z.literal(true).optional().describe('The opposite holds.');

const subject = {
  not,
  code: z.string().describe('What is tested, as written. It has parentheses where an operator could split it.'),
  name: z.string().optional().describe('The last name that `code` reads or calls, where that is not all of it.'),
  from: z.string().optional().describe('The expression that a local variable in `code` was last given.'),
  counts: z.literal(true).optional().describe('`code` is the length or the size of what `name` names.'),
  is: z
    .enum(['input', 'answer', 'trust', 'cancellation', 'type'])
    .optional()
    .describe("An input of the tool, a person's answer, workspace trust, the token's state, or a value's type."),
};

const Truthy = z.object({ kind: z.literal('truthy'), ...subject });

const Comparison = z.object({
  kind: z.literal('compare'),
  ...subject,
  operator: z.enum(['===', '==', '<', '<=', '>', '>=', 'instanceof', 'in']),
  other: z.string().describe('The right side, as written.'),
  value: z.union([z.string(), z.number()]).optional().describe('The value of the right side, where it is known.'),
});
export type Comparison = z.infer<typeof Comparison>;

const Dispatch = z
  .object({ kind: z.literal('runs'), not, code: z.string(), name: z.string().optional() })
  .describe('The call of `code` runs the function or the class `name`. With no name, it runs one that has none.');

const Failure = z
  .object({ kind: z.literal('fails'), not, name: z.string().optional(), in: z.string().optional() })
  .describe('A handler of the function `in` catches an error: that of `name`, where its block awaits that alone.');

const Fact = z
  .object({ kind: z.literal('fact'), not, words: z.string() })
  .describe('Something that no code of the extension tests, in plain words.');

const Check = z.discriminatedUnion('kind', [Truthy, Comparison, Dispatch, Failure, Fact]);
export type Check = z.infer<typeof Check>;

/** A test as a tree. Negation stands only on the leaves. */
export type Test = Check | { kind: 'all' | 'any'; tests: Test[] };

export const Test: z.ZodType<Test> = z
  .lazy(() =>
    z.discriminatedUnion('kind', [...Check.options, z.object({ kind: z.enum(['all', 'any']), tests: z.array(Test) })]),
  )
  .meta({ id: 'Test' });

export function negated(test: Test): Test {
  if ('tests' in test) return { kind: test.kind === 'all' ? 'any' : 'all', tests: test.tests.map(negated) };
  const { not, ...check } = test;
  return not ? check : { ...check, not: true };
}

/** Joins tests, with no nesting of a kind in itself. One test stands for itself. */
export function joinedTests(kind: 'all' | 'any', parts: Test[]): Test {
  const tests = parts.flatMap((part) => ('tests' in part && part.kind === kind ? part.tests : part));
  return tests.length === 1 && tests[0] ? tests[0] : { kind, tests };
}

export const checksOf = (test: Test): Check[] => ('tests' in test ? test.tests.flatMap(checksOf) : [test]);
