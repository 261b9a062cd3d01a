import { adviseOption, composeMessage, listWarnings } from '@surr/kernel';
import type { Listing } from '../chain/listings.ts';
import { checkIsComplete } from '../chain/quote-file.ts';
import { FileError } from '../file-error.ts';
import type { DropReason, Expiry, Snapshot } from '../snapshot.ts';
import { formatDay, formatInstant } from '../time/clock.ts';
import type { Stamp } from '../time/stamps.ts';
import { createExpiryMarkets, getImpliedSpot, removePremiums, solveAmericanCarries } from './american.ts';
import { type Carry, fitParityCarries } from './forwards.ts';
import { findGivenCarry } from './given-forwards.ts';
import type { Market, MarketInputs } from './market-inputs.ts';
import { describeMissingCarry, describeMissingType, hasParityPairs, listMissingDates } from './missing-inputs.ts';
import { convertMoneyness, type MoneynessBase } from './moneyness.ts';
import { type DropRecorder, getQuoteSides, groupSeries, inferOptionTypes, type Series } from './series.ts';
import { computeSmiles, interpolateAtmVol, selectSmileQuotes } from './smile.ts';
import { isStale, resolveSnapshotTime } from './snapshot-time.ts';
import { computeVarianceStrip } from './variance-strip.ts';
import { collectWarnings } from './warnings.ts';

/** In a live market about one quote in a hundred has neither bid nor ask. */
const MAX_UNQUOTED_FRACTION = 0.9;
/** In years. Beyond it, unknown dividends make the forward's present value a poor estimate of the spot. */
const MAX_PARITY_SPOT_EXPIRY = 45 / 365;
const MAX_REMARK_COUNT = 50;

export interface SnapshotOptions {
  readonly inputs: MarketInputs;
  readonly asOf?: Stamp;
  readonly moneynessBase?: MoneynessBase;
}

export function buildSnapshot(listing: Listing, { inputs, asOf, moneynessBase }: SnapshotOptions): Snapshot {
  const { file, underlying, rows } = listing;
  const { ticker, kind, exercise, exchange } = underlying;
  checkIsQuoted(listing);
  const valuation = resolveSnapshotTime(listing, asOf);
  const now = Date.parse(valuation.instant);
  const dropped: Partial<Record<DropReason, number>> = {};
  const recordDrop: DropRecorder = (reason, count = 1) => {
    if (count > 0) dropped[reason] = (dropped[reason] ?? 0) + count;
  };
  const listedSeries = groupSeries(listing, now, recordDrop);
  const isUntyped = file.basis !== 'vol' && rows.some((row) => file.columns.sign[row] === 0);
  const hasBothTypes =
    isUntyped && (dropped.duplicate !== undefined || listedSeries.some(({ calls }) => calls.length > 0));
  const allSeries = isUntyped ? (hasBothTypes ? undefined : inferOptionTypes(listedSeries)) : listedSeries;
  const hasPairs = hasBothTypes || hasParityPairs(file, listedSeries);
  const fileSpot = findFileSpot(listing);
  checkIsComplete(file, [
    ...listMissingDates(listing, asOf !== undefined, inputs.areDated),
    !allSeries && describeMissingType(file, hasBothTypes),
    !hasPairs &&
      listedSeries.length > 0 &&
      describeMissingCarry(file, kind, inputs.hasSpot || fileSpot !== undefined, inputs.hasRate),
  ]);

  const inputMarket = inputs.getMarket(now, exchange);
  const market = { ...inputMarket, spot: inputMarket.spot ?? fileSpot };
  // A vendor's vols already exclude the early-exercise premium.
  const hasPremiums = exercise === 'american' && file.basis !== 'vol';
  const expiries = buildExpiries(
    listing,
    allSeries ?? [],
    { market, hasPairs, hasPremiums, moneynessBase },
    recordDrop,
  );
  if (expiries.length === 0) {
    const counts = Object.entries(dropped).map(([reason, count]) => `${count} ${reason}`);
    const advice =
      dropped.noForward && file.basis !== 'vol'
        ? '. A forward needs a call and a put at two strikes, or at one with a given rate, and calls that fall with the strike, priced in its units'
        : dropped.noForward
          ? composeMessage`. Give ${adviseOption('spot')} and ${adviseOption('rate')}`
          : '';
    throw new FileError(
      { file: file.name },
      composeMessage`no quote is usable at ${valuation.instant}: ${counts.join(', ')}${advice}`,
    );
  }

  const [first] = expiries;
  const impliesSpot = kind !== 'volatility' && first.forwardBasis !== 'spot';
  const impliedSpot = impliesSpot ? getImpliedSpot(first.years, first, market) : undefined;
  const paritySpot = first.years <= MAX_PARITY_SPOT_EXPIRY ? impliedSpot : undefined;
  const spot = market.spot ?? paritySpot;
  const { dividends } = inputMarket;
  const snapshot = {
    underlying: ticker,
    kind,
    exercise,
    valuation,
    ...(isStale(listing, valuation) && { stale: true as const }),
    ...(spot !== undefined && { spot }),
    ...(paritySpot !== undefined && { paritySpot }),
    ...(dividends.length > 0 && { dividends }),
    remarks: file.scan.sections.flatMap(({ titles }) => titles.remarks).slice(0, MAX_REMARK_COUNT),
    expiries,
    dropped,
  };
  const warnings = collectWarnings(snapshot, impliedSpot, underlying, market, hasPremiums);
  return { ...snapshot, ...listWarnings([...listing.warnings, ...warnings]) };
}

interface ExpiryInputs {
  readonly market: Market;
  readonly hasPairs: boolean;
  readonly hasPremiums: boolean;
  readonly moneynessBase?: MoneynessBase;
}

function buildExpiries(
  listing: Listing,
  allSeries: readonly Series[],
  { market, hasPairs, hasPremiums, moneynessBase }: ExpiryInputs,
  recordDrop: DropRecorder,
): Expiry[] {
  let carries: (Carry | undefined)[];
  // A volatility index cannot be held, so its level gives no forward.
  const carryMarket = listing.underlying.kind === 'volatility' ? { ...market, spot: undefined } : market;
  if (!hasPairs) carries = allSeries.map((series) => findGivenCarry(series, listing.file, carryMarket));
  else carries = hasPremiums ? solveAmericanCarries(allSeries, market) : fitParityCarries(allSeries, market.curve);
  const expiryMarkets = hasPremiums ? createExpiryMarkets(allSeries, carries, market) : undefined;
  const inputs = allSeries.flatMap((series, i) => {
    const [carry, expiryMarket] = [carries[i], expiryMarkets?.[i]];
    if (!carry) {
      recordDrop('noForward', series.calls.length + series.puts.length);
      return [];
    }
    const struck = convertMoneyness(series, listing.file, carry.forward, market.spot, moneynessBase);
    const listed = selectSmileQuotes(struck, carry.forward, recordDrop);
    const european = expiryMarket ? removePremiums(listed, expiryMarket) : listed;
    recordDrop('noImpliedVol', listed.length - european.length);
    return { series, quotes: european, expiry: series.expiry, carry };
  });
  return computeSmiles(inputs, listing.file, recordDrop).flatMap((quotes, i) => {
    const { series, expiry, carry } = inputs[i];
    const { settlement, roots, isMonthly } = series;
    if (quotes.strike.length === 0) return [];
    const varianceStrip =
      listing.file.basis === 'spread' && !hasPremiums && computeVarianceStrip(series, carry.discount);
    return {
      date: formatDay(settlement.day),
      root: [...roots].filter(Boolean).sort().join('+'),
      settlement: formatInstant(settlement.instant, listing.underlying.exchange.zone),
      monthly: isMonthly,
      years: expiry,
      ...carry,
      atmVol: interpolateAtmVol(quotes),
      quotes,
      ...(series.crossedStrikes.length > 0 && { crossedStrikes: [...new Set(series.crossedStrikes)] }),
      ...(varianceStrip && { varianceStrip }),
    };
  });
}

function findFileSpot({
  file: {
    columns: { spot },
  },
  rows,
}: Listing): number | undefined {
  return spot?.[rows.find((row) => spot[row] > 0) ?? -1];
}

/** Rejects a file with almost no quotes: the remainder are resting or stale orders, and would give a wrong surface. */
function checkIsQuoted({ file, rows }: Listing): void {
  if (file.basis !== 'spread') return;
  const { bids, asks } = getQuoteSides(file);
  let unquotedCount = 0;
  for (const row of rows) if (!(bids[row] > 0 || asks[row] > 0)) unquotedCount++;
  if (unquotedCount <= MAX_UNQUOTED_FRACTION * rows.length) return;
  throw new FileError(
    { file: file.name },
    `${unquotedCount} of its ${rows.length} quotes have a zero bid and ask, as when a file is saved between sessions; ` +
      'download it again in trading hours',
  );
}
