import { routes } from '../support/routes.ts';

const top = `import assert from 'node:assert';\nimport { fileURLToPath } from 'node:url';`;
const caught = (code: string) => ({
  verdict: 'can-wait' as const,
  top,
  invoke: `
    try { ${code}; } catch {
      await window.showInputBox(); //> blocks
    }`,
});

routes('a `catch` is reached by what the language and Node throw', {
  URL: caught(`new URL(options.input.flag ? 'https://example.com' : String(options.input.name))`),
  RegExp: caught(`new RegExp(options.input.flag ? '(' : 'a')`),
  decodeURIComponent: caught(`decodeURIComponent(options.input.flag ? '%' : 'a')`),
  BigInt: caught(`BigInt(options.input.name ?? 1)`),
  assert: caught(`assert(options.input.flag)`),
  'a function of Node': caught(`fileURLToPath(options.input.flag ? 'file:///a' : 'a')`),
  'a method of a built-in object': caught(`new Date(options.input.name ?? 0).toISOString()`),
  'a read from an input that was left out': caught(`options.input.items.length`),
  'a method of a value that is only asserted to be there': caught(
    `['a'].find((one) => one === options.input.name)!.trim()`,
  ),
  'in a helper that answers whether it threw': {
    verdict: 'can-wait',
    top: `
      const parse = (text: string) => new URL(text);
      function isUrl(text: string) { try { parse(text); return true; } catch { return false; } }`,
    invoke: `if (!isUrl(options.input.flag ? 'https://example.com' : 'a')) await window.showInputBox(); //> blocks`,
  },
  'through a promise': {
    verdict: 'can-wait',
    top: `const parse = async (text: string) => new URL(text);`,
    invoke: `await parse(options.input.flag ? 'https://example.com' : 'a').catch(() => window.showInputBox()); //> blocks`,
  },
  'but not by what cannot throw': {
    verdict: 'never-waits',
    invoke: `
      try { Math.max(1, Number(options.input.name?.trim()), Date.now()); } catch { await window.showInputBox(); }`,
  },
});
