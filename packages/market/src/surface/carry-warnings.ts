import { adviseOption, composeMessage, createWarning, formatPercent, type Warning } from '@surr/kernel';
import type { Expiry, Snapshot } from '../snapshot.ts';
import { computeDividendPresentValue, type Market } from './market-inputs.ts';

type Surface = Pick<Snapshot, 'kind' | 'spot' | 'expiries' | 'dividends'>;

/** The historical range of rates and yields in the major markets. */
const [MIN_TYPICAL_RATE, MAX_TYPICAL_RATE] = [-0.03, 0.15];
/** A larger rate in a file is more likely a small percentage. */
const MAX_TYPICAL_FILE_RATE = 0.095;
/** The historical maximum annual carry of crypto futures. */
const MAX_CRYPTO_CARRY = 0.5;
/**
 * Relative changes of the forward between two expiries: they allow for quote noise, and for one large missing dividend.
 */
const [MAX_FORWARD_INCREASE, MAX_FORWARD_DECREASE] = [0.02, 0.06];
/** A forward that differs from every strike by this factor is in different units. */
const MAX_STRIKE_RATIO = 4;
/**
 * Tolerances of a parity-implied dividend: relative to the forward, relative to the dividend, and as a yield.
 * `DIVIDEND_TOLERANCE` is small because a wrong dividend biases American forwards about halfway towards itself.
 */
const [FORWARD_TOLERANCE, DIVIDEND_TOLERANCE, YIELD_TOLERANCE] = [0.001, 0.1, 0.025];
/** An additional relative tolerance for comparisons with the spot, which may be from another time. */
const SPOT_TOLERANCE = 0.005;

/** Warns of implausible rates, forwards and dividends. */
export function collectCarryWarnings(surface: Surface, market: Market): Warning[] {
  return [
    ...describeUnusualRate(surface, market),
    ...describeUnusualForwards(surface, market),
    ...describeContradictedDividends(surface, market),
  ];
}

/** The maximum annual growth rate of a forward if the rate is unknown. */
export function getMaxCarry({ kind }: Pick<Snapshot, 'kind'>): number {
  return kind === 'crypto' ? MAX_CRYPTO_CARRY : MAX_TYPICAL_RATE;
}

function formatAmount(amount: number): number {
  return Number(amount.toPrecision(6));
}

function describeUnusualRate(surface: Surface, market: Market): Warning[] {
  const advice = 'If it is a percentage, divide it by 100 or put % in the name of its column.';
  for (const { date, years, forward, forwardBasis, discount, discountBasis } of surface.expiries) {
    const rate = -Math.log(discount) / years;
    const isFromFile = discountBasis === 'rate' && !market.curve;
    if (rate < MIN_TYPICAL_RATE || rate > (isFromFile ? MAX_TYPICAL_FILE_RATE : getMaxCarry(surface)) + 1e-9) {
      const cause =
        discountBasis === 'rate'
          ? advice
          : composeMessage`It comes from parity, so quotes may be stale; give ${adviseOption('rate')}.`;
      const message = composeMessage`The rate in use, ${formatPercent(rate)} a year, is unusual. ${cause}`;
      return [createWarning('unusualRate', message, { expiry: date, value: rate })];
    }
    if (forwardBasis !== 'spot') continue;
    const netSpot = (market.spot as number) - computeDividendPresentValue(years, discount, market);
    const dividendYield = Math.log(netSpot / (forward * discount)) / years;
    if (
      Math.abs(dividendYield) >
      (market.dividendYield === undefined ? MAX_TYPICAL_FILE_RATE : MAX_TYPICAL_RATE) + 1e-9
    ) {
      const message = `The dividend yield in use, ${formatPercent(dividendYield)} a year, is unusual. ${advice}`;
      return [createWarning('unusualDividendYield', message, { expiry: date, value: dividendYield })];
    }
  }
  return [];
}

function describeUnusualForwards(surface: Surface, market: Market): Warning[] {
  const { kind, expiries } = surface;
  const describeAnomaly = (expiry: Expiry, previous?: Expiry): string | undefined => {
    const { moneyness } = expiry.quotes;
    if (moneyness[0] > MAX_STRIKE_RATIO || moneyness[moneyness.length - 1] < 1 / MAX_STRIKE_RATIO) {
      return 'is far from every strike. The two may be in different units';
    }
    // Each expiry of a volatility index has its own underlying.
    if (!previous || kind === 'volatility') return undefined;
    const growth = Math.log(getSpotValue(expiry, market) / getSpotValue(previous, market));
    const maxDrift = getMaxCarry(surface) * (expiry.years - previous.years);
    if (growth <= MAX_FORWARD_INCREASE + maxDrift && growth >= -MAX_FORWARD_DECREASE - maxDrift) return undefined;
    return `cannot follow from the ${formatAmount(previous.forward)} of ${previous.date} at any usual rate or dividend. The quotes of one may be stale`;
  };
  const anomalies = expiries.map((expiry, i) => describeAnomaly(expiry, expiries[i - 1]));
  const index = anomalies.findIndex(Boolean);
  if (index < 0) return [];
  const otherCount = anomalies.filter(Boolean).length - 1;
  const { date, forward } = expiries[index];
  const others = otherCount > 0 ? ` Later forwards that are as unusual: ${otherCount}.` : '';
  const message = `The forward of ${date}, ${formatAmount(forward)}, ${anomalies[index]}.${others}`;
  return [createWarning('unusualForward', message, { expiry: date, value: forward, count: otherCount + 1 })];
}

/** The spot that an expiry's forward implies with the given dividends. */
function getSpotValue({ years, forward, discount }: Expiry, market: Market): number {
  return forward * discount + computeDividendPresentValue(years, discount, market);
}

/** The present value of the forward falls by that of the dividends between two expiries. */
function describeContradictedDividends(surface: Surface, market: Market): Warning[] {
  const { dividends = [], expiries } = surface;
  const quoted = expiries.filter(({ forwardBasis }) => forwardBasis !== 'spot');
  return quoted.flatMap((expiry, i) => {
    const previous: Expiry | undefined = quoted[i - 1];
    const [from, to] = [previous?.years ?? 0, expiry.years];
    const dueDividends = dividends.filter(({ time }) => time > from && time <= to);
    const start = previous ? previous.forward * previous.discount : market.spot;
    if (dueDividends.length === 0 || start === undefined) return [];

    const givenValue = computeDividendPresentValue(to, expiry.discount, { ...market, dividends: dueDividends });
    const impliedValue = start - expiry.forward * expiry.discount;
    const yieldTolerance = YIELD_TOLERANCE + Math.abs(market.dividendYield ?? 0);
    const fraction = FORWARD_TOLERANCE + (previous ? 0 : SPOT_TOLERANCE) + yieldTolerance * (to - from);
    const tolerance = fraction * start + DIVIDEND_TOLERANCE * givenValue;
    // With no discount, the unknown rate offsets part of the dividend.
    const carryTolerance = expiry.discountBasis === 'none' ? getMaxCarry(surface) * (to - from) * start : 0;
    if (impliedValue - givenValue <= tolerance && givenValue - impliedValue <= tolerance + carryTolerance) return [];
    const list = dueDividends.map(({ date, amount }) => `${amount} on ${date}`).join(', ');
    const interval = `${previous ? previous.date : 'now'} and ${expiry.date}`;
    const message = `Parity contradicts the dividend of ${list}: the present value of the forward falls by ${Number(impliedValue.toPrecision(2))} between ${interval}. Check its amount and ex-date.`;
    return createWarning('contradictedDividend', message, { expiry: expiry.date, value: impliedValue });
  });
}
