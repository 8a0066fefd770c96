import type { ts } from 'ts-morph';
import { isCallNode } from '../../index/syntax.ts';
import type { Frame } from '../machine/frame.ts';

export interface Coverage {
  resolvedCalls: number;
  packages: string[];
  /** The places that a profile points at and that the route reaches. */
  reached: ts.Node[];
}

/** What a route ran, including the functions that did nothing of note. */
export function coverageOf(root: Frame, marked: Set<ts.Node>): Coverage {
  const frames = new Set([root]);
  const sites = new Set<ts.Node>();
  const unresolved = new Set<ts.Node>();
  const packages = new Set<string>();
  for (const frame of frames) {
    for (const callee of frame.callees) frames.add(callee);
    for (const site of frame.sites) sites.add(site);
    for (const action of frame.actions) if (action.unresolved) unresolved.add(action.node);
    for (const name of frame.packages ?? []) packages.add(name);
  }
  return {
    resolvedCalls: [...sites].filter((site) => isCallNode(site) && !unresolved.has(site)).length,
    packages: [...packages],
    reached: [...marked].filter((node) => sites.has(node)),
  };
}
