export * from 'vscode-jsonrpc';
