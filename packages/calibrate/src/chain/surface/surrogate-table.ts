import type { Engine } from '@surr/pricing';
import type { ErrorBudget, FittedExpiry } from '../residuals.ts';
import { computeWeightedRms } from '../weighted-rms.ts';
import { createExpiryGrid } from './expiry-grid.ts';
import { sampleSmile } from './sample-smile.ts';
import { createSmile, type SmileSamples } from './smile.ts';
import { tabulateSmile } from './smile-cells.ts';
import { SmileSet } from './smile-set.ts';

/** A surrogate's smiles at a fit's parameters. A saved fit holds them, and so values alike without the surrogate. */
export interface SurrogateTable<Params = unknown> {
  /** The surrogate's name. */
  readonly engine: string;
  /** The parameters at which the surrogate was evaluated. */
  readonly params: Params;
  /** The smiles, by increasing expiry. */
  readonly smiles: readonly SmileSamples[];
}

interface FittedSmiles<Params> {
  readonly params: Params;
  readonly expiries: readonly FittedExpiry[];
  readonly tolerance: number;
  readonly budget: ErrorBudget;
}

const NODES_PER_DOUBLING = 4;
/** Years. Nothing outside this range is asked of a surrogate. */
const [MIN_EXPIRY, MAX_EXPIRY] = [0.5 / 365, 30];
/** A surrogate computes in single precision. */
const SIGNIFICANT_DIGITS = 7;
/** A surrogate may be wrong by this many tolerances, but never by more than `MAX_ERROR`, in vol. */
const MAX_TOLERANCE_MULTIPLE = 10;
const MAX_ERROR = 0.0025;

/** Undefined if the surrogate covers too few expiries at these parameters. */
export async function tabulateSurrogate<Params>(
  surrogate: Engine<Params>,
  { params, expiries }: FittedSmiles<Params>,
): Promise<SurrogateTable<Params> | undefined> {
  const fittedExpiries = expiries.map(({ years }) => years);
  const runs: SmileSamples[][] = [[]];
  for (const expiry of createExpiryGrid(fittedExpiries, NODES_PER_DOUBLING)) {
    const samples = expiry >= MIN_EXPIRY && expiry <= MAX_EXPIRY && (await sampleSmile(surrogate, params, expiry));
    const roundVol = (vol: number): number => Number(vol.toPrecision(SIGNIFICANT_DIGITS));
    if (samples) runs[runs.length - 1].push({ ...samples, vols: samples.vols.map(roundVol) });
    else runs.push([]);
  }
  const smiles = runs.reduce((longest, run) => (run.length > longest.length ? run : longest));
  return smiles.length > 1 ? { engine: surrogate.name, params, smiles } : undefined;
}

export function createTableSmiles({ smiles }: SurrogateTable, fittedExpiries: readonly number[]): SmileSet {
  const grid = smiles.map(({ expiry }) => expiry);
  return new SmileSet(grid, fittedExpiries, (index) => tabulateSmile(createSmile(smiles[index]), false));
}

/**
 * Why a surrogate must not value, if its `measuredError` over its domain, or its distance from the reference engine at
 * the fitted quotes, is far above the fit's tolerance.
 */
export function explainSurrogateError<Params>(
  table: SurrogateTable<Params>,
  { expiries, tolerance, budget }: FittedSmiles<Params>,
  measuredError = 0,
): string | undefined {
  const differences = expiries.flatMap(({ years, forward, smile: { strike, modelVol } }) => {
    const samples = table.smiles.find(({ expiry }) => expiry === years);
    const smile = samples && createSmile(samples);
    return modelVol.flatMap((vol, i) => {
      const logMoneyness = Math.log(strike[i] / forward);
      const isCovered = smile && logMoneyness >= smile.low && logMoneyness <= smile.high;
      return isCovered ? Math.exp(smile.evaluate(logMoneyness).logVol) - vol : [];
    });
  });
  const disagreement = differences.length > 0 ? computeWeightedRms(Float64Array.from(differences)) : 0;
  // The engine's own error is not attributed to the surrogate.
  const engineError = Math.max(tolerance, 3e-4 * budget.engineNoiseBp);
  const error = Math.max(measuredError, disagreement - engineError);
  const limit = Math.min(MAX_TOLERANCE_MULTIPLE * tolerance, MAX_ERROR);
  if (error <= limit) return undefined;
  const [errorBp, limitBp] = [error, limit].map((vol) => Number((1e4 * vol).toPrecision(3)));
  return `The ${table.engine} has an error of ${errorBp} bp, above the limit of ${limitBp} bp`;
}
