import { count } from '../diagram/words.ts';
import { findSwitches, type Trace } from '../profile/starter/switches.ts';
import { writeStarter } from '../profile/starter/write.ts';
import { readSources } from '../source/read-sources.ts';
import { traceTools } from '../trace/trace-tools.ts';
import { type Log, stage } from './progress.ts';

/** The text of a starter profile for some checkouts. */
export async function buildStarter(checkouts: string[], { log }: { log?: Log } = {}): Promise<string> {
  const { extensions, close } = await readSources(checkouts, log);
  try {
    log?.(`Looking for what the tools of ${extensions.map(({ info }) => info.id).join(', ')} branch on`);
    const trace: Trace = (request) => traceTools(extensions, request);
    const switches = await stage('trace', () => findSwitches(extensions, trace));
    const [settings, checks] = ['setting', 'extension'].map((kind) => switches.filter((each) => each.kind === kind));
    log?.(`Found ${count(settings?.length ?? 0, 'setting')} and ${count(checks?.length ?? 0, 'extension check')}`);
    return writeStarter(extensions, switches, trace);
  } finally {
    close();
  }
}
