// The highest call prices that an expiry's asks admit are their lower convex hull. A bid above that hull, at the same
// expiry or an earlier one, is an arbitrage: sell it, and buy the options at the hull's vertices on either side.
import type { Expiry, ExpiryQuotes } from '@surr/market';
import { findIntervalEnd, getOutOfTheMoneyPrice } from '@surr/pricing';
import type { FittedExpiry } from '../residuals.ts';
import { removeCrossedQuotes } from './slice-quotes.ts';
import { completeSpreads, hasSpreads, type Spread } from './spreads.ts';

export interface ContradictionLeg extends Pick<Expiry, 'date' | 'root' | 'years'> {
  /** The strike, in the units of the spot. */
  readonly strike: number;
  /** The bid is too high for the asks. */
  readonly side: 'bid' | 'ask';
}

/** Quotes that no surface without arbitrage can all contain. */
export interface Contradiction {
  /** The arbitrage bound that the quotes violate. */
  readonly kind: 'crossed' | 'vertical' | 'butterfly' | 'calendar';
  /** The bid, and then one or two asks. */
  readonly legs: readonly ContradictionLeg[];
  /** The bid's excess over the asks' bound on it, as a price. Absent for a crossed quote that the reader dropped. */
  readonly amount?: number;
}

/** A vertex of the hull: a call's ask on a forward of 1. The first is the underlying, with a strike of 0. */
interface Vertex {
  readonly strike: number;
  readonly moneyness: number;
  readonly ask: number;
}

interface CallQuotes {
  readonly expiry: Expiry;
  readonly quotes: ExpiryQuotes;
  /** The hull is constant after the last. */
  readonly vertices: readonly Vertex[];
  readonly vertexMoneyness: readonly number[];
  getBid(row: number): number;
}

/** A bid is compared with the asks of this many later expiries, at most. */
const MAX_LATER_COUNT = 4;
/** Of the forward. Quotes on a price grid are often exactly collinear. */
const PRICE_TOLERANCE = 1e-10;

function getSpreads(quotes: ExpiryQuotes): Spread {
  return hasSpreads(quotes) ? (quotes as Spread) : completeSpreads(quotes);
}

function getSlope(from: Vertex, to: Vertex): number {
  return (to.ask - from.ask) / (to.moneyness - from.moneyness);
}

function priceCall({ years }: Expiry, moneyness: number, vol: number): number {
  return getOutOfTheMoneyPrice(Math.log(moneyness), vol * Math.sqrt(years)) + Math.max(1 - moneyness, 0);
}

function convertToCalls(expiry: Expiry): CallQuotes {
  const quotes = removeCrossedQuotes(expiry.quotes);
  const { bidVol, askVol } = getSpreads(quotes);
  const vertices = [{ strike: 0, moneyness: 0, ask: 1 }];
  for (const [row, moneyness] of quotes.moneyness.entries()) {
    const vertex = { strike: quotes.strike[row], moneyness, ask: priceCall(expiry, moneyness, askVol[row]) };
    let last = vertices.length - 1;
    if (vertex.ask >= vertices[last].ask) continue;
    while (last > 0 && getSlope(vertices[last - 1], vertex) <= getSlope(vertices[last - 1], vertices[last])) last--;
    vertices.length = last + 1;
    vertices.push(vertex);
  }
  const getBid = (row: number): number => priceCall(expiry, quotes.moneyness[row], bidVol[row]);
  return { expiry, quotes, vertices, vertexMoneyness: vertices.map(({ moneyness }) => moneyness), getBid };
}

function createLeg({ date, root, years }: Expiry, strike: number, side: ContradictionLeg['side']): ContradictionLeg {
  return { date, root, years, strike, side };
}

/** The bid in `row` of `sold` against the asks of `bought`. */
function findArbitrage(
  sold: CallQuotes,
  row: number,
  bought: CallQuotes,
): (Contradiction & { amount: number }) | undefined {
  const [moneyness, bid] = [sold.quotes.moneyness[row], sold.getBid(row)];
  const end = findIntervalEnd(bought.vertexMoneyness, moneyness);
  const [left, right] = [bought.vertices[end - 1], bought.vertices[end]];
  let excess = bid - right.ask + getSlope(left, right) * Math.max(right.moneyness - moneyness, 0);
  if (!(excess > PRICE_TOLERANCE)) return undefined;
  let asks = end === 1 || moneyness >= right.moneyness ? [right] : [left, right];
  if (sold === bought && asks.length === 2) {
    // A call must cost no more than one of lower strike, and a put no more than one of higher strike.
    const [callExcess, putExcess] = [bid - left.ask, bid + moneyness - right.ask - right.moneyness];
    if (callExcess > Math.max(putExcess, PRICE_TOLERANCE)) [asks, excess] = [[left], callExcess];
    else if (putExcess > PRICE_TOLERANCE) [asks, excess] = [[right], putExcess];
  }
  return {
    kind: sold !== bought ? 'calendar' : asks.length === 1 ? 'vertical' : 'butterfly',
    legs: [
      createLeg(sold.expiry, sold.quotes.strike[row], 'bid'),
      ...asks.map(({ strike }) => createLeg(bought.expiry, strike, 'ask')),
    ],
    amount: excess * sold.expiry.forward * sold.expiry.discount,
  };
}

function listCrossedQuotes(expiry: Expiry): Contradiction[] {
  const { strike: strikes, moneyness, bidVol, askVol } = expiry.quotes;
  const createLegs = (strike: number): ContradictionLeg[] => [
    createLeg(expiry, strike, 'bid'),
    createLeg(expiry, strike, 'ask'),
  ];
  const crossed = (expiry.crossedStrikes ?? []).map(
    (strike): Contradiction => ({ kind: 'crossed', legs: createLegs(strike) }),
  );
  for (let row = 0; bidVol && askVol && row < strikes.length; row++) {
    if (bidVol[row] <= askVol[row]) continue;
    const [bid, ask] = [bidVol[row], askVol[row]].map((vol) => priceCall(expiry, moneyness[row], vol));
    crossed.push({
      kind: 'crossed',
      legs: createLegs(strikes[row]),
      amount: (bid - ask) * expiry.forward * expiry.discount,
    });
  }
  return crossed;
}

/** The strikes at which the surface is below the bid, and whether it is above any ask. */
function findOutsideSides({ quotes }: Expiry, { smile }: FittedExpiry): { highBids: Set<number>; hasLowAsk: boolean } {
  const { bidVol, askVol } = getSpreads(quotes);
  const highBids = new Set<number>();
  let hasLowAsk = false;
  for (let row = 0; row < bidVol.length; row++) {
    if (smile.modelVol[row] < bidVol[row]) highBids.add(quotes.strike[row]);
    else if (smile.modelVol[row] > askVol[row]) hasLowAsk = true;
  }
  return { highBids, hasLowAsk };
}

/**
 * The surface has no arbitrage, so every contradiction has a quote outside it. Each bid outside is listed with its
 * earliest contradiction. One low ask may contradict many bids inside, of which only the furthest off is listed.
 */
export function findContradictions(expiries: readonly Expiry[], fitted: readonly FittedExpiry[]): Contradiction[] {
  const sides = expiries.map((expiry, index) => findOutsideSides(expiry, fitted[index]));
  const calls: CallQuotes[] = [];
  const getCalls = (index: number): CallQuotes => (calls[index] ??= convertToCalls(expiries[index]));
  return expiries.flatMap((expiry, index) => {
    const { highBids } = sides[index];
    const found = new Map<string, Contradiction>();
    const listedRows = new Set<number>();
    for (let later = index; later <= index + MAX_LATER_COUNT && later < expiries.length; later++) {
      if (highBids.size === 0 && !sides[later].hasLowAsk) continue;
      const [sold, bought] = [getCalls(index), getCalls(later)];
      for (let row = 0; row < sold.quotes.strike.length && bought.vertices.length > 1; row++) {
        const isOutside = highBids.has(sold.quotes.strike[row]);
        const arbitrage =
          (isOutside ? !listedRows.has(row) : sides[later].hasLowAsk) && findArbitrage(sold, row, bought);
        if (!arbitrage) continue;
        const key = isOutside ? `${row}` : `${later} ${arbitrage.legs.slice(1).map(({ strike }) => strike)}`;
        if (!(Number(found.get(key)?.amount) >= arbitrage.amount)) found.set(key, arbitrage);
        listedRows.add(row);
      }
    }
    return [...listCrossedQuotes(expiry), ...found.values()];
  });
}
