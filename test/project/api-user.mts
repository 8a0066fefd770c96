// A program that depends on toolflow. scripts/check-package.sh compiles and runs it against the installed package.
import assert from 'node:assert/strict';
import { diff, InputError, loadMap, map, render, type ToolMap, type Verdict } from 'toolflow';

const [example = '', folder = ''] = process.argv.slice(2);
const fresh: ToolMap = await map([`${example}/databases`, `${example}/containers`]);
await render(fresh, folder);
assert.deepEqual(loadMap(folder), fresh);
assert.notEqual(diff(fresh, { ...fresh, tools: [] }), diff(fresh, fresh));
await assert.rejects(map(['no-such-folder']), InputError);

const verdicts: Verdict[] = fresh.tools.flatMap(({ routes }) => routes.map(({ verdict }) => verdict));
// @ts-expect-error The declarations are exact, so a verdict that does not exist is a type error.
assert.ok(!verdicts.includes('perhaps'));
