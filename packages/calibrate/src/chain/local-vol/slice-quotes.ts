// What each slice is fitted to: an expiry's weighted quotes that are not crossed, and the pins as further quotes.
import { checkNumber, createInputError, createIntervalRule } from '@surr/kernel';
import { getForward, LOCAL_VOL_RANGES, type LocalVolSurface } from '@surr/pricing';
import { createCalendar } from '../../valuation/calendar.ts';
import type { MarketFields } from '../report.ts';
import { createFitMarket } from '../spot.ts';
import type { PinnedVol } from './options.ts';
import { EXPIRY_TOLERANCE, filterRows, type WeightedExpiry, type WeightedQuotes } from './weigh-quotes.ts';

export interface SliceQuotes extends Omit<WeightedQuotes, 'strike'> {
  readonly years: number;
  readonly pinnedRows: readonly number[];
}

export interface ResolvedPin {
  /** In `pins`. */
  readonly index: number;
  readonly years: number;
  readonly moneyness: number;
  readonly vol: number;
}

/** Far above the sum of an expiry's weights. */
export const PIN_WEIGHT = 1e5;
/** Relative. A pin this near a quote replaces it. */
const MONEYNESS_TOLERANCE = 1e-9;
const MAX_PIN_ERROR = 1e-6;

export function resolvePins(pins: readonly PinnedVol[], fields: MarketFields): ResolvedPin[] {
  if (pins.length === 0) return [];
  const [getYears, market] = [createCalendar(fields), createFitMarket(fields)];
  const [minMoneyness, maxMoneyness] = LOCAL_VOL_RANGES.logMoneyness.map(Math.exp);
  return pins.flatMap(({ expiry, root = '', strike, moneyness, vol }, index) => {
    if ((strike === undefined) === (moneyness === undefined)) {
      throw createInputError(TypeError, 'pins', 'must have one of strike and moneyness', index);
    }
    const time = typeof expiry === 'number' ? expiry : getYears(expiry, root, index);
    if (time <= 0) return [];
    const listed = fields.curve.find(({ years }) => Math.abs(years - time) <= EXPIRY_TOLERANCE);
    const years = checkNumber(
      `pins[${index}].expiry`,
      listed?.years ?? time,
      createIntervalRule(...LOCAL_VOL_RANGES.expiry),
    );
    const ratio = moneyness ?? Number(strike) / (listed?.forward ?? getForward(market, years));
    return {
      index,
      years,
      moneyness: checkNumber(`pins[${index}].moneyness`, ratio, createIntervalRule(minMoneyness, maxMoneyness)),
      vol,
    };
  });
}

function insertPin(quotes: SliceQuotes, { moneyness: ratio, vol }: ResolvedPin): SliceQuotes {
  const { moneyness, weight = moneyness.map(() => 1) } = quotes;
  const row = moneyness.findLastIndex((other) => other < ratio * (1 - MONEYNESS_TOLERANCE)) + 1;
  const replacedCount = Number(moneyness[row] <= ratio * (1 + MONEYNESS_TOLERANCE));
  const shiftedRows = quotes.pinnedRows.map((other) => (other < row ? other : other + 1 - replacedCount));
  return {
    years: quotes.years,
    moneyness: moneyness.toSpliced(row, replacedCount, ratio),
    vol: quotes.vol.toSpliced(row, replacedCount, vol),
    bidVol: quotes.bidVol?.toSpliced(row, replacedCount, vol),
    askVol: quotes.askVol?.toSpliced(row, replacedCount, vol),
    weight: weight.toSpliced(row, replacedCount, PIN_WEIGHT),
    pinnedRows: [...new Set([...shiftedRows, row])],
  };
}

export function removeCrossedQuotes<Quotes extends WeightedQuotes>(quotes: Quotes): Quotes {
  const { bidVol, askVol } = quotes;
  for (let row = 0; bidVol && askVol && row < bidVol.length; row++) {
    if (bidVol[row] > askVol[row]) return filterRows(quotes, (other) => bidVol[other] <= askVol[other]);
  }
  return quotes;
}

/** By increasing expiry. A pin at an expiry with no quotes gets a slice of its own. */
export function listSliceQuotes(expiries: readonly WeightedExpiry[], pins: readonly ResolvedPin[]): SliceQuotes[] {
  const slices = new Map<number, SliceQuotes>();
  for (const { years, quotes } of expiries) {
    const { moneyness, vol, bidVol, askVol, weight } = removeCrossedQuotes(quotes);
    if (vol.length > 0) slices.set(years, { years, moneyness, vol, bidVol, askVol, weight, pinnedRows: [] });
  }
  for (const pin of pins) {
    const { years } = pin;
    slices.set(years, insertPin(slices.get(years) ?? { years, moneyness: [], vol: [], pinnedRows: [] }, pin));
  }
  return [...slices.values()].sort((a, b) => a.years - b.years);
}

export function checkPins(pins: readonly ResolvedPin[], surface: LocalVolSurface): void {
  for (const { index, years, moneyness, vol } of pins) {
    const [fitted] = surface.getVols(Float64Array.of(years), Float64Array.of(Math.log(moneyness)));
    if (Math.abs(fitted - vol) <= MAX_PIN_ERROR) continue;
    const reason = `must admit a smooth surface without arbitrage, together with the other pins, got a vol of ${vol} where the nearest found is ${fitted}`;
    throw createInputError(RangeError, 'pins', reason, index);
  }
}
