import type { Checkout } from '../../model/map.ts';

export type Remote = Pick<Checkout, 'github' | 'enterpriseUrl'>;

const REMOTE_URL = /^(?:(\w+):\/\/)?(?:[^@/]+@)?([\w.-]+)(:\d+)?[:/]([\w-]+\/[\w.-]+?)(?:\.git)?\/?$/;
const PUBLIC_HOST = /^(?:www\.|ssh\.)?github\.com$/;
/** Enterprise Cloud's own domain, and the name that a server usually has. `github.com-work` is an alias of ssh's. */
const ENTERPRISE_HOST = /\.ghe\.com$|^github\.(?!com\b)[\w-]+\./;

/** The first of some remotes that is on github.com or on GitHub Enterprise. */
export function githubRemote(urls: string[], env: NodeJS.ProcessEnv): Remote {
  // Nothing in a URL marks any other host as GitHub's, so the variables of `gh` and of Actions are asked.
  const named = [env.GH_HOST, env.GITHUB_SERVER_URL].map((server) =>
    server?.toLowerCase().replace(/^\w+:\/\/|[:/].*/g, ''),
  );
  for (const url of urls) {
    const [, scheme, written = '', port = '', repository] = REMOTE_URL.exec(url) ?? [];
    const host = written.toLowerCase();
    if (!repository) continue;
    if (PUBLIC_HOST.test(host)) return { github: repository };
    if (ENTERPRISE_HOST.test(host) || named.includes(host)) {
      return { enterpriseUrl: `https://${host}${scheme === 'https' ? port : ''}/${repository}` };
    }
  }
  return {};
}
