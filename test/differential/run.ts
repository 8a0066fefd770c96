import { Command, InvalidArgumentError } from 'commander';
import { batch } from './batch.ts';
import { explain } from './explain.ts';
import { Figures } from './figures.ts';

function wholeNumber(text: string) {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

const { programs, seed, shrink } = new Command('npm run differential --')
  .description('Traces generated extensions, runs them against a stub of VS Code, and compares the two.')
  .option('--programs <count>', 'how many programs to generate', wholeNumber, 10_000)
  .option('--seed <seed>', "the first program's seed; the others follow it", wholeNumber, 1)
  .option('--shrink <count>', 'how many disagreements of each kind to shrink and print', wholeNumber, 3)
  .addHelpText('after', '\nTo shard a run, give each process its own range of seeds. The figures add up.')
  .parse()
  .opts();

const figures = new Figures();
const seedsByFault = new Map<string, number[]>();

for await (const result of batch(seed, programs)) {
  figures.count(result, result.rewrites);
  for (const fault of result.faults) {
    const seeds = [...(seedsByFault.get(fault) ?? []), result.seed];
    seedsByFault.set(fault, seeds);
    if (seeds.length <= shrink) console.log(`Seed ${result.seed}: ${fault}\n${await explain(result.program, fault)}`);
  }
  const done = result.seed - seed + 1;
  if (done % 500 === 0) console.error(`${done} of ${programs}`);
}

console.log(`${programs} programs, seeds ${seed} to ${seed + programs - 1}`);
console.table(figures.tools);
console.table(figures.rewrites);
for (const [fault, seeds] of seedsByFault) console.log(`${fault}: seeds ${seeds.join(' ')}`);
process.exitCode = seedsByFault.size > 0 ? 1 : 0;
