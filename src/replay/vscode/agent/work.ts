import { createHook } from 'node:async_hooks';

/** Requests that end by themselves. They are counted whoever made them, as most steps of one have no caller's stack. */
const REQUESTS = /^(FSReq|GetAddrInfoReq|ConnectWrap)/;

export interface Work {
  /** Whether a timer, a child process or a file request that began since the watch did is still under way. */
  isBusy(): boolean;
  /** How many timers and child processes have been started. */
  started(): number;
  stop(): void;
}

/**
 * Watches what the code in `folders` sets going. A call that is pending while such work goes on may be waiting for the
 * work rather than for a prompt. A timer beyond `timeLimit` cannot end the call, and is passed over.
 */
export function watchWork(folders: string[], timeLimit: number): Work {
  const pending = new Set<number>();
  let started = 0;
  const hook = createHook({
    init(id, type, _trigger, resource) {
      if (type !== 'Timeout' && type !== 'PROCESSWRAP') return;
      if (((resource as { _idleTimeout?: number })._idleTimeout ?? 0) >= timeLimit) return;
      const { stack = '' } = new Error();
      if (!folders.some((folder) => stack.includes(folder))) return;
      pending.add(id);
      started++;
    },
    destroy: (id) => void pending.delete(id),
  }).enable();
  return {
    isBusy: () => pending.size > 0 || process.getActiveResourcesInfo().some((type) => REQUESTS.test(type)),
    started: () => started,
    stop: () => void hook.disable(),
  };
}
