import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../model/input-error.ts';
import { MAP_FILE, readMap } from '../model/load.ts';
import { ToolMap } from '../model/map.ts';

/** Refuses a folder that holds a whole map, which a partial one would replace. */
export function keepWholeMap(folder: string): void {
  if (!existsSync(join(folder, MAP_FILE))) return;
  if (readMap(folder, ToolMap.pick({ partial: true })).map.partial !== undefined) return;
  throw new InputError(`${folder} holds a whole map, and this one is partial. Give --out another folder.`);
}
