// Refines the grids in the factor, in time and in frequency together, until successive smiles agree.
import { type FactorDiffusion, getExpiry } from '../../core/factor-diffusion.ts';
import { getImpliedTotalVol } from '../black/implied.ts';
import { getTotalSpread, getTotalVariance } from './grids.ts';
import { invertTransform } from './lewis.ts';
import { estimateWork, sampleTransform } from './transform.ts';

/** A strike that the PDE did not resolve has NaN in both arrays. */
export interface FactorSmile {
  readonly vols: Float64Array;
  readonly errors: Float64Array;
  readonly stepCount: number;
  /** In nominal seconds. */
  readonly work: number;
}

/** Each takes about 2.5 times as long as the one before. */
const RESOLUTIONS = [0.5, 0.7, 1, 1.4, 2, 2.8, 4];
/** The first two are too coarse to estimate a smaller error than this, relative to the vol. */
const COARSE_TOLERANCE = 4e-3;
/** A price that this resolution leaves unresolved is too small for the finer ones to be worth their time. */
const DECISIVE_RESOLUTION = 2;
/** The error falls by a factor of 5 or more between resolutions, so this share of their difference is conservative. */
const ERROR_FRACTION = 0.4;
/** A price that changes by more between resolutions is mostly discretisation error, however little its vol changes. */
const MAX_RELATIVE_PRICE_CHANGE = 0.1;
/**
 * Multiples of a log strike at which prices must agree too. A slow factor's error converges slowly and oscillates in the
 * strike, so at a single strike two resolutions can agree by chance.
 */
const SLOW_PROBE_MULTIPLES = [0.9, 0.8];
/** Over the root of the strike and the total variance. Smaller prices are below the quadrature's accuracy. */
const MIN_PRICE = 1e-10;
/** An error that remains above the tolerance at the last resolution is reported if it is below this. */
const MAX_REPORTED_ERROR = 1e-4;
/** Beyond it, the expected variance comes from states that no grid of a few hundred nodes holds. */
const MAX_SPREAD = 6;
/** In standard deviations. The factor passes it with a probability of about 1e-12. */
const EXPLOSION_LEVEL = 7;
/** With a slow factor a grid costs ten times as much, so each resolution is scaled by this. */
const SLOW_RESOLUTION_SCALE = 0.62;
/** For one smile, in nominal seconds. Past it, simulation is faster. */
const MAX_WORK = 6;

/** Of the slow factor, times the expiry. The steps grow in proportion to it. */
const MAX_SLOW_REVERSION = 500;

/** The resolutions to try in turn. There are none if the PDE does not apply. */
function listResolutions(factor: FactorDiffusion, tolerance: number): number[] {
  const slowReversion = (factor.slowFactor?.reversionRate ?? 0) * getExpiry(factor);
  if (getTotalSpread(factor) > MAX_SPREAD || slowReversion > MAX_SLOW_REVERSION || mayLoseForward(factor)) return [];
  const isCoarse = tolerance > COARSE_TOLERANCE * Math.sqrt(getTotalVariance(factor) / getExpiry(factor));
  return RESOLUTIONS.slice(isCoarse ? 0 : 2);
}

function scaleResolution({ slowFactor }: FactorDiffusion, resolution: number): number {
  return slowFactor ? SLOW_RESOLUTION_SCALE * resolution : resolution;
}

/** The work of the two resolutions that an estimate of the error needs, in nominal seconds. */
export function estimateMinWork(factor: FactorDiffusion, tolerance: number): number {
  return listResolutions(factor, tolerance)
    .slice(0, 2)
    .reduce((sum, resolution) => sum + estimateWork(factor, scaleResolution(factor, resolution)), 0);
}

/** If `maxWork` ends the refinement, errors above the tolerance are reported with their vols. */
export async function solveSmile(
  factor: FactorDiffusion,
  logStrikes: Float64Array,
  { tolerance, maxWork }: { tolerance: number; maxWork: number },
  pause: () => Promise<void> | undefined,
): Promise<FactorSmile> {
  const rootExpiry = Math.sqrt(getExpiry(factor));
  const minPrice = MIN_PRICE * Math.sqrt(getTotalVariance(factor));
  const multiples = [1, ...(factor.slowFactor ? SLOW_PROBE_MULTIPLES : [])];
  const count = logStrikes.length;
  const probes = new Float64Array(multiples.length * count).map(
    (_, i) => multiples[Math.floor(i / count)] * logStrikes[i % count],
  );
  const missing: Float64Array = probes.map(() => Number.NaN);
  let [prices, vols, errors, stepCount, work] = [missing, missing.subarray(0, count), missing.subarray(0, count), 0, 0];
  let maxError = Math.max(tolerance, MAX_REPORTED_ERROR);
  for (const [index, resolution] of listResolutions(factor, tolerance).entries()) {
    const scaledResolution = scaleResolution(factor, resolution);
    const gridWork = estimateWork(factor, scaledResolution);
    if (index >= 2 && work + gridWork > maxWork) {
      maxError = Infinity;
      break;
    }
    if (work + gridWork > MAX_WORK) break;
    const transform = await sampleTransform(factor, scaledResolution, pause);
    const [coarsePrices, coarseVols] = [prices, vols];
    prices = transform ? invertTransform(transform, probes) : missing;
    vols = logStrikes.map((logStrike, k) => getImpliedTotalVol(logStrike, prices[k]) / rootExpiry);
    const isResolved = (i: number): boolean =>
      prices[i] > minPrice * Math.exp(0.5 * probes[i]) &&
      Math.abs(prices[i] - coarsePrices[i]) < MAX_RELATIVE_PRICE_CHANGE * prices[i];
    errors = vols.map((vol, k) =>
      multiples.every((_, row) => isResolved(row * count + k))
        ? ERROR_FRACTION * Math.abs(vol - coarseVols[k])
        : Number.NaN,
    );
    stepCount = transform?.stepCount ?? 0;
    work += gridWork;
    const isPending = (error: number): boolean =>
      Number.isNaN(error) ? resolution < DECISIVE_RESOLUTION : error > tolerance;
    if (!errors.some(isPending)) break;
  }
  errors = errors.map((error) => (error <= maxError ? error : Number.NaN));
  return { vols: vols.map((vol, k) => (Number.isNaN(errors[k]) ? Number.NaN : vol)), errors, stepCount, work };
}

/**
 * Under the spot's own measure a positive correlation adds an upward drift to the factor, and the forward is lost on the
 * paths that explode. A reflecting grid would hide that. It cannot matter if the drift at `EXPLOSION_LEVEL` moves the
 * factor by less than one standard deviation.
 */
function mayLoseForward(factor: FactorDiffusion): boolean {
  const factors = factor.slowFactor ? [factor, factor.slowFactor] : [factor];
  const maxVolScale = factor.pieces.reduce(
    (max, { from, variance }) => Math.max(max, factor.getVolScale(from, variance)),
    0,
  );
  const maxVol = factors.reduce((vol, { getVolShape }) => vol * getVolShape(EXPLOSION_LEVEL), maxVolScale);
  return factors.some(
    ({ correlation, diffusion, reversionRate }) =>
      correlation * diffusion * maxVol * Math.min(getExpiry(factor), 1 / reversionRate) > 1,
  );
}
