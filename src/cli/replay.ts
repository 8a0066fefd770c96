import { type Command, InvalidArgumentError, Option } from 'commander';
import { describeEnding, describeHold, RUN_STATUS } from '../diagram/replay-words.ts';
import { count, listed, oneLine } from '../diagram/words.ts';
import { InputError } from '../model/input-error.ts';
import type { Replay } from '../model/replay.ts';
import type { ReplayRun } from '../model/replay-run.ts';
import type { Selection } from '../replay/plan.ts';
import { parseFolder, parseInput } from './output-options.ts';
import { log, print } from './terminal.ts';

interface Options extends Selection {
  extension: string[];
  out: string;
  allowCommands?: boolean;
  timeout: number;
  vscode?: string;
  browser?: string;
}

export function register(program: Command): void {
  program
    .command('replay')
    .description('run built extensions in a real VS Code, and compare their tool calls with a map')
    .argument('<map>', 'a map.json, or the folder that holds it')
    .requiredOption('--extension <path...>', "a .vsix or a built extension's folder. Its code is RUN, with your rights")
    .requiredOption('--out <dir>', 'where to write replay.json and the screenshots', parseFolder)
    .addOption(new Option('--scenario <id...>', 'the scenarios to run (default: all that can be)').conflicts('tool'))
    .option('--tool <name>', 'call this tool in an empty workspace, instead of running scenarios')
    .option('--input <json>', 'the input for --tool', parseInput)
    .option('--state <id>', 'only this state or variant (default: every state)')
    .option('--allow-commands', "run the profile's set-up commands, stand-in programs and command checks")
    .option('--timeout <seconds>', 'the time limit of a call', parseSeconds, 60)
    .option('--vscode <path>', 'the code-server to start (default: the one on the PATH)')
    .option('--browser <path>', 'the Chrome, Chromium or Edge that is its window')
    .action(run);
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= 86_400) return seconds;
  throw new InvalidArgumentError('Give a number of seconds above 0, and at most 86400.');
}

async function run(path: string, options: Options): Promise<void> {
  if (options.input && options.tool === undefined)
    throw new InputError('--input is for --tool. Name the tool to call.');
  const { loadMap } = await import('../model/load.ts');
  const { findPrograms, openDestination, planTrials, readBuilds, replayMap } = await import('../replay/index.ts');
  const map = loadMap(path);
  const trials = planTrials(map, options);
  const builds = readBuilds(options.extension);
  const programs = findPrograms(options);
  const save = openDestination(options.out);

  log(
    `This runs the code of ${listed(builds.map(({ id }) => id))} in a real VS Code, with your rights and your network. Its profile and workspace are thrown away.`,
  );
  for (const { id, version } of builds) {
    const mapped = map.extensions.find((extension) => extension.id === id)?.version;
    if (mapped && mapped !== version) log(`warning: the map is of ${id} ${mapped}, and this build is ${version}.`);
  }
  const { allowCommands = false, timeout } = options;
  const recording = await replayMap(map, trials, {
    ...programs,
    builds,
    allowCommands,
    timeLimit: timeout * 1000,
    report,
  });
  const { runs, skipped } = recording.replay;
  log(`Wrote ${save(recording)}`);

  const agreeing = runs.filter(({ agrees }) => agrees).length;
  const contradicting = runs.filter(({ status }) => status === 'contradicts').length;
  const unjudged = runs.length - agreeing - contradicting;
  print(
    `${count(runs.length, 'run')}: ${agreeing} agreed, ${contradicting} contradicted, ${unjudged} could not be judged. ${skipped.length} skipped.`,
  );
  if (contradicting > 0) process.exitCode = 1;
  else if (runs.length === 0) throw new InputError('Nothing was replayed. The reasons are above.');
  else if (unjudged > 0) process.exitCode = 2;
}

function report(entry: ReplayRun | Replay['skipped'][number]): void {
  const name = `${entry.scenario ?? entry.tool} (${entry.state})`;
  const lines =
    'reason' in entry ? [`${name}: skipped. ${entry.reason}`] : [`${name}: ${outline(entry)}`, ...details(entry)];
  print(lines.map(oneLine).join('\n  '));
}

function outline(run: ReplayRun): string {
  const call = run.ending && `The call ${describeHold(run)}, and ${describeEnding(run.ending)}`;
  return `${RUN_STATUS[run.status]}. ${run.failure ?? call ?? ''}`;
}

const details = ({ contradictions, notes }: ReplayRun): string[] => [
  ...contradictions.flatMap(({ expected, seen }) => [`expected: ${expected}`, `seen: ${seen}`]),
  ...notes.map((note) => `note: ${note}`),
];
