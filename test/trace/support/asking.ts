import type { Fixture } from './fixture.ts';
import { type RouteCase, routes } from './routes.ts';

/** Gives a fixture the function `ask`, which shows its one prompt. */
export const withAsk = <Case extends Fixture>(fixture: Case, mark = ''): Case => ({
  ...fixture,
  top: `const ask = () => window.showInputBox(); ${mark}\n${fixture.top ?? ''}`,
});

interface AskingCase extends RouteCase {
  /** The mark of `ask`, where it does not follow from the verdict. */
  ask?: string;
}

const markOf = ({ ask, verdict }: AskingCase) =>
  ask ?? (verdict === 'waits' || verdict === 'can-wait' ? '//> blocks' : '');

/** Routes in which `ask` blocks if the verdict says that one waits, and is not reached otherwise. */
export function asking(title: string, cases: Record<string, AskingCase>, options?: Parameters<typeof routes>[2]) {
  const marked = Object.entries(cases).map(([name, fixture]) => [name, withAsk(fixture, markOf(fixture))]);
  routes(title, Object.fromEntries(marked), options);
}
