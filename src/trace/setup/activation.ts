import type { ExtensionSource } from '../../source/extension-source.ts';
import { settlementOf } from '../async/settlement.ts';
import { callBack, runTasks } from '../async/tasks.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { load, moduleValue } from '../objects/modules.ts';
import { filter, isCallable, LOST, NEVER, UNDEFINED } from '../values/make.ts';
import type { Value } from '../values/value.ts';

export const isInstalled = (m: Machine, { info }: ExtensionSource): boolean =>
  (m.world.setup.extensions[info.id] ?? 'present') === 'present';

function runActivate(m: Machine, source: ExtensionSource): Value {
  const { entry, files } = source;
  for (const file of files) load(m, file);
  const callee = entry && filter(m.read(moduleValue(m, entry), 'activate', entry), isCallable);
  if (!entry || !callee?.atoms.length) return LOST;
  const call = { node: entry, self: UNDEFINED, args: [m.host.extensionContext(m, source, entry)] };
  const { value, error } = callBack(m, callee, call, { waits: [], pace: 'ready' }, true);
  runTasks(m);
  const settlement = settlementOf(m, value, entry);
  const alwaysFails = settlement.value.atoms.length === 0 && settlement.error.atoms.length + error.atoms.length > 0;
  return alwaysFails ? NEVER : settlement.value.atoms.length > 0 ? settlement.value : LOST;
}

/**
 * Interprets an extension's start, once: what it registers, builds and exports. It goes by values alone, since
 * following every service by its type would cost more than all the routes together.
 */
export function activate(m: Machine, source: ExtensionSource): Value {
  const { exports } = m.world;
  const known = exports.get(source.info.id);
  const [site] = source.files;
  if (known || !site || !isInstalled(m, source)) return known ?? (site ? NEVER : LOST);
  exports.set(source.info.id, LOST);
  const value = isolated(m, site, 'activation', BUDGET.activation, () => runActivate(m, source));
  exports.set(source.info.id, value);
  return value;
}

export const isRunning = (m: Machine, source: ExtensionSource): boolean => activate(m, source).atoms.length > 0;
