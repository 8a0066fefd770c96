import { ts } from 'ts-morph';
import type { ExtensionSource } from '../source/extension-source.ts';
import { indexOf } from './code-index.ts';
import { type CallNode, hasModifier } from './syntax.ts';

/** The calls by a plain function's name, if it is reached in no other way. Some may be of a namesake. */
export function allCallsOf(source: ExtensionSource, node: ts.Node): CallNode[] | undefined {
  if (!ts.isFunctionDeclaration(node) || !node.name || hasModifier(node, ts.SyntaxKind.DefaultKeyword))
    return undefined;
  const { calls, mentions, renamed } = indexOf(source);
  const name = node.name.text;
  return mentions.has(name) || renamed.has(name) ? undefined : (calls.get(name) ?? []);
}

export const hasOneCaller = (source: ExtensionSource, node: ts.Node): boolean => allCallsOf(source, node)?.length === 1;
