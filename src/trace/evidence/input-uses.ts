// Notes what the model's input decides in a call of Node or VS Code: a file that is lost, a program that runs, a URI.
import { arg } from '../builtins/table.ts';
import type { Call, Machine } from '../machine/machine.ts';
import { note } from '../machine/steps.ts';
import { truthOf } from '../values/logic.ts';
import { atomsOf, soleString } from '../values/make.ts';
import type { InputPart, Value } from '../values/value.ts';
import { wordings } from '../values/wording.ts';
import { madeFrom, partBehind, partsIn } from './input-parts.ts';

type Decision = [what: 'delete' | 'overwrite' | 'run' | 'shell' | 'argument', part: InputPart | undefined];

const DELETES =
  /^node:fs\b.*\.(rm|rmdir|unlink|remove|emptyDir)(Sync)?$|^vscode\.(workspace\.fs|FileSystem)\.delete$|\bdeleteFile$/;
const OVERWRITES_FIRST =
  /^node:fs\b.*\.((write|output)(File|Json|JSON)|truncate|createWriteStream)(Sync)?$|^vscode\.(workspace\.fs|FileSystem)\.writeFile$/;
const OVERWRITES_SECOND = /^node:fs\b.*\.(rename|copyFile|cp|copy)(Sync)?$/;
const OVERWRITES_IF_TOLD = /^vscode\.(workspace\.fs|FileSystem)\.(rename|copy)$|^node:fs\b.*\.move(Sync)?$/;
const RUNS_CODE = /^(eval|Function|node:vm\.(run\w+|Script)|vscode\.commands\.executeCommand)$/;
const RUNS_A_LINE = /\bsendText$|^executeCommand$|\.(exec|execSync|execaCommand|ShellExecution|executeCommand)$/;
const RUNS_A_PROGRAM =
  /^node:child_process\.(?!shelljs\.(?!exec$))|^vscode\.(Shell|Process)Execution$|\b(sendText|executeCommand)$/;
const REMOVERS = /^(rm|rmdir|del|rd|rimraf)$/;

/** Programs whose first argument, past a word such as `run` or `-c`, says what they are to do. */
const RUNNERS =
  /(^|[\\/])(node|deno|bun|python3?|py|ruby|perl|sh|bash|zsh|cmd|pwsh|powershell|npm|npx|pnpm|yarn|uvx?|make|git|docker|kubectl|cargo|dotnet)(\.exe|\.cmd)?$/;
const LEADS_TO_THE_TASK = /^(run|run-script|exec|-l?c|-[emy]|-Command|-File|\/c)$/;

const optionOf = (call: Call, name: string): Value[] =>
  call.args.flatMap((value) => atomsOf(value, 'object')).flatMap(({ fields }) => fields.get(name) ?? []);
const isSet = (call: Call, name: string): boolean => optionOf(call, name).some((value) => truthOf(value) !== false);

function decidedByProcess(path: string, call: Call): Decision {
  const [program, list] = [arg(call, 0), arg(call, 1)];
  const [entries] = atomsOf(list, 'object').flatMap(({ contents }) => (contents ? [contents.entries] : []));
  const words = entries?.map(({ value }) => value) ?? [list];
  const own = partBehind(program);
  if (own) {
    const hasFixedStart = wordings(program).some((line) => !line.startsWith('{'));
    return [hasFixedStart && RUNS_A_LINE.test(path) ? 'shell' : 'run', own];
  }
  const task = partBehind(words.find((word) => !LEADS_TO_THE_TASK.test(soleString(word) ?? '')));
  if (task && wordings(program).some((name) => RUNNERS.test(name))) return ['run', task];
  if (wordings(program).some((name) => REMOVERS.test(name))) return ['delete', partsIn(words, 0)[0]];
  return [isSet(call, 'shell') ? 'shell' : 'argument', partsIn(words, 0)[0]];
}

function decidedBy(path: string, call: Call): Decision | undefined {
  const [first, second] = [partBehind(call.args[0]), partBehind(call.args[1])];
  if (DELETES.test(path)) return ['delete', first];
  if (OVERWRITES_FIRST.test(path)) {
    const keepsOld = [...optionOf(call, 'flag'), ...optionOf(call, 'flags')].some((flag) =>
      /[ax]/.test(soleString(flag) ?? ''),
    );
    return keepsOld ? undefined : ['overwrite', first];
  }
  if (OVERWRITES_SECOND.test(path) || (OVERWRITES_IF_TOLD.test(path) && isSet(call, 'overwrite')))
    return ['overwrite', second];
  if (RUNS_CODE.test(path)) return ['run', wordings(arg(call, 0)).length > 0 ? undefined : first];
  return RUNS_A_PROGRAM.test(path) ? decidedByProcess(path, call) : undefined;
}

/** Notes what can tell a URI from a path: a pattern, a colon, how the text starts, or trying it as a file too. */
function noteTest(m: Machine, name: string, call: Call): void {
  const part = partBehind(call.self) ?? partBehind(call.args[0]);
  if (!part) return;
  const sought = soleString(call.args[0]);
  const looksForColon = /^(includes|indexOf|split)$/.test(name) && (sought?.includes(':') ?? true);
  const looksAtStart = name === 'startsWith' && !/^[.~]/.test(sought ?? '');
  if (name === 'file') note(m, call.node, 'tests-input', part.path, 'file');
  else if (name === 'isAbsolute') note(m, call.node, 'tests-input', part.path, 'absolute');
  else if (looksForColon || looksAtStart || /^(test|exec|match|search)$/.test(name))
    note(m, call.node, 'tests-input', part.path, 'scheme');
}

function noteParsing(m: Machine, call: Call): void {
  const part = partBehind(call.args[0]);
  // Behind `file://`, the drive of a Windows path becomes the name of a host.
  const hasScheme = wordings(arg(call, 0)).some((known) => /^(?!file:\/\/\{)[a-z][\w+.-]+:/i.test(known));
  if (part && !part.isUri && !hasScheme) note(m, call.node, 'parses-input', part.path);
}

const MAKES_A_URI = /^vscode\.Uri\.|^node:url\.pathToFileURL$/;
const MAKES_A_PATH =
  /^node:path\.|^node:url\.fileURLToPath$|^vscode\.workspace\.findFiles$|\.realpath(Sync)?$|^(concat|replace|replaceAll)$/;

/** `path` is that of an API function, or the bare name of a method. Gives the result, marked with its part of the input. */
export function noteInputUse(m: Machine, path: string, call: Call, result: Value): Value {
  const [what, decider] = decidedBy(path, call) ?? [];
  if (decider) note(m, call.node, 'input-decides', decider.path, what);
  if (path === 'vscode.Uri.parse') noteParsing(m, call);
  noteTest(m, path.slice(path.lastIndexOf('.') + 1), call);
  const isUri = MAKES_A_URI.test(path);
  const [part] = isUri || MAKES_A_PATH.test(path) ? partsIn(call.args, 1) : [];
  return part ? madeFrom(result, part, isUri) : result;
}
