import { isBuiltin } from 'node:module';
import { packageOf } from '../../source/code/package-names.ts';
import { api, unknown } from '../values/make.ts';
import type { Value } from '../values/value.ts';

/** Packages with the same functions as one of Node's modules. */
const STAND_INS: Record<string, string> = {
  'fs-extra': 'fs',
  'graceful-fs': 'fs',
  'original-fs': 'fs',
  'cross-spawn': 'child_process.spawn',
  execa: 'child_process.execa',
  shelljs: 'child_process.shelljs',
};

/** What importing something that is not part of the checkout gives. */
export function importOutside(specifier: string): Value {
  if (specifier === 'vscode' || specifier === 'toolflow/model') return api(specifier);
  const name = packageOf(specifier);
  if (name === '@vscode/l10n') return api('vscode.l10n');
  if (Object.hasOwn(STAND_INS, name)) return api(`node:${STAND_INS[name]}`);
  if (isBuiltin(specifier)) return api(`node:${specifier.replace(/^node:/, '').replace('/', '.')}`);
  return unknown({ package: name, defined: true });
}
