import { mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../../model/input-error.ts';
import type { ToolMap } from '../../model/map.ts';
import { type Baseline, baselineOf, formatBaseline, parseBaseline } from './baseline.ts';
import { comesFromNewRule } from './new-rules.ts';
import { realigned } from './realign.ts';
import { toSarif } from './sarif.ts';
import { describeCheck, describeUpdate } from './text.ts';
import { findViolations, type Violation } from './violations.ts';

export interface CheckOptions {
  baseline: string;
  update?: boolean;
  sarif?: string;
}

/** Holds a map against the baseline file, or with `update` makes that file accept it. */
export function checkMap(
  map: ToolMap,
  { baseline: file, update, sarif }: CheckOptions,
): { passed: boolean; text: string } {
  if (sarif !== undefined && resolve(sarif) === resolve(file)) {
    throw new InputError('--sarif names the baseline, which it would overwrite. Give it a file of its own.');
  }
  const stored = readBaseline(file);
  const saved = stored && realigned(stored, map);
  const current = baselineOf(map, saved);
  const baseline = update ? current : saved;
  if (!baseline) throw new InputError(`There is no baseline at ${file}. To accept what this map shows, add --update.`);

  const isAccepted = ({ kind, id }: Violation) =>
    kind === 'new-finding' && map.findings.some((finding) => finding.id === id && finding.accepted);
  const changes = findViolations(map, baseline).filter((change) => !isAccepted(change));
  const fromNewRules = changes.filter((change) => comesFromNewRule(change, baseline));
  const violations = changes.filter((change) => !fromNewRules.includes(change));
  if (update) write(file, formatBaseline(current));
  if (sarif !== undefined) write(sarif, toSarif(map, baseline, changes));
  return {
    passed: violations.length === 0,
    text: update
      ? describeUpdate(map, violations, file, saved, current)
      : describeCheck(map, violations, { file, baseline, current, fromNewRules }),
  };
}

function readBaseline(file: string): Baseline | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new InputError(`${file} is a folder. Give --baseline the name of a JSON file.`);
  return stats && parseBaseline(new TextDecoder().decode(readFileSync(file)), file);
}

/** Whole or not at all, as the baseline holds people's reasons. */
function write(file: string, content: string): void {
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(draft, content);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}
