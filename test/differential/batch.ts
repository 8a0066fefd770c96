import { compare } from './compare.ts';
import { programFor } from './generate/program.ts';
import { LAYOUTS, SPELLINGS } from './generate/rewrites.ts';

/** One spelling and one layout. They take turns by the seed alone, so that shards add up to one whole run. */
export const rewritesFor = (seed: number) =>
  [SPELLINGS, LAYOUTS].map(Object.keys).map((names) => names[seed % names.length]);

/** Compares the programs of consecutive seeds. */
export async function* batch(firstSeed: number, count: number) {
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const [program, rewrites] = [programFor(seed), rewritesFor(seed)];
    const result = await compare(program, rewrites).catch((cause) => {
      throw new Error(`The program of seed ${seed} could not be compared.`, { cause });
    });
    yield { seed, program, rewrites, ...result };
  }
}
