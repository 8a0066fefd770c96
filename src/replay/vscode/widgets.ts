import type { PromptKind } from '../../model/observation.ts';

/** How one kind of prompt looks in VS Code's window, as CSS selectors. All but `root` are relative to it. */
export interface Widget {
  kind: PromptKind;
  root: string;
  texts: string[];
  choices?: string;
  /** What to click to dismiss it, before the key or the command is tried. */
  close?: string;
  dismiss: { key: 'Escape' } | { command: string };
}

const QUICK_INPUT = '.quick-input-widget:not([style*="display: none"])';
const HAS_LIST = ':has(.quick-input-list:not([style*="display: none"]))';
const quickInput = {
  texts: ['.quick-input-title', '.quick-input-message', '.quick-input-box input'],
  dismiss: { command: 'workbench.action.closeQuickOpen' },
};

/** In the order in which they are dismissed: a dialog blocks the window, and a toast beside a picker seldom holds. */
export const WIDGETS: Widget[] = [
  {
    kind: 'dialog',
    root: '.monaco-dialog-box',
    texts: ['.dialog-message-text', '.dialog-message-detail'],
    choices: '.dialog-buttons .monaco-button',
    dismiss: { key: 'Escape' },
  },
  {
    kind: 'notification',
    // A notification that shows progress asks nothing.
    root: '.notification-toast:not(:has(.monaco-progress-container.active))',
    texts: ['.notification-list-item-message'],
    choices: '.notification-list-item-buttons-container .monaco-button',
    close: '.codicon-notifications-clear',
    dismiss: { command: 'notifications.clearAll' },
  },
  { kind: 'quick-pick', root: QUICK_INPUT + HAS_LIST, choices: '.quick-input-list .label-name', ...quickInput },
  { kind: 'input-box', root: `${QUICK_INPUT}:not(${HAS_LIST})`, ...quickInput },
  {
    kind: 'refactor-preview',
    root: '.bulk-edit-panel[data-state="data"]',
    texts: [],
    choices: '.buttons .monaco-button',
    dismiss: { command: 'refactorPreview.discard' },
  },
  {
    kind: 'webview',
    root: '.editor-group-container:has([id^="webview-editor-element"])',
    texts: ['.tab.active .label-name'],
    dismiss: { command: 'workbench.action.revertAndCloseActiveEditor' },
  },
];
