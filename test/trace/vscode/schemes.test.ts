// A provider is part of a route unless the scheme of the URI rules it out.
import { marksWithAssumptions as marks } from '../support/marks.ts';
import { type RouteCase, routes } from '../support/routes.ts';

const schemes = (title: string, cases: Record<string, RouteCase>) => routes(title, cases, { marks, runs: false });

const provider = (mark = '', scheme = `'vault'`) =>
  `workspace.registerFileSystemProvider(${scheme}, { stat: () => window.showInputBox() } as any); ${mark}`;
const BLOCKS = '//> blocks';

const address = (more = '') => `class Address {
  private constructor(readonly scheme: string, readonly path: string) {}
  static file(path: string) { return new Address('file', path); }
  static parse(text: string) { return new Address(text.split(':')[0], text.split(':')[1]); }
  static from(parts: { scheme: string; path: string }) { return new Address(parts.scheme, parts.path); }
  static joinPath(base: Address, name: string) { return base.with({ path: base.path + '/' + name }); }
  with(change: { path: string }) { return new Address(this.scheme, change.path); }
  ${more}
}`;

schemes('a copy of `Uri`', {
  'keeps the scheme of a file': {
    verdict: 'never-waits',
    top: address(),
    activate: `${provider()}\nconst home = Address.file('/home');`,
    invoke: `await workspace.fs.stat(Address.joinPath(home, 'a').with({ path: '/b' }) as any); //> assumes`,
  },
  "keeps a provider's scheme": {
    verdict: 'waits',
    top: address(),
    activate: provider(BLOCKS),
    invoke: `await workspace.fs.stat(Address.joinPath(Address.parse('vault:/'), 'a') as any); //> assumes`,
  },
  'can have any scheme where it parses the input': {
    verdict: 'can-wait',
    top: address(),
    activate: provider(BLOCKS),
    invoke: 'await workspace.fs.stat(Address.parse(options.input.name) as any);',
  },
  'is no class that only has the same factories': {
    verdict: 'waits',
    top: `class Source {
      constructor(readonly load: () => unknown) {}
      static file(path: string) { return new Source(() => path); }
      static parse(text: string) { return new Source(() => text); }
      static from(load: () => unknown) { return new Source(load); }
      with(load: () => unknown) { return new Source(load); }
    }`,
    invoke: `await Source.from(() => window.showInputBox()).load(); ${BLOCKS}`,
  },
  'makes instances of itself': {
    verdict: 'can-wait',
    top: address(),
    invoke: `if (Address.file('/a') instanceof Address) await window.showInputBox(); ${BLOCKS}`,
  },
  'can refuse a text': {
    verdict: 'can-wait',
    top: address(),
    invoke: `try { Address.parse(options.input.name); } catch { await window.showInputBox(); } ${BLOCKS}`,
  },
  'is none if it has a further method': {
    verdict: 'waits',
    top: address(`confirm() { return window.showInputBox(); } ${BLOCKS}`),
    invoke: `await Address.file('/a').confirm();`,
  },
});

schemes('an object that a document is opened by', {
  'is a URI if it has a scheme': {
    verdict: 'can-wait',
    top: `class Link { scheme = 'vault'; path = '/a'; }`,
    activate: provider(BLOCKS),
    invoke: 'await workspace.openTextDocument(new Link() as any);',
  },
  'describes a new document otherwise': {
    verdict: 'never-waits',
    activate: provider(),
    invoke: `await workspace.openTextDocument({ content: 'a' });`,
  },
});

/** The injector fills in the second argument, so the tracer knows only its type. */
const injected = (type: string, mark = '') => ({
  top: `interface Context extends vscode.ExtensionContext {}
    declare const injector: { createInstance(type: unknown): Notes };
    class Notes {
      constructor(private readonly context: ${type}) {}
      look() { return workspace.fs.stat(vscode.Uri.joinPath(this.context.globalStorageUri, 'a')); } ${mark}
    }`,
  invoke: 'await injector.createInstance(Notes).look(); //> assumes',
});

schemes("the extension's storage", {
  'is not served by its providers': {
    verdict: 'never-waits',
    activate: provider('', 'String(Date.now())'),
    invoke: 'await workspace.fs.stat(vscode.Uri.from(context.globalStorageUri));',
  },
  'need not be a file': {
    verdict: 'can-wait',
    invoke: `if (context.globalStorageUri.scheme !== 'file') await window.showInputBox(); ${BLOCKS}`,
  },
  'is known by the type of an injected context': {
    verdict: 'never-waits',
    activate: provider(),
    ...injected('Context', '//> assumes'),
  },
  'is not known by the name of the property': {
    verdict: 'can-wait',
    activate: provider(BLOCKS),
    ...injected('{ globalStorageUri: vscode.Uri }'),
  },
});

const eitherScheme = (other: string) =>
  `await workspace.fs.stat(vscode.Uri.parse('${other}:/a').with({ scheme: options.input.flag ? 'file' : undefined }));`;

schemes('a scheme that is changed on some paths', {
  'from one that no provider has': { verdict: 'never-waits', activate: provider(), invoke: eitherScheme('git') },
  "from a provider's": { verdict: 'can-wait', activate: provider(BLOCKS), invoke: eitherScheme('vault') },
});
