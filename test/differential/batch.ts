import { compare } from './compare.ts';
import { programFor } from './generate/program.ts';
import { REWRITES } from './generate/rewrites.ts';

/** Compares the programs of consecutive seeds. The rewrites take turns, one for each program. */
export async function* batch(firstSeed: number, count: number) {
  const rewrites = Object.keys(REWRITES);
  for (let seed = firstSeed; seed < firstSeed + count; seed++) {
    const program = programFor(seed);
    const result = await compare(program, [rewrites[seed % rewrites.length]]).catch((cause) => {
      throw new Error(`The program of seed ${seed} could not be compared.`, { cause });
    });
    yield { seed, program, ...result };
  }
}
