// A second-order Taylor expansion of each position's value, from the Greeks under the earlier fit.
import { checkFields, createInputError, createWarning, type FieldSchemas, listWarnings } from '@surr/kernel';
import { ContractKind, explainMissingVixLaw, listRoots } from './book.ts';
import { getYearsBetween } from './calendar.ts';
import { getRemainingTime, moveCarry } from './carry.ts';
import { type Chunk, describeRiskOptions, forEachChunk, type RiskOptions } from './chunks.ts';
import { computeVolRatios } from './clock-decay.ts';
import type { ValuationContext } from './context.ts';
import { type Convention, resolveConvention } from './conventions.ts';
import { getValuationContext, type MarketFit } from './market-fit.ts';
import { type MarketMove, resolveMove, sumDividends } from './market-move.ts';
import { createMarker } from './marks.ts';
import { type Positions, resolvePositions } from './positions.ts';
import { getPayoff } from './price-contracts.ts';
import { allocateColumns, sumValues } from './result-columns.ts';
import { DAYS_PER_YEAR, describeMarketShocks } from './scenario.ts';
import { collectWarnings, type RiskResult } from './value-book.ts';
import { forEachEarlyExercise, priceChunk, valueChunk } from './value-chunk.ts';
import { getPositionValue } from './value-positions.ts';
import { regroupVixTerms } from './vix-pnl.ts';

const GREEK_TERMS = [
  'delta',
  'gamma',
  'theta',
  'vega',
  'vanna',
  'volga',
  'charm',
  'veta',
  'rho',
  'dividend',
  'vixVega',
] as const;

/** `pnl` is `after` less `before`, and also the sum of the terms that follow it. */
export const PNL_TERMS = ['before', 'after', 'pnl', ...GREEK_TERMS, 'residual'] as const;
export type PnlTerm = (typeof PNL_TERMS)[number];

export interface ExplainPnlOptions extends RiskOptions {
  /** The calendar days between the fits. It is required if either has no date, and refused otherwise. */
  readonly elapsedDays?: number;
}

/** In money, for the positions as sized. `after` includes the payoffs, dividends and futures margin received. */
export interface PnlExplanation extends RiskResult {
  /** The time between the two fits, in years. */
  readonly elapsedYears: number;
  /** The change in the spot, plus the cash dividends that went ex. */
  readonly spotMove: number;
  /** Each term of the P&L, for each position. */
  readonly rows: Readonly<Record<PnlTerm, Float64Array>>;
  /** Each term of the P&L, for the whole book. */
  readonly totals: Readonly<Record<PnlTerm, number>>;
}

function describeExplainPnlOptions(): FieldSchemas<ExplainPnlOptions> {
  return { elapsedDays: describeMarketShocks().rollDays, ...describeRiskOptions() };
}

function checkUnderlyings(before: ValuationContext, after: ValuationContext): void {
  const [beforeRoots, afterRoots] = [listRoots(before.listings), listRoots(after.listings)];
  if (beforeRoots.length === 0 || afterRoots.length === 0 || afterRoots.some((root) => beforeRoots.includes(root)))
    return;
  const reason = `must be of the same underlying as before, ${before.listings.underlying}, got ${after.listings.underlying}`;
  throw createInputError(RangeError, 'after', reason);
}

function getElapsedYears(before: ValuationContext, after: ValuationContext, elapsedDays?: number): number {
  const [start, end] = [before.listings.valuation, after.listings.valuation];
  const hasDates = start.basis !== 'nominal' && end.basis !== 'nominal';
  if (hasDates === (elapsedDays !== undefined)) {
    const reason = hasDates
      ? 'must not be given, since both fits have a date'
      : 'must be given, since a fit has no date';
    throw createInputError(RangeError, 'elapsedDays', reason);
  }
  if (elapsedDays !== undefined) return elapsedDays / DAYS_PER_YEAR;
  const elapsed = getYearsBetween(start.instant, end.instant);
  if (elapsed >= 0) return elapsed;
  throw createInputError(RangeError, 'after', `must not be earlier than before, ${start.instant}, got ${end.instant}`);
}

/** The terms for one unit of each row. `roll` takes the earlier market to the later time and spot. */
async function explainChunk(
  before: ValuationContext,
  after: ValuationContext,
  convention: Convention,
  roll: MarketMove,
  chunk: Chunk,
): Promise<Record<'before' | 'after' | (typeof GREEK_TERMS)[number], Float64Array>> {
  const { elapsed } = roll;
  const fitSpotMove = roll.spot - before.market.spot;
  const marker = createMarker(before, convention, chunk);
  const valuation = await valueChunk(before, convention, marker, resolveMove(before, {}));
  const { marks: start, vix } = valuation;
  const expiry = chunk.expiry.map((time) => getRemainingTime(time, elapsed));
  const endMarker = createMarker(after, 'stickyStrike', { ...chunk, expiry });
  const { marks: end, prices } = await priceChunk(endMarker, resolveMove(after, {}));
  const rolled = moveCarry(before.market, marker.base, roll);
  const volRatios = computeVolRatios(before.surface.clock, chunk.expiry, elapsed);

  const terms = allocateColumns(GREEK_TERMS, expiry.length);
  for (let row = 0; row < expiry.length; row++) {
    // A VIX row is expanded in its own future and vol, and regrouped below.
    const isVix = vix !== undefined && chunk.isVix[row] === 1;
    const greeks = isVix ? vix.own : valuation.greeks;
    const response = isVix ? undefined : valuation.response;
    const spotMove = isVix ? end.riskySpot[row] - start.riskySpot[row] : fitSpotMove;
    if (start.expiry[row] === 0 && elapsed > 0 && chunk.kind[row] !== ContractKind.stock) {
      // It settled at the time of the earlier fit.
      prices[row] = valuation.greeks.price[row];
      continue;
    }
    if (expiry[row] === 0) prices[row] = getPayoff(chunk, row, (isVix ? end : rolled).riskySpot[row]);
    terms.delta[row] = greeks.delta[row] * spotMove;
    if (start.expiry[row] === 0) continue;
    terms.gamma[row] = (greeks.gamma[row] * spotMove * spotMove) / 2;
    terms.theta[row] = greeks.calendarTheta[row] * (start.expiry[row] - expiry[row]);
    if (expiry[row] === 0) continue;

    const remainingFraction = expiry[row] / start.expiry[row];
    let fixedVolDelta = greeks.delta[row];
    if (chunk.kind[row] === ContractKind.option) {
      // The convention's move of the vol belongs to delta and gamma, and the clock's to theta.
      const spotVolMove = response ? (response.slope[row] + (response.curvature[row] * spotMove) / 2) * spotMove : 0;
      const volMove = end.vol[row] - start.vol[row] - spotVolMove;
      const clockVolMove = isVix ? 0 : start.vol[row] * (volRatios[row] - 1);
      terms.theta[row] += greeks.vega[row] * clockVolMove;
      terms.vega[row] = greeks.vega[row] * (volMove - clockVolMove);
      terms.vanna[row] = greeks.vanna[row] * spotMove * volMove;
      terms.volga[row] = (greeks.volga[row] * volMove * volMove) / 2;
      // But for carry, a price depends on time through vol x √T alone. So time acts as this further move in the vol.
      const timeVolMove = end.vol[row] * (Math.sqrt(remainingFraction) - 1);
      const unexplainedMove = timeVolMove + (start.vol[row] * (1 - remainingFraction)) / 2;
      terms.charm[row] = greeks.vanna[row] * spotMove * timeVolMove;
      terms.veta[row] =
        greeks.vega[row] * unexplainedMove + greeks.volga[row] * timeVolMove * (volMove + timeVolMove / 2);
      if (response) fixedVolDelta -= greeks.vega[row] * response.slope[row];
    }
    // A change in a zero rate acts over the time that remains.
    const rateMove = end.rate[row] - start.rate[row];
    const yieldMove = end.dividendYield[row] - start.dividendYield[row];
    const escrowMove = end.escrow[row] - rolled.escrow[row] + rateMove * rolled.escrowDuration[row];
    terms.rho[row] = greeks.rho[row] * rateMove * remainingFraction;
    terms.dividend[row] = greeks.dividendRho[row] * yieldMove * remainingFraction - fixedVolDelta * escrowMove;
  }
  if (marker.vix && vix) regroupVixTerms(terms, marker.vix.rows, vix, valuation, end, fitSpotMove);
  forEachEarlyExercise(chunk, roll, prices, (row, payoff) => prices.fill(payoff, row, row + 1));
  return { ...terms, before: valuation.greeks.price, after: prices };
}

/** Splits the change in the value of positions between two fits into their Greeks and a residual. */
export async function explainPnl(
  before: MarketFit,
  after: MarketFit,
  book: Positions,
  options: ExplainPnlOptions = {},
): Promise<PnlExplanation> {
  const [start, end] = [getValuationContext(before, 'before'), getValuationContext(after, 'after')];
  checkFields('options', options, describeExplainPnlOptions);
  checkUnderlyings(start, end);
  const convention = resolveConvention(start, options);
  const elapsed = getElapsedYears(start, end, options.elapsedDays);
  const positions = resolvePositions(start, book);
  const missingLaw = positions.isVix.includes(1) && explainMissingVixLaw(end);
  if (missingLaw) throw createInputError(RangeError, 'after', `must value the book's VIX rows, but ${missingLaw}`);
  const { size, kind, expiry } = positions;
  const spot = end.market.spot + sumDividends(start.market.cashDividends, elapsed);
  const roll = { ...resolveMove(start, {}), spot, elapsed, keepsCarry: false };

  const rows = allocateColumns(PNL_TERMS, size.length);
  await forEachChunk(positions, options, async (chunk) => {
    const terms = await explainChunk(start, end, convention, roll, chunk);
    for (let i = 0, row = chunk.firstRow; i < chunk.expiry.length; i++, row++) {
      rows.before[row] = getPositionValue(positions, row, terms.before[i]);
      rows.pnl[row] = size[row] * (terms.after[i] - terms.before[i]);
      rows.after[row] = rows.before[row] + rows.pnl[row];
    }
    for (const name of GREEK_TERMS) rows[name].set(terms[name], chunk.firstRow);
  });
  const { residual } = rows;
  residual.set(rows.pnl);
  for (const column of GREEK_TERMS.map((name) => rows[name])) {
    for (let row = 0; row < size.length; row++) {
      column[row] *= size[row];
      residual[row] -= column[row];
    }
  }

  const warnings = [...collectWarnings(start, book, positions, false).warningDetails, ...end.warningDetails];
  const isListed = (row: number): boolean => kind[row] === ContractKind.option || kind[row] === ContractKind.future;
  if (expiry.some((time, row) => time > 0 && getRemainingTime(elapsed, time) > 0 && isListed(row))) {
    const message = "Some contracts expired between the two fits. They were settled at the later fit's spot.";
    warnings.push(createWarning('assumedSettlement', message));
  }
  return {
    convention,
    elapsedYears: elapsed,
    spotMove: spot - start.market.spot,
    rows,
    totals: Object.fromEntries(PNL_TERMS.map((name) => [name, sumValues(rows[name])])) as Record<PnlTerm, number>,
    ...listWarnings([...new Map(warnings.map((warning) => [warning.message, warning])).values()]),
  };
}
