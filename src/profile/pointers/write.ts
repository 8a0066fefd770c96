import { ts } from 'ts-morph';
import { symbolAt } from '../../index/names.ts';
import { outermostFunction, walk } from '../../index/syntax.ts';
import type { ExtensionSource } from '../../source/extension-source.ts';
import { PointerResolver } from './resolver.ts';
import { POINTER } from './syntax.ts';
import { anchorOf } from './uses.ts';

/** The ways to tell a call from others of the same name, the plainest first. */
function argumentsOf(call: ts.Node): string[] {
  const found: string[] = [];
  for (const argument of (call as ts.CallExpression).arguments ?? []) {
    walk(argument, (node) => {
      if (ts.isStringLiteralLike(node)) found.push(`"${node.text.slice(0, 30)}"`);
      else if (ts.isIdentifier(node)) found.push(node.text);
      return !ts.isFunctionLike(node);
    });
  }
  return found;
}

/** Gives the plainest pointer that means a certain call and no other, if there is one without an ordinal. */
export function pointerWriter(extensions: ExtensionSource[]): (call: ts.Node) => string | undefined {
  const resolver = new PointerResolver(extensions);
  return (call) => {
    const name = anchorOf(call).getText();
    const source = extensions.find(({ files }) => files.includes(call.getSourceFile()));
    const symbols = [...new Set([call, outermostFunction(call) ?? call].map(symbolAt))];
    const holders = [...symbols, ...symbols.map((symbol) => `${symbol} (${source?.locate(call).file})`)];
    const subjects = [name, ...argumentsOf(call).map((argument) => `${name} with ${argument}`)];
    return subjects
      .flatMap((subject) => holders.map((holder) => `call ${subject} in ${holder}`))
      .find((pointer) => {
        const { targets } = POINTER.test(pointer) ? resolver.resolve(pointer) : { targets: [] };
        return targets.length === 1 && targets[0]?.node === call;
      });
  };
}
