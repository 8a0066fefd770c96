export type Theme = 'light' | 'dark';

const KEY = 'toolflow-theme';

/** A sandboxed preview of an attachment refuses storage. The theme then lasts until the page is closed. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Applies the theme that the reader chose earlier, if any, and gives the one in force. */
export function restoreTheme(): Theme {
  const chosen = withStorage((storage) => storage.getItem(KEY));
  if (chosen !== 'light' && chosen !== 'dark')
    return matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  document.documentElement.dataset.theme = chosen;
  return chosen;
}

export function chooseTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  withStorage((storage) => storage.setItem(KEY, theme));
}
