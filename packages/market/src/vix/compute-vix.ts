import {
  checkFields,
  createInputError,
  createIntervalRule,
  type FieldSchemas,
  formatValue,
  optional,
  requireNumber,
} from '@surr/kernel';
import { blackScholesPrices } from '@surr/pricing';
import type { Expiry, Snapshot, VarianceStrip } from '../snapshot.ts';
import { sumStrip } from '../surface/variance-strip.ts';

export interface VixIndexOptions {
  /** The index's constant maturity, in calendar days: 30 by default, 9 for VIX9D and 93 for VIX3M. */
  readonly days?: number;
}

/** One of the expiries that the index is interpolated from. */
export interface VixTerm extends VarianceStrip, Pick<Expiry, 'date' | 'root' | 'years' | 'discount'> {
  /** Its share in the total variance. */
  readonly weight: number;
}

export interface VixIndex {
  /** The index, in points: 100 times a vol. */
  readonly index: number;
  /** The near term and the next. */
  readonly terms: readonly VixTerm[];
}

/** Cboe rolls from a near term with a week or less to run, and extrapolates until the next one is within the maturity. */
const MIN_NEAR_DAYS = 7;
const MAX_EXTRAPOLATION_DAYS = 9;

function describeOptions(): FieldSchemas<VixIndexOptions> {
  return { days: optional(requireNumber(createIntervalRule(1, 730))) };
}

/**
 * The volatility index of a chain of European options, by Cboe's method. Several snapshots of one instant, such as one for
 * each expiry, count as one chain.
 */
export function computeVix(source: Snapshot | readonly Snapshot[], options: VixIndexOptions = {}): VixIndex {
  const { days = 30 } = checkFields('options', options, describeOptions);
  const maturity = days / 365;
  const [near, next] = selectTerms(listExpiries(Array.isArray(source) ? source : [source]), maturity);
  const nextWeight = (maturity - near.years) / (next.years - near.years);
  const terms = [near, next].map((expiry, i): VixTerm => {
    const { date, root, years, discount, varianceStrip = priceStrip(expiry) } = expiry;
    return { date, root, years, discount, weight: i === 0 ? 1 - nextWeight : nextWeight, ...varianceStrip };
  });
  const totalVariance = terms.reduce((sum, { weight, years, variance }) => sum + weight * years * variance, 0);
  if (totalVariance > 0) return { index: 100 * Math.sqrt(totalVariance / maturity), terms };
  throw new RangeError(`The expiries ${near.date} and ${next.date} extrapolate to a negative variance at ${days} days`);
}

function listExpiries(snapshots: readonly Snapshot[]): Expiry[] {
  for (const snapshot of snapshots) {
    if (!Array.isArray(snapshot?.expiries)) {
      throw createInputError(
        TypeError,
        'snapshot',
        `must come from readChain or readChains, got ${formatValue(snapshot)}`,
      );
    }
    const [{ underlying, valuation }] = snapshots;
    if (snapshot.underlying !== underlying || snapshot.valuation.instant !== valuation.instant) {
      const reason = `must all be of ${underlying} at ${valuation.instant}, got ${snapshot.underlying} at ${snapshot.valuation.instant}`;
      throw createInputError(RangeError, 'snapshots', reason);
    }
  }
  return snapshots.flatMap(({ expiries }) => expiries).sort((a, b) => a.years - b.years);
}

/** Prefers the series that Cboe takes: the monthlies, and the weeklies that end a week which has no monthly. */
function selectTerms(expiries: readonly Expiry[], maturity: number): readonly [Expiry, Expiry] {
  const quoted = expiries.filter(
    ({ forward, quotes: { strike } }) => strike[0] < forward && strike[strike.length - 1] > forward,
  );
  const monthlyDates = new Set(quoted.filter(({ monthly }) => monthly).map(({ date }) => date));
  const standard = quoted.filter(
    ({ date, monthly }) => monthly || (new Date(date).getUTCDay() === 5 && !monthlyDates.has(date)),
  );
  const dropNearExpiries = (pool: readonly Expiry[]): Expiry[] =>
    pool.filter(({ years }) => 365 * years > Math.min(MIN_NEAR_DAYS, (365 * maturity) / 4));
  const pools = [standard, quoted].map(dropNearExpiries);
  for (const pool of pools) {
    const index = pool.findIndex(({ years }) => years > maturity);
    if (index > 0) return [pool[index - 1], pool[index]];
  }
  const [first, second] = pools[1];
  if (
    second?.years > first?.years &&
    Math.abs(first.years - maturity) <= MAX_EXTRAPOLATION_DAYS / 365 &&
    first.years > maturity
  )
    return [first, second];
  const listed = quoted.map(({ years }) => (365 * years).toFixed(0)).join(', ') || 'none';
  throw new RangeError(
    `The index needs an expiry on each side of ${Math.round(365 * maturity)} days, with quotes on both sides of its forward. The days to such expiries are: ${listed}`,
  );
}

/** For a file of vols, or of one price for each strike. Each option that has a vol counts as having a bid. */
function priceStrip({ years, forward, discount, quotes: { strike, vol } }: Expiry): VarianceStrip {
  const center = strike.findLastIndex((level) => level <= forward);
  const type = strike.map((_, i) => (i > center ? 'call' : 'put'));
  const prices = blackScholesPrices({ type, spot: forward, strike, expiry: years, vol }).map(
    (price) => discount * price,
  );
  // By parity, the mean of the call and the put.
  prices[center] += (discount * (forward - strike[center])) / 2;
  return sumStrip({ forward, centralStrike: strike[center], strikes: strike }, prices, years, discount);
}
