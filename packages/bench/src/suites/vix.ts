import { calibrateJoint } from '@surr/calibrate';
import { readChains, type Snapshot } from '@surr/market';
import { type ModelName, priceVixOptions } from '@surr/pricing';
import { type BenchmarkRow, measureTime, runPeer, type Suite } from '../suite.ts';

const HESTON = { v0: 0.04, kappa: 3, theta: 0.05, sigma: 0.9, rho: -0.7 };
const forwardVariance = 0.04;
const PARAMS: Partial<Record<ModelName, object>> = {
  heston: HESTON,
  bates: { ...HESTON, jumpIntensity: 0.2, jumpMean: -0.2, jumpStdDev: 0.1 },
  bergomi: { omega: 4, kappa: 4, rho: -0.7, forwardVariance },
  bergomi2f: { omega: 3.5, theta: 0.25, kappa1: 5, kappa2: 0.3, rho12: 0, rho1: -0.75, rho2: -0.5, forwardVariance },
  'rough-bergomi': { eta: 1.9, hurst: 0.07, rho: -0.9, forwardVariance },
  quintic: { kappa1: 32, kappa2: 0.7, theta: 0.96, rho: -0.77, alpha: [0.0004, 0.005, 0, 0.01, 0, 1], forwardVariance },
};
const SMILE = { expiry: 0.1, strike: Array.from({ length: 40 }, (_, i) => 12 + i) };

/** Real days if `SURR_TEST_DATA` is set, and the synthetic one otherwise. */
async function benchmarkJointFits(): Promise<BenchmarkRow[]> {
  const directory = process.env.SURR_TEST_DATA;
  const peer = { name: '5 QuantLib Heston fits', seconds: (5 * runPeer('quantlib').hestonFitMs) / 1e3 };
  const rows: BenchmarkRow[] = [];
  for (const asOf of directory ? ['2017-05-19', '2023-02-15'] : [undefined]) {
    const readMarket = async (name: string): Promise<Snapshot> => {
      const chains = directory
        ? readChains(`${directory}/market/spx-vix/${name}-${asOf}.csv.gz`, {
            asOf,
            underlying: name.toUpperCase(),
            columns: { bidVol: 'Bid', askVol: 'Ask' },
          })
        : readChains(new URL(`../../../../examples/data/synthetic-joint-${name}.csv`, import.meta.url));
      return (await chains.next()).value;
    };
    const markets = { spx: await readMarket('spx'), vix: await readMarket('vix') };
    const { result, ...timing } = await measureTime(2, () => calibrateJoint(markets, { model: 'quintic' }));
    const { insideSpread = Number.NaN, futuresRmse } = result.vix;
    const note = `SPX ${result.rmseBp.toFixed(1)} bp, ${Math.round(100 * insideSpread)}% of VIX inside, futures ${futuresRmse.toFixed(3)}`;
    rows.push({ name: `Joint fit to SPX and VIX, ${asOf ?? 'synthetic'}`, ...timing, peer, target: 1, note });
  }
  return rows;
}

export const runSuite: Suite = async () => {
  const rows: BenchmarkRow[] = [];
  for (const [model, params] of Object.entries(PARAMS)) {
    const pricing = { model, params } as Parameters<typeof priceVixOptions>[0];
    const timing = await measureTime(500, () => priceVixOptions(pricing, SMILE));
    rows.push({ name: `A VIX smile of 40 strikes, ${model}`, ...timing, note: 'target 300 µs for a Markov model' });
  }
  return [...rows, ...(await benchmarkJointFits())];
};
