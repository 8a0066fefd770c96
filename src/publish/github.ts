import { InputError } from '../model/input-error.ts';

/** Which GitHub to talk to, and as whom. */
export interface GitHub {
  api: string;
  /** The origin of its web pages and repositories. */
  server: string;
  token?: string;
}

export function githubFrom(env: NodeJS.ProcessEnv): GitHub {
  const api = env.GITHUB_API_URL || 'https://api.github.com';
  if (!/^https?:\/\/[^@]+$/.test(api) || !URL.canParse(api)) {
    throw new InputError('GITHUB_API_URL must be a plain http(s) URL, such as https://HOST/api/v3.');
  }
  return {
    api: api.replace(/\/+$/, ''),
    server: new URL(api).origin.replace('://api.', '://'),
    token: env.GITHUB_TOKEN?.trim() || undefined,
  };
}

/** For text that a server or git wrote, which may quote what it was sent. */
export function withoutToken(text: string, { token }: GitHub): string {
  return token ? text.replaceAll(token, '***') : text;
}
