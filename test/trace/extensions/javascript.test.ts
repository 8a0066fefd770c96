import { registrations } from '../support/registrations.ts';

registrations('in plain JavaScript', {
  'CommonJS classes': {
    suffix: 'js',
    entry: `
      const vscode = require('vscode');
      const { AsksTool } = require('./asks');
      const QuietTool = require('./quiet.js').QuietTool;
      function activate() {
        vscode.lm.registerTool('asks', new AsksTool());
        vscode.lm.registerTool('quiet', new QuietTool());
      }
      module.exports = { activate, deactivate() {} };`,
    tool: `
      const vscode = require('vscode');
      class CLASS { async invoke() { WORK } }
      module.exports = { CLASS };`,
  },
  'CommonJS modules that are one function each': {
    suffix: 'cjs',
    entry: `
      const { lm } = require('vscode');
      exports.activate = function () {
        [require('./asks.cjs'), require('./quiet.cjs')].forEach(function (run) {
          lm.registerTool(run.toolName, { invoke: run });
        });
      };`,
    tool: `
      const vscode = require('vscode');
      module.exports = async function () { WORK };
      module.exports.toolName = 'NAME';`,
  },
  'modules that are handed the API': {
    suffix: 'js',
    entry: `
      module.exports.activate = () => {
        require('./asks')(require('vscode'));
        require('./quiet')(require('vscode'));
      };`,
    tool: `module.exports = (vscode) => vscode.lm.registerTool('NAME', { async invoke() { WORK } });`,
  },
  'constructor functions': {
    suffix: 'js',
    entry: `
      var vscode = require('vscode');
      exports.activate = function () {
        var tools = [new (require('./asks'))(), new (require('./quiet'))()];
        for (var i = 0; i < tools.length; i++) vscode.lm.registerTool(tools[i].name, tools[i]);
      };`,
    tool: `
      var vscode = require('vscode');
      function CLASS() { this.name = 'NAME'; }
      CLASS.prototype.invoke = async function () { WORK };
      module.exports = CLASS;`,
  },
  'the output of a compiler': {
    suffix: 'js',
    entry: `
      var __importDefault = (this && this.__importDefault) || function (mod) { return mod && mod.__esModule ? mod : { default: mod }; };
      Object.defineProperty(exports, '__esModule', { value: true });
      exports.activate = void 0;
      const vscode_1 = require('vscode');
      const asks_1 = __importDefault(require('./asks'));
      const quiet_1 = __importDefault(require('./quiet'));
      function activate() {
        (0, vscode_1.lm.registerTool)('asks', new asks_1.default());
        vscode_1.lm.registerTool('quiet', new quiet_1.default());
      }
      exports.activate = activate;`,
    tool: `
      Object.defineProperty(exports, '__esModule', { value: true });
      const vscode = require('vscode');
      class CLASS { async invoke() { WORK } }
      exports.default = CLASS;`,
  },
  'ES modules': {
    suffix: 'mjs',
    entry: `
      import vscode from 'vscode';
      import asks from './asks.mjs';
      import quiet from './quiet.mjs';
      export function activate() {
        for (const tool of [asks, quiet]) vscode.lm.registerTool(tool.name, tool);
      }`,
    tool: `
      import { createRequire } from 'node:module';
      const vscode = createRequire(import.meta.url)('vscode');
      export default { name: 'NAME', async invoke() { WORK } };`,
  },
});
