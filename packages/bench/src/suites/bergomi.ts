import { readFileSync } from 'node:fs';
import {
  type BergomiParams,
  bergomi2fVols,
  bergomiVols,
  getModel,
  getModelVols,
  roughBergomiVols,
} from '@surr/pricing';
import { type BenchmarkRow, measureTime, runPeer, type Suite } from '../suite.ts';

interface ReferenceSmile {
  params: BergomiParams;
  expiry: number;
  moneyness: number[];
  vols: number[];
}

const readReferenceTable = (name: string): ReferenceSmile[] =>
  JSON.parse(readFileSync(new URL(`../../../../reference/${name}.json`, import.meta.url), 'utf8'));
const computeRms = (values: number[]): number => Math.hypot(...values) / Math.sqrt(values.length);
const SIMULATED_MODEL = { ...getModel('bergomi'), createFactorDiffusion: undefined };
const SEEDS = Array.from({ length: 10 }, (_, seed) => seed);

/** The engine's errors against a table, and those errors over their standard errors, for ten seeds. */
async function measureAccuracy(smiles: ReferenceSmile[], tolerance: number): Promise<BenchmarkRow> {
  const errors: number[] = [];
  const stdErrors: number[] = [];
  const start = performance.now();
  for (const seed of SEEDS) {
    for (const smile of smiles) {
      const result = await getModelVols(SIMULATED_MODEL, smile.params, smile, { tolerance, seed });
      errors.push(...smile.vols.map((vol, i) => result.vols[i] - vol));
      stdErrors.push(...result.stdErrors);
    }
  }
  return {
    name: `Bergomi table of ${smiles.length} smiles at ${1e4 * tolerance} bp`,
    seconds: (performance.now() - start) / 1e3 / SEEDS.length,
    note: `over 10 seeds: RMS error ${(1e4 * computeRms(errors)).toFixed(2)} bp, RMS standard error ${(1e4 * computeRms(stdErrors)).toFixed(2)} bp`,
  };
}

export const runSuite: Suite = async () => {
  const smiles = readReferenceTable('bergomi-benchmark');
  const contracts = {
    expiry: smiles.flatMap(({ expiry, moneyness }) => moneyness.map(() => expiry)),
    moneyness: smiles.flatMap(({ moneyness }) => moneyness),
  };
  const referenceVols = smiles.flatMap(({ vols }) => vols);
  const { params } = smiles[0];

  // The work depends on the seed, so one timed run covers all ten.
  const firstTiming = await measureTime(0, () => getModelVols(SIMULATED_MODEL, params, contracts));
  const allSeedsTiming = await measureTime(3, async () => {
    const errors: number[] = [];
    for (const seed of SEEDS)
      errors.push(
        ...(await getModelVols(SIMULATED_MODEL, params, contracts, { seed })).vols.map(
          (vol, i) => vol - referenceVols[i],
        ),
      );
    return errors;
  });
  const solved = await measureTime(5, () => bergomiVols(params, contracts));
  const peer = { name: 'Numba', seconds: runPeer('bergomi').cost };
  const rows: BenchmarkRow[] = [
    {
      name: 'Bergomi surface by the PDE',
      seconds: solved.seconds,
      firstSeconds: solved.firstSeconds,
      peer,
      note: `RMS error ${(1e4 * computeRms(referenceVols.map((vol, i) => solved.result.vols[i] - vol))).toFixed(2)} bp`,
    },
    {
      name: 'Bergomi surface to 1 bp',
      seconds: allSeedsTiming.seconds / SEEDS.length,
      firstSeconds: firstTiming.firstSeconds,
      peer,
      target: 200,
      note: `RMS error ${(1e4 * computeRms(allSeedsTiming.result)).toFixed(2)} bp over 10 seeds, bias included`,
    },
  ];
  for (const tolerance of [5e-4, 1e-4, 0.5e-4])
    rows.push(await measureAccuracy(readReferenceTable('bergomi'), tolerance));

  const { forwardVariance } = params;
  const twoFactors = { omega: 6, theta: 0.2, kappa1: 8, kappa2: 0.4, rho12: 0.3, rho1: -0.75, rho2: -0.6 };
  for (const [name, run] of [
    ['Two-factor', () => bergomi2fVols({ ...twoFactors, forwardVariance }, contracts)],
    ['Rough', () => roughBergomiVols({ eta: 1.9, hurst: 0.1, rho: -0.8, forwardVariance }, contracts)],
  ] as const) {
    const { seconds, result } = await measureTime(2, run);
    rows.push({
      name: `${name} Bergomi surface to 1 bp`,
      seconds,
      note: `estimated error ${(1e4 * result.error).toFixed(2)} bp`,
    });
  }
  return rows;
};
