import type { Flows } from '../model/flow.ts';
import { compareText, groupBy, remembered, uniqueBy } from './collections.ts';
import { featureCall, type Site, sitesOf } from './sites.ts';

/** The first of several equals keeps the plain name, so that adding a later one changes no id. */
export const numbered = (name: string, index: number): string => (index === 0 ? name : `${name}~${index + 1}`);

function stem(site: Site): string {
  const { flow, step } = featureCall(site);
  const what = site.step.kind === 'effect' ? `${site.step.effect}:${site.step.target}` : '';
  return `${flow.extension}/${step.at.file}#${flow.symbol}/${what}`;
}

/** Lines are padded so that text order is source order. */
const position = (site: Site): string =>
  site.chain
    .slice(site.chain.indexOf(featureCall(site)))
    .map(({ step: { at } }) => `${at.file} ${String(at.line).padStart(9, '0')}`)
    .join(' ');

/** The id of each effect, by the key of its site. Equals are counted over all flows, so that routes agree. */
export const effectIds = remembered((flows: Flows): Map<string, string> => {
  const sites = Object.values(flows)
    .flatMap((flow) => sitesOf(flows, flow))
    .filter(({ step }) => step.kind === 'effect');
  const equals = groupBy(
    uniqueBy(sites, ({ key }) => key),
    stem,
  );
  return new Map(
    equals.flatMap((group) =>
      group
        .sort((a, b) => compareText(position(a), position(b)))
        .map((site, index) => [site.key, numbered(stem(site), index)]),
    ),
  );
});
