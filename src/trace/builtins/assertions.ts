import { mayThrowIfCaught } from '../machine/errors.ts';
import { truthOf } from '../values/logic.ts';
import { UNDEFINED } from '../values/make.ts';
import { arg, handlers } from './table.ts';

/** The functions that throw unless their first argument is truthy. */
export const ASSERTS = ['node:assert', 'node:assert.ok', 'node:assert.strict', 'node:assert.strict.ok'];

export const ASSERT_FUNCTIONS = handlers({
  [ASSERTS.join(' ')](m, call) {
    if (!truthOf(arg(call, 0))) mayThrowIfCaught(m);
    return UNDEFINED;
  },
});
