// Synthetic results, for the tests and the benchmark.
import { type ChainFit, calibrateChain } from '@surr/calibrate';
import { readChains, type Snapshot } from '@surr/market';
import { hestonEngine } from '@surr/pricing';
import type { FitEntry } from './index.ts';

export async function readSyntheticSnapshot(): Promise<Snapshot> {
  return (await readChains(new URL('../../../examples/data/synthetic-chain.csv', import.meta.url)).next()).value;
}

export async function createSyntheticFit(): Promise<ChainFit> {
  return calibrateChain(await readSyntheticSnapshot(), { engine: hestonEngine, starts: 1 });
}

export interface SeriesShape {
  readonly snapshotCount: number;
  readonly expiryCount: number;
  readonly strikeCount: number;
}

/** Daily copies of a fit, with synthetic smiles that all differ. */
export function createSyntheticSeries(
  template: ChainFit,
  { snapshotCount, expiryCount, strikeCount }: SeriesShape,
): Required<Pick<FitEntry, 'snapshot' | 'fit'>>[] {
  const formatDate = (days: number): string => new Date(Date.UTC(2024, 0, 1 + days)).toISOString().slice(0, 10);
  return Array.from({ length: snapshotCount }, (_, day) => {
    const spot = 5000 + 200 * Math.sin(day / 9);
    const smiles = Array.from({ length: expiryCount }, (_, e) => {
      const strike = Array.from({ length: strikeCount }, (_, k) => 4000 + 5 * Math.round((400 * k) / strikeCount));
      const modelVol = strike.map((level) => 0.2 + e / 300 + 0.03 * Math.cos(day / 7) - 0.3 * Math.log(level / spot));
      const vol = modelVol.map((value, k) => value + 2e-3 * Math.sin(k * k + day));
      const [bidVol, askVol] = [-1.1e-3, 1.2e-3].map((side) => vol.map((value) => value + side));
      const days = snapshotCount + 30 * (e + 1);
      const listed = { date: formatDate(days), years: (days - day) / 365, forward: spot * (1 + e / 1000) };
      const smile = { strike, vol, bidVol, askVol, modelVol };
      return { ...template.expiries[0], ...listed, quotes: strikeCount, rmseBp: 14 + e + day / 10, smile };
    });
    const valuation = { ...template.valuation, instant: `${formatDate(day)}T16:00:00-05:00` };
    const params = { ...(template.params as object), kappa: 2 + Math.sin(day) };
    const fit = { ...template, valuation, spot, params, rmseBp: 20 + Math.cos(day), expiries: smiles };
    return { snapshot: fit, fit };
  });
}

/** Vols with a small error that grows in the wings. */
export function createSyntheticPredictions(count: number): Record<'truth' | 'predicted' | 'moneyness', Float64Array> {
  const moneyness = new Float64Array(count).map((_, i) => 0.7 + 0.5 * ((i * Math.SQRT2) % 1));
  const truth = moneyness.map((ratio, i) => 0.1 + 0.4 * ((i * Math.PI) % 1) - 0.2 * Math.log(ratio));
  const predicted = truth.map((vol, i) => vol + Math.sin(i * i) ** 3 * (1e-4 + 0.01 * (moneyness[i] - 1) ** 2));
  return { truth, predicted, moneyness };
}
