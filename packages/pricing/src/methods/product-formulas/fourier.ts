// Products by a model's characteristic function.
import { isInputError, withArena } from '@surr/kernel';
import type { CumulantFunction } from '../../core/characteristic-function.ts';
import { type Complex, scaleComplex, subtractComplex } from '../../core/complex.ts';
import type { ModelDefinition } from '../../core/model.ts';
import type { Timeline } from '../../market/timeline.ts';
import type { ProductTerms } from '../../products/terms.ts';
import { integrateTransform } from '../cos/fourier-integral.ts';
import { getCosGreeks, getCosPrice } from '../cos/prices.ts';
import { convertToPowerOption, getIntrinsicPrice, type PowerOption } from './power-option.ts';
import { priceVarianceSwap, type ReturnMoments } from './variance-swap.ts';

type JointCumulant = (times: readonly number[], powers: readonly Complex[]) => Complex;

/** Of the forward. Greeks are differences of prices, so this is near rounding. */
const TOLERANCE = 1e-12;
/** An integral over more returns than this would block the event loop, and take longer than a simulation. */
const MAX_RETURN_COUNT = 400;
const MIN_TOTAL_VARIANCE = 1e-24;
/** Cumulants come from ψ(iu) = iu κ₁ - u² κ₂ / 2 + ... at this u, which leaves an error of u² κ₄ / 12. */
const MOMENT_FREQUENCY = 1e-3;

/** An option on the spot at one time, by the COS method. */
function priceVanilla(model: ModelDefinition, params: unknown, option: PowerOption, tolerance: number): number {
  const { sign, strike, level, unit, times } = option;
  const contract = { type: sign > 0 ? 'call' : 'put', spot: level, strike, expiry: times[0] } as const;
  try {
    if (!option.isDigital) return unit * getCosPrice(model, params, contract, { tolerance });
    // The price is homogeneous in the spot and the strike, so its slope in one gives that in the other.
    const { price, delta } = getCosGreeks(model, params, contract, { tolerance: Math.max(tolerance, 1e-9) });
    return unit * Math.min(Math.max((sign * (level * delta - price)) / strike, 0), 1);
  } catch (error) {
    // Very heavy tails allow only a larger tolerance.
    if (!isInputError(error) || error.field !== 'tolerance' || tolerance > TOLERANCE) throw error;
    return priceVanilla(model, params, option, 1e-7);
  }
}

/** By Lewis's integral, which needs no bound on the moments of the option's underlying. NaN if it does not converge. */
function integratePowerOption(getJointCumulant: JointCumulant, option: PowerOption): number {
  const { strike, level, unit, times, powers, numerairePowers } = option;
  const getCumulant = ({ re, im }: Complex): Complex =>
    getJointCumulant(
      times,
      powers.map((power, i) => ({ re: numerairePowers[i] + power * re, im: power * im })),
    );
  const drift = getCumulant({ re: 1, im: 0 }).re;
  const forward = level * Math.exp(drift);
  const totalVariance = 4 * drift - 8 * getCumulant({ re: 0.5, im: 0 }).re;
  if (strike === 0 || totalVariance < MIN_TOTAL_VARIANCE) return getIntrinsicPrice(option, forward);
  const cumulantFunction: CumulantFunction = (z) => ({
    value: subtractComplex(getCumulant(z), scaleComplex(drift, z)),
    getSlopes: () => [],
  });
  const distribution = { parameterCount: 0, createCumulantFunction: () => cumulantFunction };
  const timeValue = withArena((arena) => {
    const [logMoneyness, table, errors] = [0, 1, 2].map(() => arena.f64(1));
    integrateTransform(
      { distribution, job: { inVols: false }, columnCount: 1, logMoneyness, table, errors },
      { expiry: times[times.length - 1], logMoneyness: Float64Array.of(Math.log(strike / forward)) },
      { side: 1, tilt: 0, shift: 0, tolerance: TOLERANCE },
    );
    return errors.array[0] < Infinity ? Math.max(table.array[0], 0) : NaN;
  });
  return getIntrinsicPrice(option, forward) + unit * Math.min(forward, strike) * timeValue;
}

function getReturnMoments(getJointCumulant: JointCumulant, from: number, to: number): ReturnMoments {
  const { re, im } = getJointCumulant(
    [from, to],
    [0, MOMENT_FREQUENCY].map((frequency) => ({ re: 0, im: frequency })),
  );
  return { mean: im / MOMENT_FREQUENCY, variance: (-2 * re) / MOMENT_FREQUENCY ** 2 };
}

/** Undefined if the characteristic function does not determine the price, or if its integral does not converge. */
export function priceByFourier(
  model: ModelDefinition,
  params: unknown,
  terms: ProductTerms,
  timeline: Timeline,
): number | undefined {
  const option = convertToPowerOption(terms, timeline);
  if (option?.powers.length === 1 && option.powers[0] === 1) return priceVanilla(model, params, option, TOLERANCE);
  const { characteristicFunction } = model;
  if (!characteristicFunction?.getJointCumulant) return undefined;
  const getJointCumulant: JointCumulant = characteristicFunction.getJointCumulant.bind(characteristicFunction, params);
  const isIntegrable = option && (option.times.length <= MAX_RETURN_COUNT || !model.dynamics);
  let price = isIntegrable ? integratePowerOption(getJointCumulant, option) : NaN;
  if (terms.kind === 'varianceSwap' && terms.maxVariance === Infinity) {
    price = priceVarianceSwap(terms, timeline, (from, to) => getReturnMoments(getJointCumulant, from, to));
  }
  return Number.isNaN(price) ? undefined : price;
}
