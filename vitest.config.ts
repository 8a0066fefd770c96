import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    unstubEnvs: true,
    // The default leaves one core free, which on two cores means one file at a time.
    maxWorkers: '100%',
    // Tests run the compiler, git and a browser. The limits are there to end a hang, not to measure.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
