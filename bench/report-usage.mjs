// Loaded into a measured process. When that ends, it writes what the process used to file descriptor 3.
import { writeSync } from 'node:fs';
import { stageTimes } from '../dist/pipeline/progress.js';

process.on('exit', () => {
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  const usage = { megabytes: maxRSS / 1024, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 };
  writeSync(3, JSON.stringify({ ...usage, stages: Object.fromEntries(stageTimes) }));
});
