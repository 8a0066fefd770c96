import type { ToolManifest } from '../../model/tool.ts';
import type { Manifest, ToolEntry } from './schema.ts';

const PRIVATE_API = 'chatParticipantPrivate';
const REQUIRED = ['name', 'displayName', 'modelDescription'] as const;

/** A proposal may be named with its version, as `name@3`. */
export const proposalsOf = ({ enabledApiProposals }: Manifest): string[] =>
  enabledApiProposals.map((entry) => entry.split('@')[0] ?? entry);

const enables = (manifest: Manifest, proposal: string): boolean => proposalsOf(manifest).includes(proposal);

/** Whether the model sees a tool, after VS Code's `languageModelToolsContribution` and Copilot's tool picker. */
export function visibilityOf(
  entry: ToolEntry,
  manifest: Manifest,
): Pick<ToolManifest, 'visibility' | 'droppedBecause' | 'notInAgentMode'> {
  const droppedBecause = faultOf(entry, manifest);
  if (droppedBecause) return { visibility: 'dropped', droppedBecause };
  const when = entry.when?.trim();
  if (when === 'false') return { visibility: 'hidden' };
  const isOffered = entry.canBeReferencedInPrompt || toolSetsOf(entry, manifest).length > 0;
  return {
    visibility: !when || when === 'true' ? 'visible' : 'conditional',
    ...(!isOffered && { notInAgentMode: true }),
  };
}

function faultOf(entry: ToolEntry, manifest: Manifest): string | undefined {
  const { name = '', canBeReferencedInPrompt, toolReferenceName, legacyToolReferenceFullNames } = entry;
  const missing = REQUIRED.filter((field) => !entry[field]);
  if (missing.length > 0) return `it has no ${missing.join(' and no ')}`;
  if (!/^[\w-]+$/.test(name)) return 'its name has more than letters, digits, underscores and hyphens';
  if (canBeReferencedInPrompt && !toolReferenceName) return 'it has canBeReferencedInPrompt and no toolReferenceName';
  if (enables(manifest, PRIVATE_API)) return undefined;
  const [reserved] = /^(?:copilot|vscode)_/.exec(name) ?? [];
  if (reserved) return `a name that starts with ${reserved} needs the API proposal ${PRIVATE_API}`;
  return legacyToolReferenceFullNames
    ? `legacyToolReferenceFullNames needs the API proposal ${PRIVATE_API}`
    : undefined;
}

export function toolSetsOf({ name, toolReferenceName }: ToolEntry, manifest: Manifest): string[] {
  if (!enables(manifest, 'contribLanguageModelToolSets')) return [];
  return manifest.contributes.languageModelToolSets
    .filter((set) => set?.tools.some((member) => member === toolReferenceName || member === name))
    .flatMap((set) => set?.name ?? set?.referenceName ?? []);
}
