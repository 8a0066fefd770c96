// What the command needs, in one module that it loads only when it runs.
export { readBuilds } from './builds.ts';
export { planTrials } from './plan.ts';
export { replayMap } from './replay-map.ts';
export { openDestination } from './save.ts';
export { findPrograms } from './vscode/programs.ts';
