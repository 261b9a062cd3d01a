// The whole `surr calibrate` command, for every model on every chain with both selections of expiries.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { ChainReport } from '@surr/calibrate';
import { hasVolEngine, listModels } from '@surr/pricing';
import { type BenchmarkRow, runPeer, type Suite } from '../suite.ts';

const resolveRepositoryPath = (path: string): string => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

const MODELS = listModels()
  .filter(hasVolEngine)
  .map(({ name }) => name);
/** The limits are in QuantLib's Heston fits. */
const SELECTIONS = [
  { name: 'six expiries', args: [], limit: 6 },
  { name: 'all expiries', args: ['--expiries', 'all'], limit: 15 },
];
/** Under `market` in `SURR_TEST_DATA`, with the arguments that select one snapshot. */
const REAL_CHAINS = {
  'SPX 2008-10-10': ['panel-spx-2007-2014-iv/spx-2008-converted.csv.gz', '--underlying', 'SPX', '--at', '2008-10-10'],
  'SPX 2011-01-24': ['cboe-quotedata/spx-2011-01-24-old-layout.csv'],
  'SPX 2019-05-13': ['cboe-quotedata/spx-2019-05-13-mid-layout.dat.gz'],
  'SPX 2020-03-20': ['cboe-quotedata/spx-2020-03-22-mid-layout-crash.dat.gz'],
  'SPX 2024-01-05': ['cboe-quotedata/spx-2024-01-07-new-layout.csv.gz'],
  'SPX 2026-01-30': ['yahoo/spx-2026-01-30.csv.gz'],
  'RUT 2023-09-21': ['cboe-json/rut-2023-09-21.json.gz'],
  'AAPL 2016-01-04': ['optionsdx/aapl-2016-01-stripped.csv.gz', '--underlying', 'AAPL', '--at', '2016-01-04'],
  'BTC 2026-01-23': ['deribit/btc-2026-01-23-hourly-iv-only.csv.gz', '--at', '2026-01-23'],
};

function listChains(): [name: string, args: string[]][] {
  const directory = process.env.SURR_TEST_DATA;
  const realChains = Object.entries(directory ? REAL_CHAINS : {}).map(([name, [path, ...args]]): [string, string[]] => [
    name,
    [`${directory}/market/${path}`, ...args],
  ]);
  return [
    ['the synthetic chain', [resolveRepositoryPath('examples/data/synthetic-chain.csv')]],
    ['a steep smile', [resolveRepositoryPath('packages/calibrate/fixtures/slow-steep-smile.csv')]],
    ...realChains,
  ];
}

function timeCommand(args: readonly string[]): Pick<BenchmarkRow, 'seconds' | 'note'> {
  const startTime = performance.now();
  const output = execFileSync(
    process.execPath,
    [resolveRepositoryPath('packages/cli/bin/surr.js'), 'calibrate', ...args, '--json'],
    {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe'],
      maxBuffer: Infinity,
    },
  );
  const seconds = (performance.now() - startTime) / 1e3;
  const { quotes, rmseBp, budget, tolerance, stopReason }: ChainReport<unknown> = JSON.parse(output);
  const noise =
    budget.engineNoiseBp > 0 ? `, noise ${budget.engineNoiseBp.toFixed(1)} of ${(1e4 * tolerance).toFixed(1)} bp` : '';
  return { seconds, note: `${quotes} quotes; RMSE ${rmseBp.toFixed(2)} bp${noise}; ${stopReason}` };
}

export const runSuite: Suite = async () => {
  const chains = listChains();
  // Fills Node's compile cache, as a user's first command does.
  timeCommand(chains[0][1]);
  const unitSeconds = runPeer('quantlib').hestonFitMs / 1e3;
  const rowsBySelection = SELECTIONS.map(({ name, args, limit }) =>
    chains.flatMap(([chain, chainArgs]) =>
      MODELS.map(
        (model): BenchmarkRow => ({
          name: `${model}, ${chain}, ${name}`,
          ...timeCommand([...chainArgs, '--model', model, ...args]),
          peer: { name: `${limit} QuantLib fits`, seconds: limit * unitSeconds },
          target: 1,
        }),
      ),
    ),
  );
  const extremes = rowsBySelection.flatMap((rows) => {
    const sorted = rows.toSorted((a, b) => a.seconds - b.seconds);
    return [
      { ...sorted[0], name: `Best of ${rows.length}: ${sorted[0].name}` },
      { ...sorted[rows.length - 1], name: `Worst of ${rows.length}: ${sorted[rows.length - 1].name}` },
    ];
  });
  return [...rowsBySelection.flat(), ...extremes];
};
