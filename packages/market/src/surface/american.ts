// Removes the early-exercise premium from American quotes.
import {
  americanImpliedVols,
  americanPrices,
  black76ImpliedVols,
  black76Prices,
  getSpotRange,
  type OptionType,
} from '@surr/pricing';
import { type Carry, fitParityCarries, listPairs } from './forwards.ts';
import { computeDividendPresentValue, type Market } from './market-inputs.ts';
import { fitParity } from './parity.ts';
import type { Quote, Series } from './series.ts';

/** One expiry's inputs to the American pricer. */
export interface ExpiryMarket {
  readonly expiry: number;
  readonly carry: Carry;
  readonly spot: number;
  readonly market: Market;
}

/** One expiry in the iteration for the forwards. */
interface PairState {
  /** The American pairs still in use. */
  readonly quoted: Series;
  /** The same pairs minus their premiums under `expiryMarket`. */
  readonly european: Series;
  readonly expiryMarket?: ExpiryMarket;
}

/** Pairs are selected within this many standard deviations of the forward. Deeper options are exercised immediately. */
const PAIR_DEVIATIONS = 1;
const [MIN_PAIR_COUNT, MAX_PAIR_COUNT] = [6, 16];
const MAX_PASS_COUNT = 40;
/** The rate that parity gives can cycle, since the expiry that supplies it may change. After this pass it is fixed. */
const MAX_RATE_PASS_COUNT = 16;
/** So can the choice between the quoted and the implied spot. */
const MAX_SPOT_PASS_COUNT = 8;
/** The change in one pass that counts as convergence: relative for a forward or the spot, absolute for a discount. */
const TOLERANCE = 1e-5;
/**
 * The limit on the absolute value of dividend yield × expiry. Beyond it the forward and the dividends are inconsistent.
 */
const MAX_TOTAL_YIELD = 10;

/**
 * Parity holds only without the early-exercise premium, which depends on the forward and the rate. So they are solved
 * by fixed-point iteration from a premium of 0. An expiry that does not converge gets no forward.
 */
export function solveAmericanCarries(allSeries: readonly Series[], market: Market): (Carry | undefined)[] {
  let states: PairState[] = allSeries.map(selectCentralPairs).map((quoted) => ({ quoted, european: quoted }));
  let carries: (Carry | undefined)[] = [];
  let usesQuotedSpot = false;
  for (let pass = 1; ; pass++) {
    const europeans = states.map(({ european }) => european);
    carries =
      market.curve || pass <= MAX_RATE_PASS_COUNT
        ? fitParityCarries(europeans, market.curve, 'american')
        : refitForwards(europeans, carries);
    if (pass <= MAX_SPOT_PASS_COUNT) usesQuotedSpot = isQuotedSpotConsistent(allSeries, carries, market);
    const expiryMarkets = createExpiryMarkets(allSeries, carries, market, usesQuotedSpot);
    const isConverged = states.map(({ expiryMarket }, i) => isSameExpiryMarket(expiryMarkets[i], expiryMarket));
    if (isConverged.every(Boolean) || pass === MAX_PASS_COUNT)
      return carries.map((carry, i) => (isConverged[i] ? carry : undefined));
    states = states.map((state, i) => (isConverged[i] ? state : updatePairs(state, expiryMarkets[i])));
  }
}

/** The forwards at the discounts of `carries`, whose iteration has not converged and which are therefore rough. */
function refitForwards(allSeries: readonly Series[], carries: readonly (Carry | undefined)[]): (Carry | undefined)[] {
  return carries.map((carry, i) => {
    const pairs = listPairs(allSeries[i]);
    if (!carry || pairs.length === 0) return undefined;
    const { forward } = fitParity(pairs, carry.discount);
    const discountBasis = carry.discountBasis === 'none' ? 'none' : 'rough';
    return forward > 0 ? { ...carry, forward, discountBasis } : undefined;
  });
}

/** The test that a fit applies to its spot, so that valuation puts back the premium that reading removed. */
function isQuotedSpotConsistent(
  allSeries: readonly Series[],
  carries: readonly (Carry | undefined)[],
  { spot, dividends }: Market,
): boolean {
  const knownCarries = carries.filter((carry) => carry !== undefined);
  if (spot === undefined || knownCarries.length === 0) return false;
  const { min, max } = getSpotRange({
    times: allSeries.filter((_, i) => carries[i]).map(({ expiry }) => expiry),
    forwards: knownCarries.map(({ forward }) => forward),
    discounts: knownCarries.map(({ discount }) => discount),
    cashDividends: dividends,
  });
  return knownCarries[0].forwardBasis === 'spot' || (spot >= min && spot <= max);
}

/** The spot is the quoted one if the forwards agree with it, and otherwise the one that the first forward implies. */
export function createExpiryMarkets(
  allSeries: readonly Series[],
  carries: readonly (Carry | undefined)[],
  market: Market,
  usesQuotedSpot: boolean = isQuotedSpotConsistent(allSeries, carries, market),
): (ExpiryMarket | undefined)[] {
  let spot = usesQuotedSpot ? market.spot : undefined;
  return carries.map((carry, i) => {
    if (!carry) return undefined;
    const { expiry } = allSeries[i];
    spot ??= getImpliedSpot(expiry, carry, market);
    return { expiry, carry, spot, market };
  });
}

export function getImpliedSpot(expiry: number, { forward, discount }: Carry, market: Market): number {
  return forward * discount + computeDividendPresentValue(expiry, discount, market);
}

/**
 * The quotes minus their premiums, so that each mid price has the vol at which the American pricer returns the quoted
 * one. A quote with no such vol, as at or below intrinsic value, is dropped.
 */
export function removePremiums(quotes: readonly Quote[], expiryMarket: ExpiryMarket): Quote[] {
  const terms = getAmericanTerms(expiryMarket);
  if (!terms) return [];
  const { vols } = americanImpliedVols({ ...terms, ...listContracts(quotes), price: quotes.map(getMid) });
  const solved = quotes.filter((_, i) => vols[i] > 0);
  const vol = vols.filter((value) => value > 0);
  const prices = black76Prices({ ...getEuropeanTerms(expiryMarket), ...listContracts(solved), vol });
  return solved.map((quote, i) => scaleToMid(quote, prices[i]));
}

function getMid({ bid, ask }: Quote): number {
  return bid + (ask - bid) / 2;
}

function scaleToMid(quote: Quote, mid: number): Quote {
  const { isCall, strike, bid, ask, row } = quote;
  const factor = Math.max(mid / getMid(quote), 0);
  return { isCall, strike, bid: bid * factor, ask: ask * factor, row };
}

function listContracts(quotes: readonly Quote[]): { type: OptionType[]; strike: number[] } {
  return { type: quotes.map(({ isCall }) => (isCall ? 'call' : 'put')), strike: quotes.map(({ strike }) => strike) };
}

function getEuropeanTerms({ expiry, carry: { forward, discount } }: ExpiryMarket) {
  return { expiry, forward, discount };
}

/** The part of the forward that the rate and the cash dividends do not explain is a continuous dividend yield. */
function getAmericanTerms({ expiry, carry: { forward, discount }, spot, market }: ExpiryMarket) {
  const totalYield = Math.log((spot - computeDividendPresentValue(expiry, discount, market)) / (forward * discount));
  if (!(Math.abs(totalYield) < MAX_TOTAL_YIELD)) return undefined;
  const cashDividends = market.dividends.filter(({ time }) => time <= expiry);
  return { spot, expiry, rate: -Math.log(discount) / expiry, dividend: totalYield / expiry, cashDividends };
}

/**
 * Both options of a pair use the out-of-the-money option's vol from the previous pass. A pair with a quote at or below
 * intrinsic value is removed, since its shortfall would shift the parity forward on every pass.
 */
function updatePairs({ quoted, european }: PairState, expiryMarket: ExpiryMarket | undefined): PairState {
  if (!expiryMarket) return { quoted, european };
  const terms = getAmericanTerms(expiryMarket);
  if (!terms) return { quoted: selectStrikes(quoted, []), european: selectStrikes(quoted, []), expiryMarket };
  const { spot, carry } = expiryMarket;
  const hasTimeValue = (quote: Quote): boolean => getMid(quote) > (quote.isCall ? 1 : -1) * (spot - quote.strike);
  const activeStrikes = quoted.calls
    .map(({ strike }) => strike)
    .filter((strike) => getPair(quoted, strike).every(hasTimeValue));
  const outOfTheMoneyQuotes = activeStrikes.map((strike) => getPair(european, strike)[strike < carry.forward ? 1 : 0]);
  const { vols } = black76ImpliedVols({
    ...getEuropeanTerms(expiryMarket),
    ...listContracts(outOfTheMoneyQuotes),
    price: outOfTheMoneyQuotes.map(getMid),
  });
  const strikes = activeStrikes.filter((_, i) => vols[i] > 0);

  const quotes = strikes.flatMap((strike) => getPair(quoted, strike));
  const options = { ...listContracts(quotes), vol: [...vols].filter((vol) => vol > 0).flatMap((vol) => [vol, vol]) };
  const americans = americanPrices({ ...terms, ...options });
  const europeans = black76Prices({ ...getEuropeanTerms(expiryMarket), ...options });
  const converted = quotes.map((quote, i) => scaleToMid(quote, getMid(quote) - americans[i] + europeans[i]));
  const [calls, puts] = [0, 1].map((side) => strikes.map((_, i) => converted[2 * i + side]));
  return { quoted: selectStrikes(quoted, strikes), european: { ...quoted, calls, puts }, expiryMarket };
}

/** The call, then the put. */
function getPair({ calls, puts }: Series, strike: number): Quote[] {
  return [calls, puts].map((quotes) => quotes.find((quote) => quote.strike === strike) as Quote);
}

function selectStrikes(series: Series, strikes: readonly number[]): Series {
  const [calls, puts] = [0, 1].map((side) => strikes.map((strike) => getPair(series, strike)[side]));
  return { ...series, calls, puts };
}

function selectCentralPairs(series: Series): Series {
  const pairs = listPairs(series);
  if (pairs.length === 0) return selectStrikes(series, []);
  const { forward } = fitParity(pairs, 1);
  const strikes = pairs.map(({ strike }) => strike).sort((a, b) => Math.abs(a - forward) - Math.abs(b - forward));
  // An at-the-money option is worth about 0.4 standard deviations of the forward.
  const [call, put] = getPair(series, strikes[0]);
  const deviation = (getMid(call) + getMid(put)) / 0.8;
  const centralStrikes = strikes
    .filter((strike, i) => i < MIN_PAIR_COUNT || Math.abs(strike - forward) <= PAIR_DEVIATIONS * deviation)
    .sort((a, b) => a - b);
  return selectStrikes(
    series,
    centralStrikes.filter((_, i) => i % Math.ceil(centralStrikes.length / MAX_PAIR_COUNT) === 0),
  );
}

function isSameExpiryMarket(expiryMarket?: ExpiryMarket, previous?: ExpiryMarket): boolean {
  if (!expiryMarket || !previous) return expiryMarket === previous;
  const changes = [
    expiryMarket.spot / previous.spot - 1,
    expiryMarket.carry.forward / previous.carry.forward - 1,
    expiryMarket.carry.discount - previous.carry.discount,
  ];
  return changes.every((change) => Math.abs(change) <= TOLERANCE);
}
