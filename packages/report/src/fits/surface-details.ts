import type { FittedExpiry, SurfaceFit } from '@surr/calibrate';
import { formatPercent } from '@surr/kernel';
import { MONEYNESS } from '../charts/axis.ts';
import { type Chart, chart } from '../charts/chart.ts';
import { FOREGROUND_COLOR, PALETTE } from '../charts/series.ts';
import { tableFigure } from '../figures/table.ts';
import { CURVE_AXES } from '../fit-viewer.ts';
import type { Figure } from '../report.ts';
import { joinSentences } from '../text.ts';
import { createResidualTable } from './details.ts';
import { formatExpiry } from './entries.ts';
import { MAX_CURVE_POINT_COUNT, sampleSurfaceCurves } from './surface-curves.ts';

/** In years. The nearest listed expiries are drawn together. */
const DRAWN_EXPIRIES = [1 / 52, 1 / 12, 1 / 4, 1];
const MAX_LISTED_ROW_COUNT = 200;
const TERM_POINT_COUNT = 1500;

/** One surface's density, local vol and term structure, its residuals, and the quotes that it leaves outside. */
export function createSurfaceFigures(fit: SurfaceFit): Figure[] {
  const expiries = [...new Set(DRAWN_EXPIRIES.map((years) => findNearestExpiry(fit, years)))];
  const curves = expiries.map((expiry) => sampleSurfaceCurves(fit, expiry, MAX_CURVE_POINT_COUNT));
  const createCurveChart = (field: keyof typeof CURVE_AXES, title: string, caption: string): Chart =>
    chart({
      title: `${fit.underlying}: ${title}`,
      caption,
      x: MONEYNESS,
      y: CURVE_AXES[field],
      series: curves.map((curve, i) => ({
        name: formatExpiry(fit, { date: expiries[i].date }),
        x: curve.moneyness,
        y: curve[field],
      })),
    });
  return [
    createCurveChart('density', 'density', 'The risk-neutral density of the spot over the forward, at each expiry.'),
    createCurveChart('localVol', 'local vol', "Dupire's local vol just before each expiry, from -5 to 3 deviations."),
    createTermStructureChart(fit),
    createResidualTable(fit),
    ...createEventTable(fit),
    ...createOutsideQuoteTable(fit),
    ...createContradictionTable(fit),
  ];
}

function findNearestExpiry({ expiries }: SurfaceFit, target: number): FittedExpiry {
  const getDistance = ({ years }: FittedExpiry): number => Math.abs(Math.log(years / target));
  return expiries.reduce((nearest, expiry) => (getDistance(expiry) < getDistance(nearest) ? expiry : nearest));
}

function createTermStructureChart(fit: SurfaceFit): Chart {
  const listed = fit.expiries.map(({ years }) => years);
  const [first, last] = [listed[0] / 2, 1.2 * listed[listed.length - 1]];
  const grid = Array.from(
    { length: TERM_POINT_COUNT },
    (_, i) => first * (last / first) ** (i / (TERM_POINT_COUNT - 1)),
  );
  const samplePoints = (expiry: number[]): { x: number[]; y: Float64Array } => ({
    x: expiry.map((years) => 365 * years),
    y: fit.getVols({ expiry, moneyness: 1 }),
  });
  return chart({
    title: `${fit.underlying}: term structure`,
    caption: 'The implied vol at the forward. Between listed expiries it follows the trading clock.',
    x: { label: 'Days to expiry', log: true },
    y: { label: 'Implied vol', unit: 'percent' },
    series: [
      { name: 'Surface', ...samplePoints(grid), color: PALETTE[0] },
      { name: 'Listed expiries', ...samplePoints(listed), style: 'dots', color: FOREGROUND_COLOR },
    ],
  });
}

/** No figure if there are no `items`. */
function createListTable<Item>(
  title: string,
  caption: string,
  items: readonly Item[],
  createRow: (item: Item) => Record<string, string | undefined>,
): Figure[] {
  if (items.length === 0) return [];
  const rows = items.slice(0, MAX_LISTED_ROW_COUNT).map(createRow);
  const omitted = rows.length < items.length && `The first ${rows.length} of ${items.length} are listed.`;
  return [tableFigure({ title, caption: joinSentences(caption, omitted), rows })];
}

function createEventTable({ underlying, events }: SurfaceFit): Figure[] {
  const caption = "Variance beyond that of ordinary days. A move is the standard deviation of the jump's log return.";
  return createListTable(`${underlying}: events`, caption, events, ({ date, from, to, move, basis }) => ({
    By: date,
    'Within days': (365 * (to - from)).toFixed(1),
    Move: formatPercent(move),
    Basis: basis,
  }));
}

function createOutsideQuoteTable(fit: SurfaceFit): Figure[] {
  const { underlying, outsideQuotes, quotes } = fit;
  const [title, caption] = [
    `${underlying}: quotes outside their spread`,
    `${outsideQuotes.length} of ${quotes} quotes.`,
  ];
  return createListTable(title, caption, outsideQuotes, ({ date, root, strike, bidVol, askVol, modelVol }) => ({
    Expiry: formatExpiry(fit, { date, root }),
    Strike: String(strike),
    'Bid vol': formatPercent(bidVol),
    'Ask vol': formatPercent(askVol),
    Surface: formatPercent(modelVol),
  }));
}

function createContradictionTable(fit: SurfaceFit): Figure[] {
  const { underlying, contradictions } = fit;
  const caption = 'Each bid is above the highest price that the asks admit, by the amount.';
  return createListTable(
    `${underlying}: quotes that contradict each other`,
    caption,
    contradictions,
    ({ kind, legs: [bid, ...asks], amount }) => ({
      Kind: kind,
      'Bid expiry': formatExpiry(fit, bid),
      'Bid strike': String(bid.strike),
      'Ask expiry': formatExpiry(fit, asks[0]),
      'Ask strikes': asks.map(({ strike }) => strike).join(', '),
      Amount: amount?.toPrecision(3) ?? '',
    }),
  );
}
