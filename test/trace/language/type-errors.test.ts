import { asking } from '../support/asking.ts';

asking('a `catch` is reached by a TypeError', {
  'of a read from what is certainly missing': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `try { const o: any = {}; console.log(o.a.b); } catch { await ask(); }`,
  },
  'of a method of what is certainly missing': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `try { const o: any = {}; o.a.trim(); } catch { await ask(); }`,
  },
  'of taking null apart': {
    verdict: 'can-wait',
    really: 'waits',
    invoke: `try { const { a } = null as any; } catch { await ask(); }`,
  },
  'of taking apart an input that was left out': {
    verdict: 'can-wait',
    invoke: `try { const { a } = options.input.items; } catch { await ask(); }`,
  },
  'of a loop over an input that was left out': {
    verdict: 'can-wait',
    invoke: `try { for (const a of options.input.items) console.log(a); } catch { await ask(); }`,
  },
  'of a read from untyped state that may be unset': {
    verdict: 'can-wait',
    really: 'waits',
    top: `let session: any;`,
    activate: `commands.registerCommand('sample.change', () => { session = { user: 'a' }; });`,
    invoke: `try { console.log(session.user); } catch { await ask(); }`,
  },
  'of a key that a table lacks': {
    verdict: 'can-wait',
    top: `const h: Record<string, () => number> = { a: () => 1 };`,
    invoke: `try { h[String(options.input.name)](); } catch { await ask(); }`,
  },
  'of a read from an unknown value with no type': {
    verdict: 'can-wait',
    runs: false,
    invoke: `try { const editor: any = window.activeTextEditor; console.log(editor.document); } catch { await ask(); }`,
  },
  'of a read from a part of parsed data': {
    verdict: 'can-wait',
    runs: false,
    invoke: `const data = JSON.parse('{}'); try { console.log((data ?? {}).user.id); } catch { await ask(); }`,
  },
  'but not of an unknown value that has been tested': {
    verdict: 'never-waits',
    invoke: `try { const editor: any = window.activeTextEditor; if (editor) console.log(editor.document); } catch { await ask(); }`,
  },
  'nor of one whose type says that it is there': {
    verdict: 'never-waits',
    runs: false,
    invoke: `try { console.log(window.state.focused); } catch { await ask(); }`,
  },
  'nor of an optional read': {
    verdict: 'never-waits',
    invoke: `try { const o: any = {}; console.log(o.a?.b); } catch { await ask(); }`,
  },
  'nor of a guarded one': {
    verdict: 'never-waits',
    top: `let s: any;`,
    activate: `commands.registerCommand('sample.change', () => { s = { a: 1 }; });`,
    invoke: `try { if (s) console.log(s.a); } catch { await ask(); }`,
  },
});

asking(
  'a `catch` is reached by a read from an unknown value',
  {
    'in a helper': {
      verdict: 'can-wait',
      top: 'const documentOf = (editor: any) => editor.document;',
      invoke: 'try { console.log(documentOf(window.activeTextEditor)); } catch { await ask(); }',
    },
    'in a helper of that': {
      verdict: 'can-wait',
      top: 'const documentOf = (editor: any) => editor.document; const active = () => documentOf(window.activeTextEditor);',
      invoke: 'try { console.log(active()); } catch { await ask(); }',
    },
    'in an async helper, if it is a reaction': {
      verdict: 'can-wait',
      top: 'const documentOf = async (editor: any) => editor.document;',
      invoke: 'await documentOf(window.activeTextEditor).catch(() => ask());',
    },
    'by a pattern': {
      verdict: 'can-wait',
      invoke:
        'try { const { document } = window.activeTextEditor as any; console.log(document); } catch { await ask(); }',
    },
    'but not in a listener': {
      verdict: 'waits',
      ask: '',
      top: `function submit() {
        const panel = window.createWebviewPanel('form', 'Form', 1); //> blocks
        return new Promise((resolve) => panel.webview.onDidReceiveMessage((message) => resolve(message.type)));
      }`,
      invoke: 'try { await submit(); } catch { await ask(); }',
    },
    'nor where the helper has a type for it': {
      verdict: 'never-waits',
      top: 'const isFocused = (state: vscode.WindowState) => state.focused;',
      invoke: 'try { console.log(isFocused(window.state)); } catch { await ask(); }',
    },
  },
  { runs: false },
);
