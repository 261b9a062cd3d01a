// Each contract's rates and escrowed dividends. As time passes a contract keeps its own zero rate and yield, as theta
// assumes: the short end of a curve that comes from put-call parity is too noisy to roll down.
import { type CashDividend, getDiscount, getZeroRates, type Market } from '@surr/pricing';
import type { SmileQuery } from './conventions.ts';
import { type MarketMove, sumDividends } from './market-move.ts';
import { allocateColumns } from './result-columns.ts';

/** In years, about 30 ms. A roll that stops this near an expiry has missed it by rounding. */
const TIME_TOLERANCE = 1e-9;

/** A forward is `riskySpot` x exp((`rate` - `dividendYield`) x `expiry`). Rates are 0 at expiry. */
export interface Carry extends Readonly<Record<'expiry' | 'rate' | 'dividendYield' | 'riskySpot', Float64Array>> {
  readonly spot: number;
  /** Those still to go ex, with times from the end of any roll. */
  readonly cashDividends: readonly CashDividend[];
  /** The present value of the cash dividends up to the expiry, and the same weighted by their times. */
  readonly escrow: Float64Array;
  readonly escrowDuration: Float64Array;
}

export interface BaseCarry extends Carry, SmileQuery {}

export function getRemainingTime(expiry: number, elapsed: number): number {
  return elapsed > 0 && expiry - elapsed < TIME_TOLERANCE ? 0 : expiry - elapsed;
}

/** The carry after `move`, from the contracts' expiries and rates before it. */
export function moveCarry(
  market: Market,
  base: Pick<Carry, 'expiry' | 'rate' | 'dividendYield'>,
  move: Omit<MarketMove, 'skewSlope' | 'vixVolShock' | 'keepsCarry'>,
): Carry {
  const { elapsed, rateShock, dividendYieldShock } = move;
  const spot = move.spot - sumDividends(move.cashDividends, elapsed);
  const pending = move.cashDividends.filter(({ time }) => time > elapsed);
  const presentValues = pending.map(
    ({ time, amount }) => amount * getDiscount(market, time) * Math.exp(-rateShock * (time - elapsed)),
  );
  // Unchanged columns are shared, since large allocations trigger full garbage collections.
  const keepsRates = elapsed === 0 && rateShock === 0 && dividendYieldShock === 0;
  const rowCount = base.expiry.length;
  const { expiry, rate, dividendYield } = keepsRates
    ? base
    : allocateColumns(['expiry', 'rate', 'dividendYield'], rowCount);
  const { riskySpot, escrow } = allocateColumns(['riskySpot', 'escrow'], rowCount);
  const escrowDuration = pending.length > 0 ? new Float64Array(rowCount) : escrow;
  for (let row = 0; row < expiry.length; row++) {
    if (!keepsRates) expiry[row] = getRemainingTime(base.expiry[row], elapsed);
    if (expiry[row] === 0) {
      // A stock has an expiry of 0, and so keeps the dividends that it receives.
      riskySpot[row] = move.spot - sumDividends(move.cashDividends, base.expiry[row]);
      continue;
    }
    if (!keepsRates) {
      rate[row] = base.rate[row] + rateShock;
      dividendYield[row] = base.dividendYield[row] + dividendYieldShock;
    }
    const growth = elapsed > 0 && pending.length > 0 ? Math.exp(base.rate[row] * elapsed) : 1;
    for (let i = 0; i < pending.length && pending[i].time <= base.expiry[row]; i++) {
      escrow[row] += growth * presentValues[i];
      escrowDuration[row] += growth * presentValues[i] * (pending[i].time - elapsed);
    }
    riskySpot[row] = spot - escrow[row];
  }
  const cashDividends = pending.map(({ time, amount }) => ({ time: time - elapsed, amount }));
  return { expiry, rate, dividendYield, riskySpot, escrow, escrowDuration, spot, cashDividends };
}

/** The carry that reproduces the market's forwards and discounts. */
export function computeCarry(market: Market, expiry: Float64Array, strike: Float64Array): BaseCarry {
  const rate = getZeroRates(market.interestRate, expiry);
  const dividendYield = getZeroRates(market.dividendYield, expiry);
  const logMoneyness = new Float64Array(expiry.length);
  const { spot, cashDividends } = market;
  const noMove = { spot, cashDividends, elapsed: 0, rateShock: 0, dividendYieldShock: 0 };
  const carry = moveCarry(market, { expiry, rate, dividendYield }, noMove);
  for (let row = 0; row < expiry.length; row++) {
    // The bounds keep the logarithm finite where an extreme strike makes the ratio overflow or underflow.
    const ratio = Math.min(Math.max(strike[row] / carry.riskySpot[row], Number.MIN_VALUE), Number.MAX_VALUE);
    logMoneyness[row] = Math.log(ratio) - (rate[row] - dividendYield[row]) * expiry[row];
  }
  return { ...carry, logMoneyness };
}

/** The forward over the risky spot. */
export function getGrowth({ rate, dividendYield, expiry }: Carry, row: number): number {
  return Math.exp((rate[row] - dividendYield[row]) * expiry[row]);
}
