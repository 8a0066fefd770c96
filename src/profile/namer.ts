import { kebabCase } from 'change-case';

/** Gives names that a profile's schema accepts, each once. */
export function namer(taken: string[]): (text: string) => string {
  const used = new Set(taken);
  return (text) => {
    const stem = kebabCase(text.replace(/[^A-Za-z0-9]+/g, ' ')).replace(/^(?![a-z])/, 'x');
    let name = stem;
    for (let number = 2; used.has(name); number++) name = `${stem}-${number}`;
    used.add(name);
    return name;
  };
}
