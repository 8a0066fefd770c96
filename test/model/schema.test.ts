import stringify from 'json-stringify-pretty-compact';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { FORMAT_VERSION, ToolMap } from '../../src/model/map.ts';
import { packagePath } from '../../src/model/package-root.ts';
import { REPLAY_VERSION, Replay } from '../../src/model/replay.ts';

test('the published JSON Schema is that of the model (`npm test -- --update` writes it again)', async () => {
  // As input, objects stay open, so a map with fields that a later release adds is still valid.
  const schema = z.toJSONSchema(ToolMap.meta({ title: `toolflow map.json, format ${FORMAT_VERSION}` }), {
    io: 'input',
  });
  await expect(`${stringify(schema, { maxLength: 120 })}\n`).toMatchFileSnapshot(
    packagePath('schemas/map.schema.json'),
  );
});

test('so is that of a replay', async () => {
  const schema = z.toJSONSchema(Replay.meta({ title: `toolflow replay.json, format ${REPLAY_VERSION}` }), {
    io: 'input',
  });
  await expect(`${stringify(schema, { maxLength: 120 })}\n`).toMatchFileSnapshot(
    packagePath('schemas/replay.schema.json'),
  );
});
