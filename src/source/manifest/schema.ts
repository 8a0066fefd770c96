import { z } from 'zod';

// VS Code passes over a field of the wrong type, so only what decides which tools there are is strict.
const text = z.string().optional().catch(undefined);
const texts = z.array(z.string()).catch([]);
const record = z.record(z.string(), z.unknown());
const versions = z.record(z.string(), z.string()).catch({});
const oneOrMany = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => [value ?? []].flat(), z.array(item.optional().catch(undefined)));

export const ToolEntry = z.object({
  name: text,
  displayName: text,
  toolReferenceName: text,
  modelDescription: text,
  userDescription: text,
  canBeReferencedInPrompt: z.unknown().optional(),
  legacyToolReferenceFullNames: z.unknown().optional(),
  when: z
    .union([z.string(), z.boolean().transform(String)])
    .optional()
    .catch(undefined),
  tags: texts,
  inputSchema: record.optional().catch(undefined),
});
export type ToolEntry = z.infer<typeof ToolEntry>;

/** What any package.json says about the package's code. */
export const PackageJson = z.object({
  name: text,
  main: text,
  module: text,
  source: text,
  browser: text,
  exports: z.unknown().optional(),
  workspaces: z.unknown().optional(),
  scripts: versions,
  dependencies: versions,
  devDependencies: versions,
  optionalDependencies: versions,
  peerDependencies: versions,
});
export type PackageJson = z.infer<typeof PackageJson>;

export const Manifest = PackageJson.extend({
  name: z.string(),
  publisher: text,
  displayName: text,
  version: text,
  enabledApiProposals: texts,
  contributes: z.preprocess(
    (value) => value ?? {},
    z.object({
      languageModelTools: z.array(ToolEntry).default([]),
      languageModelToolSets: oneOrMany(z.object({ name: text, referenceName: text, tools: texts })),
      mcpServerDefinitionProviders: oneOrMany(z.object({ id: text, label: text })),
      commands: oneOrMany(z.object({ command: text })),
      views: z.record(z.string(), oneOrMany(z.object({ id: text }))).catch({}),
      configuration: oneOrMany(z.object({ properties: z.record(z.string(), record.catch({})) })),
    }),
  ),
});
export type Manifest = z.infer<typeof Manifest>;

/** What tells an extension from any other package. */
export const ExtensionMark = z.union([
  z.object({ engines: z.object({ vscode: z.string() }) }),
  z.object({ contributes: z.object({}) }),
]);

export const dependenciesOf = (json: PackageJson): Record<string, string> => ({
  ...json.peerDependencies,
  ...json.optionalDependencies,
  ...json.devDependencies,
  ...json.dependencies,
});
