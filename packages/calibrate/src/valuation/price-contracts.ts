// Prices and Greeks at each contract's own vol, for every kind of row.
import {
  americanGreekArrays,
  americanPrices,
  blackScholesGreekArrays,
  blackScholesPrices,
  discountDividends,
  type OptionType,
} from '@surr/pricing';
import { ContractKind, type Contracts } from './book.ts';
import { getGrowth } from './carry.ts';
import { runPricer } from './chunks.ts';
import { GREEK_NAMES, type GreekColumns } from './greeks.ts';
import type { Marks } from './marks.ts';
import { allocateColumns } from './result-columns.ts';

/** Rows between two yields to the event loop. */
const AMERICAN_BATCH_SIZE = 64;
/** The relative cut in the cash dividends for an American option's difference. A rise could exceed the spot. */
const CASH_DIVIDEND_BUMP = 0.05;

type AmericanBatch = ReturnType<typeof gatherAmericans>;

function getType(sign: number): OptionType {
  return sign > 0 ? 'call' : 'put';
}

/** Every row as a European option on the risky spot. The rows of other kinds are overwritten later. */
function gatherEuropeans({ sign, strike, expiry, vol, rate, dividendYield, riskySpot }: Marks) {
  const type = new Array<OptionType>(sign.length);
  for (let row = 0; row < sign.length; row++) type[row] = getType(sign[row]);
  const finiteVol = vol.includes(Number.NaN) ? vol.map((value) => value || 0) : vol;
  return { type, strike, expiry, vol: finiteVol, rate, dividend: dividendYield, spot: riskySpot };
}

/** The American pricer discounts cash dividends at the row's constant rate, so the yield is set to keep the forward. */
function gatherAmericans(marks: Marks, rows: readonly number[]) {
  const { spot, cashDividends, expiry, rate, dividendYield, riskySpot } = marks;
  const gatherColumn = (column: Float64Array): number[] => rows.map((row) => column[row]);
  const dividend = rows.map((row) => {
    const escrow = discountDividends(cashDividends, expiry[row], rate[row]);
    return dividendYield[row] + Math.log((spot - escrow) / riskySpot[row]) / expiry[row];
  });
  return {
    type: gatherColumn(marks.sign).map(getType),
    strike: gatherColumn(marks.strike),
    expiry: gatherColumn(expiry),
    vol: gatherColumn(marks.vol),
    rate: gatherColumn(rate),
    dividend,
    spot,
    cashDividends,
  };
}

async function forEachAmericanBatch(
  marks: Marks,
  processBatch: (batch: AmericanBatch, rows: readonly number[]) => void,
): Promise<void> {
  const { kind, isAmerican, expiry, firstRow } = marks;
  for (let row = 0; row < expiry.length;) {
    const rows: number[] = [];
    for (; row < expiry.length && rows.length < AMERICAN_BATCH_SIZE; row++) {
      if (isAmerican[row] && expiry[row] > 0 && kind[row] === ContractKind.option) rows.push(row);
    }
    if (rows.length === 0) return;
    runPricer(
      (index) => firstRow + rows[index],
      () => processBatch(gatherAmericans(marks, rows), rows),
    );
    await marks.pause();
  }
}

function scatterRows(values: Float64Array, rows: readonly number[], target: Float64Array): void {
  for (let i = 0; i < rows.length; i++) target[rows[i]] = values[i];
}

/** A stock is a future with an expiry of 0. */
function isLinear(kind: number): boolean {
  return kind === ContractKind.stock || kind === ContractKind.future;
}

/** The value of a row that settles at `spot`. */
export function getPayoff({ kind, sign, strike }: Contracts, row: number, spot: number): number {
  if (kind[row] === ContractKind.option) return Math.max(sign[row] * (spot - strike[row]), 0);
  return isLinear(kind[row]) ? spot : 0;
}

export async function computePrices(marks: Marks): Promise<Float64Array> {
  const { kind, riskySpot, firstRow } = marks;
  const prices = runPricer(
    (index) => firstRow + index,
    () => blackScholesPrices(gatherEuropeans(marks)),
  );
  for (let row = 0; row < kind.length; row++) {
    if (kind[row] !== ContractKind.option) prices[row] = getPayoff(marks, row, riskySpot[row] * getGrowth(marks, row));
  }
  await forEachAmericanBatch(marks, (batch, rows) => scatterRows(americanPrices(batch), rows, prices));
  return prices;
}

/** Sets every Greek of a row to 0 but its delta. */
export function setLinearGreeks(greeks: GreekColumns, row: number, price: number, delta: number): void {
  for (const name of GREEK_NAMES) greeks[name][row] = 0;
  greeks.price[row] = price;
  greeks.delta[row] = delta;
}

function setFutureGreeks(greeks: GreekColumns, marks: Marks, row: number): void {
  const growth = getGrowth(marks, row);
  const forward = marks.riskySpot[row] * growth;
  setLinearGreeks(greeks, row, forward, growth);
  greeks.theta[row] = (marks.dividendYield[row] - marks.rate[row]) * forward;
  greeks.rho[row] = marks.expiry[row] * forward;
  greeks.dividendRho[row] -= marks.expiry[row] * forward;
}

function computeAmericanDividendRho(batch: AmericanBatch, prices: Float64Array): Float64Array {
  if (batch.cashDividends.length === 0) return new Float64Array(prices.length);
  const cashDividends = batch.cashDividends.map(({ time, amount }) => ({
    time,
    amount: (1 - CASH_DIVIDEND_BUMP) * amount,
  }));
  return americanPrices({ ...batch, cashDividends }).map((price, i) => (prices[i] - price) / CASH_DIVIDEND_BUMP);
}

/** Each Greek holds the contract's implied vol fixed, so `theta` equals `calendarTheta`. */
export async function computeGreeks(marks: Marks): Promise<GreekColumns> {
  const { kind, rate, escrow, escrowDuration, firstRow } = marks;
  const greeks = {
    ...runPricer(
      (index) => firstRow + index,
      () => blackScholesGreekArrays(gatherEuropeans(marks)),
    ),
    ...allocateColumns(['cashDividendRho', 'calendarTheta', 'vixDelta', 'vixVega'], kind.length),
  };
  const { delta, theta, rho, cashDividendRho } = greeks;
  for (let row = 0; row < kind.length; row++) {
    if (isLinear(kind[row])) setFutureGreeks(greeks, marks, row);
    else if (kind[row] === ContractKind.expired) setLinearGreeks(greeks, row, 0, 0);
    if (escrow[row] === 0) continue;
    // The escrowed dividends gain interest as time passes, and lose value as the rate rises.
    theta[row] -= rate[row] * escrow[row] * delta[row];
    rho[row] += escrowDuration[row] * delta[row];
    cashDividendRho[row] = -escrow[row] * delta[row];
  }
  await forEachAmericanBatch(marks, (batch, rows) => {
    const american = americanGreekArrays(batch);
    for (const [name, column] of Object.entries(american))
      scatterRows(column, rows, greeks[name as keyof typeof american]);
    scatterRows(computeAmericanDividendRho(batch, american.price), rows, cashDividendRho);
  });
  greeks.calendarTheta.set(theta);
  return greeks;
}
