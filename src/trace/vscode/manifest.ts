import type { ts } from 'ts-morph';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { listOf } from '../machine/collections.ts';
import { allocate } from '../machine/heap.ts';
import type { Machine } from '../machine/machine.ts';
import { constant, DATA, only } from '../values/make.ts';
import type { Value } from '../values/value.ts';

/** The manifest as the code sees it. Only the names of its tools are given, for code that registers them in a loop. */
export function manifestValue(m: Machine, { tools }: ExtensionSource, site: ts.Node): Value {
  const partly = (name: string, value: Value): Value =>
    only(allocate(m, site, { fields: new Map([[name, value]]), rest: DATA, tag: 'Manifest' }));
  return partly(
    'contributes',
    partly(
      'languageModelTools',
      listOf(
        m,
        site,
        tools.map(({ name }) => partly('name', constant(name))),
      ),
    ),
  );
}
