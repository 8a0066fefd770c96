// An id or a URI is taken to be there by its declaration, and no prompt is left out for that without a mark.
import { marksWithAssumptions as marks } from '../support/marks.ts';
import { type RouteCase, routes } from '../support/routes.ts';

const reading = (property: string, use: string, mark = 'assumes'): RouteCase => ({
  verdict: mark === 'assumes' ? 'never-waits' : 'can-wait',
  top: 'interface Account { id: string; uri: string; teamId?: string; label: string }',
  invoke: `const account: Account = JSON.parse(process.env.ACCOUNT!);
    const value = account.${property};
    ${use} //> ${mark}`,
});
const ASK = 'await window.showInputBox();';

routes(
  'a property that is declared as present',
  {
    'an id in a condition': reading('id', `if (!value) ${ASK}`),
    'a URI in a condition': reading('uri', `if (!value) ${ASK}`),
    'in a comparison': reading('id', `if (value === undefined) ${ASK}`),
    'in a flag': reading('id', `const isNew = !value; if (isNew) ${ASK}`),
    'before a default': reading('id', 'value ?? (await window.showInputBox());'),
    'an optional id can be missing': reading('teamId', `if (!value) ${ASK}`, 'blocks'),
    'other text can be empty': reading('label', `if (!value) ${ASK}`, 'blocks'),
  },
  { marks, runs: false },
);
