import { computeMedian } from '@surr/kernel';
import type { DiscountCurve } from '@surr/pricing';
import { PLAUSIBLE_RATES } from '../plausible-rates.ts';
import type { Exercise, Expiry } from '../snapshot.ts';
import { fitParity, type Pair, type ParityFit } from './parity.ts';
import { mapPairs, type Series } from './series.ts';

export type Carry = Pick<Expiry, 'forward' | 'forwardBasis' | 'discount' | 'discountBasis'>;

/**
 * An expiry's own discount is used if the standard error of its rate is at most this. Short expiries rarely qualify.
 */
const MAX_RATE_ERROR = 0.002;
/** Relative to the strike. It bounds the weight of a locked quote, whose spread is 0. */
const MIN_RELATIVE_PAIR_TOLERANCE = 1e-5;

/** In years. Up to this expiry, no plausible rate changes a vol by more than a few parts in a thousand. */
const MAX_EXPIRY_WITHOUT_RATE = 7 / 365;

/** A parity slope that is wrong by this factor indicates that prices and strikes are in different units. */
const MAX_SLOPE_RATIO = 4;

/** An expiry's own parity line. */
interface ExpiryParityFit extends ParityFit {
  readonly expiry: number;
  readonly rate: number;
  /** The sensitivity of the line to the rate: the strike range times `expiry`. */
  readonly leverage: number;
}

/**
 * The forward and discount of each series, or undefined if its quotes do not determine them. The rate from American
 * quotes is imprecise, and biased down by unknown dividends, so a negative one is clamped to 0.
 */
export function fitParityCarries(
  allSeries: readonly Series[],
  curve?: DiscountCurve,
  exercise: Exercise = 'european',
): (Carry | undefined)[] {
  const allPairs = allSeries.map(listPairs);
  const fits = allSeries.map(({ expiry }, i) => (curve ? undefined : fitExpiryParity(allPairs[i], expiry)));
  const plausibleFits = fits.filter((fit) => fit !== undefined);
  const preciseFits = plausibleFits.filter(hasPreciseRate);
  const rateSources =
    preciseFits.length > 0 ? preciseFits : plausibleFits.sort((a, b) => b.leverage - a.leverage).slice(0, 1);

  return allSeries.map(({ expiry }, i) => {
    if (allPairs[i].length === 0 || (!fits[i] && hasMismatchedUnits(allPairs[i], expiry))) return undefined;
    const createCarry = (
      discountBasis: Carry['discountBasis'],
      discount: number,
      knownFit?: ParityFit,
    ): Carry | undefined => {
      const { forward } = knownFit ?? fitParity(allPairs[i], discount);
      return forward > 0 && forward < Infinity
        ? { forward, forwardBasis: 'parity', discount, discountBasis }
        : undefined;
    };
    if (curve) return createCarry('rate', curve.discount(expiry));
    const getDistance = (fit: ExpiryParityFit): number => Math.abs(fit.expiry - expiry);
    const nearest = rateSources.reduce((a, b) => (getDistance(b) < getDistance(a) ? b : a), rateSources[0]);
    if (exercise === 'american' && !(nearest?.rate >= 0)) return createCarry('none', 1);
    if (!nearest) return expiry <= MAX_EXPIRY_WITHOUT_RATE ? createCarry('none', 1) : undefined;
    if (nearest !== fits[i])
      return createCarry(preciseFits.length > 0 ? 'neighbour' : 'rough', Math.exp(-nearest.rate * expiry));
    return createCarry(preciseFits.length > 0 ? 'parity' : 'rough', nearest.discount, nearest);
  });
}

/** Undefined where there is no line, or its rate is not plausible. */
function fitExpiryParity(pairs: readonly Pair[], expiry: number): ExpiryParityFit | undefined {
  if (pairs.length < 2) return undefined;
  const fit = fitParity(pairs);
  const rate = -Math.log(fit.discount) / expiry;
  const leverage = (pairs[pairs.length - 1].strike - pairs[0].strike) * expiry;
  return rate >= PLAUSIBLE_RATES.low && rate <= PLAUSIBLE_RATES.high ? { ...fit, expiry, rate, leverage } : undefined;
}

/** Detects prices in coins, in cents or per contract, from which no discount gives a valid forward. */
function hasMismatchedUnits(pairs: readonly Pair[], expiry: number): boolean {
  if (pairs.length < 3) return false;
  const slopes = pairs
    .slice(1)
    .map(({ strike, difference }, i) => (pairs[i].difference - difference) / (strike - pairs[i].strike));
  const [first, last] = [pairs[0], pairs[pairs.length - 1]];
  const isMismatched = (slope: number): boolean =>
    Math.abs(slope) > MAX_SLOPE_RATIO || Math.abs(slope) < Math.exp(-PLAUSIBLE_RATES.high * expiry) / MAX_SLOPE_RATIO;
  return (
    isMismatched((first.difference - last.difference) / (last.strike - first.strike)) &&
    isMismatched(computeMedian(slopes))
  );
}

function hasPreciseRate({ discount, discountError, expiry }: ExpiryParityFit): boolean {
  return discountError / discount / expiry <= MAX_RATE_ERROR;
}

export function listPairs(series: Series): Pair[] {
  return mapPairs(series, (call, put) => ({
    strike: call.strike,
    difference: (call.bid + call.ask - put.bid - put.ask) / 2,
    tolerance: Math.max((call.ask - call.bid + put.ask - put.bid) / 2, MIN_RELATIVE_PAIR_TOLERANCE * call.strike),
  }));
}
