import { ts } from 'ts-morph';
import { localWrites } from '../../index/captures.ts';
import { type Binding, isModuleLevel } from '../../index/scopes.ts';
import {
  bare,
  enclosingFunction,
  isAssignment,
  isConstant,
  isOnThis,
  outermostFunction,
  userOf,
} from '../../index/syntax.ts';
import { BOXED, CONTENTS, notePeers, readField, writeField } from '../machine/heap.ts';
import { isolated } from '../machine/isolate.ts';
import { BUDGET } from '../machine/limits.ts';
import type { Machine } from '../machine/machine.ts';
import { fillByDeclaredType } from '../packages/declared.ts';
import { takeInHandOvers } from '../packages/hand-overs.ts';
import { holdsCode } from '../values/behaviour.ts';
import { atomsOf, UNDEFINED } from '../values/make.ts';
import type { Obj, Value } from '../values/value.ts';
import { namesStillToCome, takeInAliasWrites, takeInMutations } from './alias-writes.ts';
import { keptWorkAt } from './kept-work.ts';
import { beforeFirstWrite } from './members.ts';
import { isRuledOut } from './ruled-out.ts';
import { assignedBy, isActivationOnly, runsOnlyInActivation } from './stored-values.ts';
import { assignmentsTo } from './writes-to.ts';

const holdsBehaviour = (value: Value | undefined): boolean =>
  value?.atoms.some(
    ({ kind }) => kind === 'object' || kind === 'function' || kind === 'native' || kind === 'promise',
  ) ?? false;

const isChoice = (write: ts.Node): boolean => isAssignment(write) && ts.isConditionalExpression(bare(write.right));

function takeInAssignments(m: Machine, object: Obj, name: string): void {
  const isLocal = name === BOXED && !isModuleLevel(object.site as Binding);
  if (isLocal && localWrites(object.site as Binding).length === 0) return;
  const hadBehaviour = holdsBehaviour(object.fields.get(name));
  const holdsRecords = atomsOf(object.fields.get(name), 'object').some(
    (held) => ts.isObjectLiteralExpression(held.site) && !holdsCode(held),
  );
  const last: (() => void)[] = [];
  for (const write of assignmentsTo(m, object, name)) {
    const [inner, outer] = [enclosingFunction(write.node), outermostFunction(write.node)];
    const isConstruction =
      name !== BOXED &&
      object.instanceOf &&
      outer &&
      ts.isConstructorDeclaration(outer) &&
      isOnThis(write.target) &&
      (inner === outer || (hadBehaviour && inner && ts.isNewExpression(userOf(inner))));
    const isDone =
      !inner || (isLocal && inner === enclosingFunction(object.site) && m.world.statics.get(object.site) !== object);
    // Data that is loaded again can differ, as can a choice. A service that is made again would be the same.
    const canDiffer = holdsRecords || isChoice(write.node);
    const isReloaded = canDiffer && inner?.parameters.length === 0 && !runsOnlyInActivation(m, write.node);
    if (isConstruction || isDone || (hadBehaviour && !isReloaded && isActivationOnly(m, write.node))) continue;
    if (isRuledOut(m, write.node)) continue;
    const keptWork = keptWorkAt(m, object, write.node);
    if (keptWork) last.push(keptWork);
    else
      writeField(
        m,
        object,
        name,
        assignedBy(m, write, object, name),
        beforeFirstWrite(m, object, name, write.node),
        false,
      );
  }
  for (const takeIn of last) takeIn();
}

/**
 * Between activation and a tool call, any command or listener can have run. So a long-lived field, and a record or a
 * collection in it, can hold whatever any place in the source stores there.
 */
export function complete(m: Machine, object: Obj, name: string): void {
  if (name === CONTENTS) for (const added of namesStillToCome(object)) readField(m, object, added);
  if (name === CONTENTS || (object.tag && !object.instanceOf) || ts.isEnumDeclaration(object.site)) return;
  m.world.completing.push([object, name]);
  isolated(m, object.site, 'background', BUDGET.declaration, () => {
    const isConst = name === BOXED && (!ts.isVariableDeclaration(object.site) || isConstant(object.site));
    if (!isConst || ts.isParameter(object.site)) takeInAssignments(m, object, name);
    takeInAliasWrites(m, object, name);
    notePeers(m, object, name, object.fields.get(name) ?? UNDEFINED);
    for (const target of atomsOf(object.fields.get(name), 'object'))
      for (const { value } of target.contents?.entries ?? []) notePeers(m, target, CONTENTS, value);
    takeInMutations(m, object, name);
    for (const target of atomsOf(object.fields.get(name), 'object')) fillByDeclaredType(m, target);
    takeInHandOvers(m, object, name);
  });
  m.world.completing.pop();
}
