import { Command, InvalidArgumentError } from 'commander';
import { batch } from './batch.ts';
import { explain } from './compare.ts';
import { REWRITES } from './generate/rewrites.ts';

function wholeNumber(text: string) {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

const { programs, seed, shrink } = new Command('npm run differential --')
  .description('Traces generated extensions, runs them against a stub of VS Code, and compares the two.')
  .option('--programs <count>', 'how many programs to generate', wholeNumber, 10_000)
  .option('--seed <seed>', "the first program's seed; the others follow it", wholeNumber, 1)
  .option('--shrink <count>', 'how many disagreements of each kind to shrink and print', wholeNumber, 3)
  .parse()
  .opts();

const figures = new Map<string, number>();
const seedsByFault = new Map<string, number[]>();

for await (const result of batch(seed, programs)) {
  const { observed, reported, constant, faults } = result;
  const counts = {
    Programs: 1,
    Runs: observed.runs,
    'Programs with too many paths to run them all': !observed.exhaustive,
    'Programs that really waited': observed.held.length > 0,
    'Prompts that held a call': observed.held.length,
    'Missed waits': result.missed.length,
    'Routes not known': reported.verdict === 'not-known',
    'Prompts reported as blocking': reported.blocking.length,
    'False prompts': result.falsePrompts.length,
    'Right verdicts': result.isRight,
    'Programs of constants': constant && observed.exhaustive,
    'Programs of constants that do not agree exactly': faults.includes('inexact on constants'),
    'Verdicts changed by a rewrite': faults.some((fault) => fault in REWRITES),
  };
  for (const [name, count] of Object.entries(counts)) figures.set(name, (figures.get(name) ?? 0) + Number(count));
  for (const fault of faults) {
    const seeds = [...(seedsByFault.get(fault) ?? []), result.seed];
    seedsByFault.set(fault, seeds);
    if (seeds.length <= shrink) console.log(`Seed ${result.seed}: ${fault}\n${await explain(result.program, fault)}`);
  }
  const done = result.seed - seed + 1;
  if (done % 500 === 0) console.error(`${done} of ${programs}`);
}

console.table(Object.fromEntries(figures));
for (const [fault, seeds] of seedsByFault) console.log(`${fault}: seeds ${seeds.join(' ')}`);
process.exitCode = seedsByFault.size > 0 ? 1 : 0;
