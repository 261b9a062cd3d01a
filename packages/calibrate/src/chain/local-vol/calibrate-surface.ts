import {
  checkFields,
  createInputError,
  createWarning,
  type FieldSchemas,
  listWarnings,
  optional,
  type Warning,
} from '@surr/kernel';
import type { Expiry, Snapshot } from '@surr/market';
import { createTabulatedSurface, LOCAL_VOL, type LocalVolSurface, MAX_SLICE_COUNT } from '@surr/pricing';
import { isInsideSpread } from '../../calibrate.ts';
import { checkSnapshot } from '../calibrate-chain.ts';
import { collectQuoteWarnings } from '../fit-warnings.ts';
import { describeMarket, describeResiduals, type ResidualFields } from '../report.ts';
import type { FittedExpiry } from '../residuals.ts';
import { checkQuotes } from './check-quotes.ts';
import { findContradictions } from './contradictions.ts';
import { fitClock } from './events.ts';
import { fitSlices } from './fit-slices.ts';
import { describeSurfaceOptions, type SurfaceOptions } from './options.ts';
import { checkPins, listSliceQuotes, removeCrossedQuotes, resolvePins } from './slice-quotes.ts';
import { createSurfaceFit, type OutsideQuote, requireSurfaceFit, type SurfaceFit } from './surface-fit.ts';
import { createWarmInitializer } from './warm-start.ts';
import { weighQuotes } from './weigh-quotes.ts';

export interface CalibrateSurfaceOptions extends SurfaceOptions {
  /** An earlier surface of the same underlying to start from. Its strikes and expiries may differ. Default none. */
  readonly warmStart?: SurfaceFit;
}

/** A smaller fraction of quotes inside their spread gives a warning. */
const MIN_INSIDE_SPREAD = 0.95;

function describeOptions(): FieldSchemas<CalibrateSurfaceOptions> {
  return {
    ...describeSurfaceOptions(),
    warmStart: optional(requireSurfaceFit()),
  };
}

/** Fits an arbitrage-free local-vol surface to every quote of a chain, inside the spread where the quotes admit it. */
export async function calibrateSurface(snapshot: Snapshot, options: CalibrateSurfaceOptions = {}): Promise<SurfaceFit> {
  checkSnapshot(snapshot);
  const { pins = [], warmStart } = checkFields('options', options, describeOptions);
  checkQuotes(snapshot.expiries);
  const initialize = warmStart && createWarmInitializer(warmStart, snapshot);
  const { expiries: quoted, warnings: selectorWarnings } = weighQuotes(snapshot, options);
  if (!quoted.some(({ quotes }) => removeCrossedQuotes(quotes).vol.length > 0)) {
    throw createInputError(RangeError, 'snapshot', 'must have at least one quote that is neither crossed nor excluded');
  }
  const market = describeMarket(snapshot);
  const resolvedPins = resolvePins(pins, market);
  const sliceQuotes = listSliceQuotes(quoted, resolvedPins);
  if (sliceQuotes.length > MAX_SLICE_COUNT) {
    throw createInputError(
      RangeError,
      'snapshot',
      `must have at most ${MAX_SLICE_COUNT} expiries, got ${sliceQuotes.length}`,
    );
  }

  const { table, slices } = await fitSlices(sliceQuotes, initialize, options);
  const { clock, events, warnings: eventWarnings } = fitClock(snapshot, sliceQuotes, table, options);
  const surface = createTabulatedSurface(table, clock);
  checkPins(resolvedPins, surface);

  const { expiries, ...residuals } = describeSmiles(quoted, surface);
  const outsideQuotes = listOutsideQuotes(expiries);
  const spreadWarnings = collectSpreadWarnings(outsideQuotes.length, residuals.quotes);
  return createSurfaceFit(
    {
      model: LOCAL_VOL,
      ...market,
      ...residuals,
      outsideQuotes,
      contradictions: findContradictions(quoted, expiries),
      events,
      expiries,
      surface: { gridScale: table.grid.scale, slices, clock },
      ...listWarnings([...collectQuoteWarnings(snapshot), ...selectorWarnings, ...eventWarnings, ...spreadWarnings]),
    },
    surface,
  );
}

/** If every bid equals its ask, the quotes are mids and have no spread to be inside. */
function describeSmiles(expiries: readonly Expiry[], surface: LocalVolSurface): ResidualFields {
  let rowCount = 0;
  const slices = expiries.map((expiry) => {
    rowCount += expiry.quotes.vol.length;
    return { expiry, from: rowCount - expiry.quotes.vol.length, to: rowCount };
  });
  const [years, strike, moneyness, vol, bidVol, askVol] = Array.from({ length: 6 }, () => new Float64Array(rowCount));
  const logMoneyness = new Float64Array(rowCount);
  for (const { expiry, from, to } of slices) {
    years.fill(expiry.years, from, to);
    for (const [name, column] of Object.entries({ strike, moneyness, vol, bidVol, askVol })) {
      const values = expiry.quotes[name as keyof Expiry['quotes']];
      if (values) column.set(values, from);
      else column.fill(Number.NaN, from, to);
    }
  }
  for (let row = 0; row < rowCount; row++) logMoneyness[row] = Math.log(moneyness[row]);
  if (bidVol.every((bid, row) => bid === askVol[row])) bidVol.fill(Number.NaN);
  const columns = { expiry: years, strike, moneyness, vol, bidVol, askVol };
  return describeResiduals({ slices, columns }, surface.getVols(years, logMoneyness));
}

export function listOutsideQuotes(expiries: readonly FittedExpiry[]): OutsideQuote[] {
  const outsideQuotes: OutsideQuote[] = [];
  for (const { date, root, years, smile } of expiries) {
    if (!smile.bidVol || !smile.askVol) continue;
    for (let row = 0; row < smile.strike.length; row++) {
      const [bidVol, askVol, modelVol] = [smile.bidVol[row], smile.askVol[row], smile.modelVol[row]];
      if (isInsideSpread(modelVol, bidVol, askVol)) continue;
      outsideQuotes.push({ date, root, years, strike: smile.strike[row], bidVol, askVol, modelVol });
    }
  }
  return outsideQuotes;
}

function collectSpreadWarnings(count: number, quoteCount: number): Warning[] {
  if (1 - count / quoteCount >= MIN_INSIDE_SPREAD) return [];
  const message = `The surface is outside the spread of ${count} of ${quoteCount} quotes, which may be stale or contradict each other.`;
  return [createWarning('quotesOutsideSpread', message, { count })];
}
