import { ts } from 'ts-morph';
import { isCallNode } from '../../index/syntax.ts';
import type { Call, Handler } from '../machine/machine.ts';
import { UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';

export type Handlers = Map<string, Handler>;

/** A key can hold several names, with spaces between them. */
export const handlers = (table: Record<string, Handler>, prefix = ''): Handlers =>
  new Map(
    Object.entries(table).flatMap(([names, handler]) => names.split(' ').map((name) => [prefix + name, handler])),
  );

export const arg = (call: Call, index: number): Value => call.args[index] ?? call.more ?? UNDEFINED;

/** The expression that supplies an argument, where the call is written out in the source. */
export function argumentNode({ node }: Call, index: number): ts.Node | undefined {
  const written = isCallNode(node) ? node.arguments?.[index] : undefined;
  return written && ts.isSpreadElement(written) ? undefined : written;
}
