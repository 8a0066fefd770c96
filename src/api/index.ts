// The package's whole public interface. Whatever is exported here has to keep working in later releases.
export { diffMarkdown as diff } from '../compare/diff/markdown.ts';
export type { Finding } from '../model/finding.ts';
export type { Flow, Step } from '../model/flow.ts';
export { InputError } from '../model/input-error.ts';
export { loadMap } from '../model/load.ts';
export type { Location } from '../model/location.ts';
export type { State, ToolMap } from '../model/map.ts';
export type { Effect, Route, Verdict } from '../model/route.ts';
export type { Tool } from '../model/tool.ts';
export { analyseInThread as map, type MapOptions } from '../pipeline/analyse-in-thread.ts';
export { type RenderOptions, renderMap as render } from '../pipeline/render-map.ts';
