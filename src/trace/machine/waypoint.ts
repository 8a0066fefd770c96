import type { ts } from 'ts-morph';
import type { Supposition } from '../request.ts';
import type { TraceStep } from './frame.ts';

/** Marks where a scenario's landmark or assumption is reached. As a branch with no arms, it leaves no step in a flow. */
export interface Waypoint extends Extract<TraceStep, { kind: 'branch' }> {
  node: ts.Node;
  supposes: Supposition;
  /** False where the code cannot end as supposed. */
  fits: boolean;
}

export const isWaypoint = (step: TraceStep): step is Waypoint => 'supposes' in step;

export const isFailure = ({ supposes, fits }: Waypoint): boolean =>
  fits &&
  (supposes.kind === 'throws' ? supposes.error === 'failure' : supposes.kind === 'exits' && supposes.code !== 0);
