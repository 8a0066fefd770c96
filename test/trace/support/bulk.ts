// Code in bulk, for fixtures that have to get past some limit.

export const lines = (count: number, line: (index: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, index) => line(index)).join(separator);

export const nested = (depth: number, wrap: (inner: string) => string, core: string): string =>
  depth === 0 ? core : wrap(nested(depth - 1, wrap, core));

/** Statements that only cost steps. */
export const busywork = (count: number) =>
  lines(count, (i) => `if (Math.random() > 0.5) console.log(String(${i}) + ${i});`, ' ');

/** The functions `pass0` to `passN`, each of which hands its parameter `given` to the next. */
export const relay = (count: number, last: string, type = 'any') =>
  `${lines(count, (i) => `function pass${i}(given: ${type}) { pass${i + 1}(given); }`)}
  function pass${count}(given: ${type}) { ${last} }`;

export const inCommand = (body: string) => `commands.registerCommand('sample.open', () => { ${body} });`;

export const inTool = (name: string, body: string) =>
  `lm.registerTool('${name}', { async invoke() { ${body} return undefined; } });`;

export const besideTool = (body: string) => ({ tools: ['yet_another'], activate: inTool('yet_another', body) });
