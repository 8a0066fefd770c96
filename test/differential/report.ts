import { isBlockingPrompt, type Route } from '../../src/model/route.ts';
import { type SampleExtension, traceSamples } from '../support/sample.ts';

export interface Reported {
  verdict: Route['verdict'];
  blocking: string[];
}

/** What the tracer says of every tool, by its name. */
export type Report = Record<string, Reported>;

/** An effect is named by the innermost line of its path that holds a prompt's label. */
export async function report(extensions: SampleExtension[], request: { limit?: number } = {}): Promise<Report> {
  const { tools } = await traceSamples(extensions, () => request);
  const lines = extensions[0].files['src/extension.ts'].split('\n');
  const reportOn = ({ verdict, effects }: Route): Reported => {
    const labels = effects.filter(isBlockingPrompt).map(({ path, target }) => {
      const own = path.filter(({ checkout, file }) => checkout === 'acme.sample' && file === 'src/extension.ts');
      return own.flatMap(({ line }) => /prompt \d+/.exec(lines[line - 1]) ?? []).at(-1) ?? target;
    });
    return { verdict, blocking: [...new Set(labels)].sort() };
  };
  return Object.fromEntries(tools.map(({ name, routes: [route] }) => [name, reportOn(route)]));
}
