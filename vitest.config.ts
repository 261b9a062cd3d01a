import { defineConfig } from 'vitest/config';

const INTEGRATION = '**/*.integration.test.ts';
const PACKAGING = 'scripts/packaging/*.integration.test.ts';
const NOT_SOURCE = ['**/node_modules/**', '**/.cache/**'];

export default defineConfig({
  // Tests import the other packages' source, not their builds.
  ssr: { resolve: { conditions: ['surr-source'] } },
  test: {
    testTimeout: 180_000,
    // By default Vitest leaves one core idle, which on two cores doubles the time.
    maxWorkers: '100%',
    setupFiles: ['./scripts/seed-property-tests.ts'],
    projects: [
      { extends: true, test: { name: 'unit', exclude: [...NOT_SOURCE, INTEGRATION] } },
      // These need a browser, Redis or a GPU driver, which .ci/run installs.
      { extends: true, test: { name: 'integration', include: [INTEGRATION], exclude: [...NOT_SOURCE, PACKAGING] } },
      // These share one pack and one install.
      {
        extends: true,
        test: { name: 'packaging', include: [PACKAGING], globalSetup: './scripts/packaging/global-setup.ts' },
      },
    ],
  },
});
