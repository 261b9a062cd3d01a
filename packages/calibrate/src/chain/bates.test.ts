import { readChains } from '@surr/market';
import { createEngine } from '@surr/pricing';
import { expect, test } from 'vitest';
import { calibrateChain } from '../index.ts';

const dataDirectory = process.env.SURR_TEST_DATA;

test
  .skipIf(!dataDirectory)
  .each([
    'cboe-quotedata/spx-2024-01-07-new-layout.csv.gz',
    'cboe-quotedata/spx-2020-03-22-mid-layout-crash.dat.gz',
    'yahoo/spx-2026-01-30.csv.gz',
  ])('Bates fits %s at least 10%% better than Heston', async (file) => {
  const { value: snapshot } = await readChains(`${dataDirectory}/market/${file}`).next();
  const [heston, bates] = await Promise.all(
    ['heston', 'bates'].map((model) => calibrateChain(snapshot, { engine: createEngine(model) })),
  );
  expect(['converged', 'onBound']).toContain(bates.stopReason);
  expect(bates.rmseBp).toBeLessThan(0.9 * heston.rmseBp);
});
