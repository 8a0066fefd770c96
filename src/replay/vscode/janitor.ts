// A process of its own, so that a sandbox is swept even when toolflow is killed: its input closes however toolflow ends.
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import pidtree from 'pidtree';

const [root = ''] = process.argv.slice(2);
const watched = new Set<number>();
for await (const line of createInterface({ input: process.stdin })) {
  const [order, pid] = line.split(' ');
  if (order === 'watch') watched.add(Number(pid));
  else watched.delete(Number(pid));
}
const leaders = [...watched];

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has ended already.
  }
}

// Stopped processes start no others while the trees are read.
for (const leader of leaders) signal(-leader, 'SIGSTOP');
// A terminal or a detached child leaves its parent's process group, and is found only through the tree.
const trees = await Promise.all(leaders.map((leader) => pidtree(leader).catch(() => [])));
for (const pid of [...leaders, ...trees.flat()]) {
  signal(-pid, 'SIGKILL');
  signal(pid, 'SIGKILL');
}
rmSync(root, { recursive: true, force: true, maxRetries: 10 });
