import { join, sep } from 'node:path';
import { InputError } from '../../src/model/input-error.ts';
import { loadProfile } from '../../src/profile/load.ts';
import { tempFolder, writeFiles } from '../support/extension.ts';

/** Writes p.yaml, with its version as line 1, and any files beside it. */
export const writeProfile = (body: string, others: Record<string, string> = {}) =>
  join(writeFiles(tempFolder(), { 'p.yaml': `formatVersion: 1\n${body}\n`, ...others }), 'p.yaml');

/** The lines of the error that loading gives, without the folder. */
export function refusalOf(path: string) {
  try {
    loadProfile(path);
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message.replaceAll(join(path, '..') + sep, '').split('\n');
  }
}

export const mistakesIn = (body: string, others?: Record<string, string>) => refusalOf(writeProfile(body, others));
