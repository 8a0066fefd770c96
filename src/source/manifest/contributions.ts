import type { ExtensionSource } from '../extension-source.ts';
import type { ManifestFile } from './read-manifest.ts';
import { dependenciesOf } from './schema.ts';
import { describeTools, type LocateInManifest } from './tools.ts';
import { proposalsOf } from './visibility.ts';

type Contributions = Pick<
  ExtensionSource,
  'info' | 'tools' | 'mcpProviders' | 'commands' | 'views' | 'proposals' | 'settingDefaults' | 'dependencies'
>;

/** What VS Code gives for a setting that declares no default. */
const DEFAULT_BY_TYPE = new Map<unknown, unknown>([
  ['boolean', false],
  ['integer', 0],
  ['number', 0],
  ['string', ''],
  ['array', []],
  ['object', {}],
]);

export function describeContributions(source: ManifestFile, checkout: string): Contributions {
  const { id, file, manifest } = source;
  const { configuration, mcpServerDefinitionProviders } = manifest.contributes;
  const locate: LocateInManifest = (...path) => ({ checkout, file: file.path, line: file.lineOf(path) });
  const settings = configuration.flatMap((section) => Object.entries(section?.properties ?? {}));
  return {
    info: {
      id,
      displayName: manifest.displayName ?? manifest.name,
      version: manifest.version,
      manifest: locate('name'),
    },
    tools: describeTools(source, locate),
    mcpProviders: mcpServerDefinitionProviders.map((provider, index) => ({
      extension: id,
      kind: 'mcp-provider',
      subject: provider?.label ?? provider?.id ?? 'unnamed',
      at: locate('contributes', 'mcpServerDefinitionProviders', index, 'id'),
    })),
    commands: commandsOf(source),
    views: Object.values(manifest.contributes.views).flatMap((views) => views.flatMap((view) => view?.id ?? [])),
    proposals: proposalsOf(manifest),
    settingDefaults: new Map(
      settings.map(([key, schema]) => [
        key,
        'default' in schema ? schema.default : (DEFAULT_BY_TYPE.get([schema.type].flat()[0]) ?? null),
      ]),
    ),
    dependencies: Object.keys(dependenciesOf(manifest)).sort(),
  };
}

export const commandsOf = ({ manifest }: ManifestFile): string[] =>
  manifest.contributes.commands.flatMap((entry) => entry?.command ?? []);
