import type { ts } from 'ts-morph';
import { isInModel } from '../../source/code/models.ts';
import type { Frame } from './frame.ts';
import type { Machine } from './machine.ts';

/** For a place in a model, the call by which the extension's own code came there. */
export function ownPlace(m: Machine, node: ts.Node): ts.Node {
  let place = node;
  for (let frame: Frame | undefined = m.frame; frame && isInModel(place); frame = frame.parent)
    place = frame.calledAt ?? frame.node;
  return isInModel(place) ? node : place;
}
