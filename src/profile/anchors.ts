import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '../model/map.ts';
import type { ExtensionSource } from '../source/extension-source.ts';
import type { LoadedProfile } from './load.ts';
import { PointerResolver, type Resolution } from './pointers/resolver.ts';
import type { Path } from './yaml-file.ts';

/** Ties what a profile names to the analysed code, and keeps a list of all that is gone. */
export class Anchors {
  private readonly resolver: PointerResolver;
  private readonly resolutions = new Map<string, Resolution>();
  /** For each note of what is gone, its text or its path in the profile. */
  private readonly gone = new Map<string, string | Path>();

  constructor(
    private readonly profile: LoadedProfile,
    private readonly extensions: ExtensionSource[],
  ) {
    this.resolver = new PointerResolver(extensions);
  }

  /** Its `failure` is the note for the text that rests on the pointer. */
  pointer(text: string): Resolution {
    let resolution = this.resolutions.get(text);
    if (!resolution) {
      const { targets, failure } = this.resolver.resolve(text);
      resolution = { targets, failure: failure && this.lose(text, `\`${text}\` does not resolve: ${failure}`) };
      this.resolutions.set(text, resolution);
    }
    return resolution;
  }

  missingClass(name: string): string[] {
    return this.resolver.hasClass(name) ? [] : [this.lose(name, `there is no class \`${name}\``)];
  }

  missingTool(name: string): string[] {
    return this.tool(name) ? [] : [this.lose(name, `there is no tool \`${name}\``)];
  }

  missingInputs(toolName: string, input: object): string[] {
    const tool = this.tool(toolName);
    return Object.keys(input)
      .filter((name) => tool && !tool.inputs.some((declared) => declared.name === name))
      .map((name) => this.lose(name, `\`${toolName}\` has no input \`${name}\``));
  }

  /** Only a section that a mapped extension contributes can be checked: others belong to VS Code or to strangers. */
  missingSettings(settings: object): string[] {
    const contributed = this.extensions.flatMap(({ settingDefaults }) => [...settingDefaults.keys()]);
    const sections = new Set(contributed.map(sectionOf));
    return Object.keys(settings)
      .filter((key) => sections.has(sectionOf(key)) && !contributed.includes(key))
      .map((key) => this.lose(key, `no extension contributes the setting \`${key}\``));
  }

  /** Those of some settings that differ from what the extensions declare. */
  awayFromDefaults(settings: Record<string, unknown>): Record<string, unknown> {
    const defaultOf = (key: string): unknown =>
      this.extensions.find(({ settingDefaults }) => settingDefaults.has(key))?.settingDefaults.get(key);
    return Object.fromEntries(
      Object.entries(settings).filter(([key, value]) => value !== null && !isDeepStrictEqual(value, defaultOf(key))),
    );
  }

  /** Records that something is gone, and gives the note back. */
  lose(where: string | Path, note: string): string {
    this.gone.set(note, where);
    return note;
  }

  problems(): Problem[] {
    const absent = Object.values(this.profile.content.extensions)
      .map(({ id }) => id)
      .filter((id) => !this.extensions.some(({ info }) => info.id === id));
    if (absent.length > 0 && this.gone.size > 0) {
      // Most of what is gone is then in the missing checkout, and a line for each would bury the cause.
      const message =
        `The profile also describes ${absent.join(' and ')}. Add its checkout: without it, ` +
        `${this.gone.size} of the profile's references do not resolve, and the text that rests on them is marked.`;
      return [{ kind: 'stale', message }];
    }
    return [...this.gone].map(([note, where]) => ({ kind: 'stale', message: `${this.placeOf(where)}: ${note}.` }));
  }

  private tool(name: string): ExtensionSource['tools'][number] | undefined {
    return this.extensions.flatMap(({ tools }) => tools).find((tool) => tool.name === name);
  }

  private placeOf(where: string | Path): string {
    for (const file of this.profile.files) {
      const position = typeof where === 'string' ? file.find(where) : file.has(where) && file.locate(where);
      if (position) return `${file.name}:${position}`;
    }
    return this.profile.name;
  }
}

const sectionOf = (key: string): string | undefined => key.split('.')[0];
