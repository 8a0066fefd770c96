const PLAINEST = {
  await: 'plain',
  'test-result': 'plain',
  drop: 'void',
  call: 'function',
  select: 'conditional',
  prompt: 'inputBox',
};

/** Simpler nodes that can stand where this one does. */
function standIns(node) {
  const plainer =
    PLAINEST[node.kind] && PLAINEST[node.kind] !== node.idiom ? [{ ...node, idiom: PLAINEST[node.kind] }] : [];
  switch (node.kind) {
    case 'carried':
    case 'not':
    case 'logic':
    case 'varying':
      return [{ kind: 'fixed', idiom: 'true' }, { kind: 'fixed', idiom: 'false' }, node.value, node.other].filter(
        Boolean,
      );
    case 'combine':
      return [node.work, node.other];
    case 'call':
    case 'select':
      return [{ kind: 'prompt', idiom: 'inputBox' }, ...plainer];
    case 'test-result':
      return [{ kind: 'await', idiom: node.idiom, work: node.work }, ...plainer];
    default:
      return plainer;
  }
}

/** Every copy of a program, a list of steps or a node, with one thing made simpler. */
function* simpler(part) {
  if (Array.isArray(part)) {
    for (const [index, step] of part.entries()) {
      for (const inner of [[], step.body, step.otherwise, step.work?.body, step.work?.otherwise]) {
        if (inner) yield part.toSpliced(index, 1, ...inner);
      }
    }
    for (const [index, step] of part.entries()) for (const one of simpler(step)) yield part.with(index, one);
  } else if (typeof part === 'object') {
    yield* standIns(part);
    for (const key of Object.keys(part)) for (const one of simpler(part[key])) yield { ...part, [key]: one };
  }
}

/** fast-check's own shrinking cannot lift a body out of the call around it, which is the step that helps most. */
export async function shrink<Part>(program: Part, stillFails: (program: Part) => Promise<boolean>): Promise<Part> {
  for (const candidate of simpler(program)) {
    if (await stillFails(candidate)) return shrink(candidate, stillFails);
  }
  return program;
}
