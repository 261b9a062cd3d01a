// How `surr calibrate --model local-vol` prints a surface.

import type { Contradiction, OutsideQuote, SurfaceEvent, SurfaceFit } from '@surr/calibrate';
import { formatPercent } from '@surr/kernel';
import { describeSpot, EXPIRY_COLUMNS } from './fit-output.ts';
import { describeLeverage, isLeverageFit } from './leverage-calibration.ts';
import { SURFACE_MODEL } from './model-input.ts';
import { printDiagnostic } from './output.ts';
import { type Column, formatTable } from './table.ts';

/** Limits each table. `--json` and `--out` have every row. */
const MAX_LISTED_ROW_COUNT = 40;
/** The warnings that a surface adds to its snapshot's. */
const SURFACE_WARNING_CODES = [
  'quotesOutsideSpread',
  'unmatchedSelector',
  'eventMoveReduced',
  'leverageAboveTolerance',
];

const OUTSIDE_QUOTE_COLUMNS: readonly Column<OutsideQuote>[] = [
  { title: 'Expiry', getCell: ({ date, root }) => `${date} ${root}`.trim(), align: 'left' },
  { title: 'Strike', getCell: ({ strike }) => String(strike) },
  { title: 'Bid vol', getCell: ({ bidVol }) => formatPercent(bidVol) },
  { title: 'Ask vol', getCell: ({ askVol }) => formatPercent(askVol) },
  { title: 'Surface', getCell: ({ modelVol }) => formatPercent(modelVol) },
];

const CONTRADICTION_COLUMNS: readonly Column<Contradiction>[] = [
  { title: 'Kind', getCell: ({ kind }) => kind, align: 'left' },
  { title: 'Bid', getCell: ({ legs }) => describeLegs(legs.slice(0, 1)), align: 'left' },
  { title: 'Asks', getCell: ({ legs }) => describeLegs(legs.slice(1)), align: 'left' },
  { title: 'Amount', getCell: ({ amount }) => amount?.toPrecision(3) ?? '' },
];

const EVENT_COLUMNS: readonly Column<SurfaceEvent>[] = [
  { title: 'By', getCell: ({ date }) => date, align: 'left' },
  { title: 'Within days', getCell: ({ from, to }) => (365 * (to - from)).toFixed(1) },
  { title: 'Move', getCell: ({ move }) => formatPercent(move) },
  { title: 'Basis', getCell: ({ basis }) => basis, align: 'left' },
];

/** `legs` share one expiry. */
function describeLegs(legs: Contradiction['legs']): string {
  return [legs[0].date, legs[0].root, legs.map(({ strike }) => strike).join(', ')].filter(Boolean).join(' ');
}

function describeRows<Row>(title: string, columns: readonly Column<Row>[], rows: readonly Row[]): string[] {
  if (rows.length === 0) return [];
  const listed = rows.slice(0, MAX_LISTED_ROW_COUNT);
  const omitted = listed.length < rows.length ? ` (the first ${listed.length}; --json has all)` : '';
  return [`${title}: ${rows.length}${omitted}\n${formatTable(columns, listed)}`];
}

export function reportSurfaceWarnings({ valuation, warningDetails }: SurfaceFit): void {
  for (const { code, message } of warningDetails) {
    if (SURFACE_WARNING_CODES.includes(code)) printDiagnostic(`warning: ${valuation.instant}: ${message}`);
  }
}

export function describeSurface(fit: SurfaceFit): string {
  const { quotes, expiries, insideSpread, outsideQuotes, rmseBp } = fit;
  const inside =
    insideSpread === undefined
      ? 'They have no bids and asks'
      : `${formatPercent(insideSpread)} are inside their spread`;
  return [
    `Fitted ${SURFACE_MODEL} to ${quotes} quotes of ${expiries.length} ${expiries.length > 1 ? 'expiries' : 'expiry'}.\n${inside}, and the RMS distance from the mid is ${rmseBp.toFixed(1)} bp of vol.`,
    ...describeSpot(fit),
    `Residuals in bp of vol, surface minus market:\n${formatTable(EXPIRY_COLUMNS, expiries)}`,
    ...describeRows('Events', EVENT_COLUMNS, fit.events),
    ...describeRows('Quotes outside their spread', OUTSIDE_QUOTE_COLUMNS, outsideQuotes),
    ...describeRows('Quotes that contradict each other', CONTRADICTION_COLUMNS, fit.contradictions),
    ...(isLeverageFit(fit) ? [describeLeverage(fit)] : []),
  ].join('\n\n');
}
