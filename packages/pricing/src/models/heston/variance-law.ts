// The mean forward variance is linear in the variance v, which is a multiple of a noncentral chi-square variable u.
// The root of u has a deviation near 1, so the factor is that root, less its typical value. A softplus turns the scale
// logarithmic near 0, where the density is singular if Feller's condition fails.
import { normalPdf } from '@surr/kernel';
import { getMeanDecay, integrateDecay } from '../../core/decay.ts';
import type { VarianceLaw } from '../../core/variance-law.ts';
import type { HestonParams } from './cumulant.ts';

/** Above this mean of u its root is taken to be normal. The index then has a vol under 1% a year. */
const MAX_EXACT_MEAN = 1e6;
/** Below this argument of the softplus the scale is stretched again, so that the lowest point has a negligible variance. */
const STRETCH_START = -5;
const SERIES_TOLERANCE = 1e-13;

/** `addedVariance` is that of jumps. */
export function createHestonVarianceLaw(
  params: HestonParams,
  expiry: number,
  window: number,
  addedVariance = 0,
): VarianceLaw {
  const { v0, kappa, theta, sigma } = params;
  const slope = getMeanDecay(kappa * window);
  const floor = theta * (1 - slope) + addedVariance;
  const unit = (sigma ** 2 * integrateDecay(kappa, expiry)) / 4;
  const [decayed, reverted] = [v0 * Math.exp(-kappa * expiry), -theta * Math.expm1(-kappa * expiry)];
  const mean = decayed + reverted;
  if (!(mean < MAX_EXACT_MEAN * unit)) {
    const rootVariance = mean > 0 ? (unit * (decayed + reverted / 2)) / mean : 0;
    const getVariance = (z: number): number => (Math.sqrt(mean - rootVariance) + Math.sqrt(rootVariance) * z) ** 2;
    return { factorCount: 1, getVariances: (points) => points.map((z) => floor + slope * getVariance(z)) };
  }
  const center = Math.sqrt(mean / unit);
  const getStretch = (point: number): number => Math.exp(STRETCH_START - center - point);
  const getArgument = (point: number): number => center + point - getStretch(point);
  const getRoot = (point: number): number =>
    Math.log1p(Math.exp(-Math.abs(getArgument(point)))) + Math.max(getArgument(point), 0);
  return {
    factorCount: 1,
    getVariances: (points) => points.map((point) => floor + slope * unit * getRoot(point) ** 2),
    getDensities: (points) =>
      points.map((point) => {
        const root = getRoot(point);
        const rootSlope = -Math.expm1(-root) * (1 + getStretch(point));
        return 2 * root * rootSlope * getChiSquareDensity(root * root, reverted / unit, decayed / unit);
      }),
  };
}

/** A Poisson mixture of central densities, summed outwards from its largest term. */
function getChiSquareDensity(u: number, degrees: number, noncentrality: number): number {
  const [shape, rate, product] = [degrees / 2, noncentrality / 2, (noncentrality * u) / 4];
  // With no degrees of freedom the first term is the atom at 0.
  const peak = Math.max(Math.round(Math.sqrt((shape * shape) / 4 + product) - shape / 2), shape > 0 ? 0 : 1);
  let sum = 1;
  for (let k = peak, term = 1; term > SERIES_TOLERANCE; k++) {
    term *= product / ((k + 1) * (k + shape));
    sum += term;
  }
  for (let k = peak, term = 1; k > 0 && term > SERIES_TOLERANCE; k--) {
    term *= (k * (k - 1 + shape)) / product;
    sum += term;
  }
  const logPoisson = (peak > 0 ? peak * Math.log(rate) : 0) - rate - getLogGamma(peak + 1);
  const logCentral = (peak + shape - 1) * Math.log(u / 2) - u / 2 - getLogGamma(peak + shape);
  return (sum * Math.exp(logPoisson + logCentral)) / 2 || 0;
}

/** Stirling's series, after the recurrence has raised the argument to 10. Good to 1e-12. */
function getLogGamma(argument: number): number {
  let [x, product] = [argument, 1];
  for (; x < 10; x++) product *= x;
  const inverseSquare = 1 / (x * x);
  const series = (1 / 12 - inverseSquare * (1 / 360 - inverseSquare * (1 / 1260 - inverseSquare / 1680))) / x;
  return (x - 0.5) * Math.log(x) - x + series - Math.log(normalPdf(0) * product);
}
