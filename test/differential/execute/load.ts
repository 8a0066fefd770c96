import { posix } from 'node:path';
import { transform } from 'esbuild';
import type { SampleExtension } from '../../support/sample.ts';

const TIMERS = ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'setImmediate'];
const tsconfigRaw = { compilerOptions: { experimentalDecorators: true, useDefineForClassFields: false } };

/** Compiles an extension once. Each call of the result loads it afresh, and gives its entry's exports. */
export async function compile({ files }: SampleExtension) {
  const modules = new Map();
  for (const [path, source] of Object.entries(files)) {
    const { code } = await transform(source, {
      loader: 'ts',
      format: 'cjs',
      target: 'node20',
      supported: { 'dynamic-import': false },
      tsconfigRaw,
    });
    modules.set(path.replace(/\.ts$/, ''), new Function('module', 'require', ...TIMERS, code));
  }
  return (vscode: object, clock) => {
    const loaded = new Map<string, { exports }>([['vscode', { exports: vscode }]]);
    const load = (path: string) => {
      if (path.startsWith('node:')) return process.getBuiltinModule(path);
      if (modules.has(`${path}/index`)) return load(`${path}/index`);
      if (!loaded.has(path)) {
        const module = { exports: {} };
        loaded.set(path, module);
        const require = (name) => load(name.startsWith('.') ? posix.join(posix.dirname(path), name) : name);
        modules.get(path)(module, require, ...TIMERS.map((name) => clock[name]));
      }
      return loaded.get(path)?.exports;
    };
    return load('src/extension');
  };
}
