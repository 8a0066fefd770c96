import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/global-setup.ts',
    unstubEnvs: true,
    // Tests run the compiler, git and a browser. The limits are there to end a hang, not to measure.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
