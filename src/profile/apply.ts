export { chooseProfile } from './choose.ts';
export type { LoadedProfile } from './load.ts';
export { narrate } from './narrate.ts';
export { narrateDerived } from './narrate-derived.ts';
export { type Plan, planTrace } from './plan.ts';
