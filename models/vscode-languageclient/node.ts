export * from 'vscode-languageclient';
