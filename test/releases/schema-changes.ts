/** What a JSON Schema says of each path into a value: its types, its constants, and whether it must be there. */
function factsOf(root) {
  const facts = new Set<string>();
  function visit(schema, path: string, entered: string[]) {
    if (typeof schema !== 'object' || entered.includes(schema.$ref)) return;
    const within = (part, step: string) => part && visit(part, path + step, entered);
    if (schema.$ref)
      visit((root.$defs ?? root.definitions)[schema.$ref.split('/').at(-1)], path, [...entered, schema.$ref]);
    facts.add(`${path} exists`);
    for (const type of [schema.type ?? []].flat()) facts.add(`${path} is ${type}`);
    for (const value of schema.enum ?? ('const' in schema ? [schema.const] : [])) facts.add(`${path} may be ${value}`);
    for (const key of schema.required ?? []) facts.add(`${path} requires ${key}`);
    for (const [key, part] of Object.entries(schema.properties ?? {})) within(part, `.${key}`);
    for (const part of [...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.allOf ?? [])]) {
      within(part, part.properties?.kind?.const ? `(${part.properties.kind.const})` : '');
    }
    within(schema.items, '[]');
    within(schema.additionalProperties, '.*');
  }
  visit(root, '$', []);
  return facts;
}

const holderOf = (fact: string) => fact.split(' ')[0];
const isRequirement = (fact: string) => fact.split(' ')[1] === 'requires';

export function schemaChanges(before, after) {
  const [old, present] = [factsOf(before), factsOf(after)];
  const lost = [...old].filter((fact) => !present.has(fact));
  const demanded = [...present].filter((fact) => isRequirement(fact) && !old.has(fact));
  return {
    /** These would refuse an old file, or drop a part of it. */
    forOldFiles: [
      ...lost.filter((fact) => !isRequirement(fact)).map((fact) => `no longer: ${fact}`),
      ...demanded.filter((fact) => old.has(`${holderOf(fact)} exists`)).map((fact) => `now: ${fact}`),
    ],
    /** These would let a new file lack what an old reader counts on. */
    forOldReaders: lost.filter(isRequirement).map((fact) => `no longer: ${fact}`),
  };
}
