// In the worker: a book's scenarios, vega and marks as figures, which are plain data.
import type { BookValue } from '@surr/calibrate';
import type { BookFile } from '@surr/market';
import { type ChartOptions, chart, type Figure, formatNumber, tableFigure } from '@surr/report';
import { formatAmount, formatPercent } from '../ui/format.ts';

export const SPOT_SHOCKS = [-0.2, -0.1, -0.05, 0, 0.05, 0.1, 0.2];
export const VOL_SHOCKS = [-0.05, 0, 0.05];
const MAX_LISTED_ROW_COUNT = 100;

export function createRiskFigures({ scenarios, vegaBuckets }: BookValue): Figure[] {
  // The pair of zeros is not among the scenarios.
  const getChange = (spotShock: number, volShock: number): number =>
    scenarios.find((scenario) => scenario.spotShock === spotShock && scenario.volShock === volShock)?.change ?? 0;
  const { expiries, moneyness = [], vega, byExpiry, byStrike } = vegaBuckets;
  const tenors = expiries.map(formatTenor);
  const createVegaRow = (label: string, values: readonly number[]): Record<string, string> => ({
    Expiry: label,
    ...Object.fromEntries(
      moneyness.map((level, i) => [formatPercent(level, 0), values[i] === 0 ? '' : formatAmount(values[i] / 100)]),
    ),
    Total: formatAmount(values.reduce((sum, value) => sum + value) / 100),
  });
  return [
    createAmountChart({
      title: 'P&L against the spot',
      caption: 'Every position is repriced in full after an immediate move.',
      x: { label: 'Move of the spot', unit: 'percent' },
      y: { label: 'Change in value' },
      series: VOL_SHOCKS.map((volShock) => ({
        name: volShock === 0 ? 'Vol unchanged' : `Vol ${volShock > 0 ? '+' : ''}${100 * volShock} points`,
        x: SPOT_SHOCKS,
        y: SPOT_SHOCKS.map((spotShock) => getChange(spotShock, volShock)),
        style: 'linked',
      })),
    }),
    createAmountChart({
      title: 'Vega by expiry',
      x: { label: 'Expiry' },
      y: { label: 'Vega per vol point' },
      series: [{ x: tenors, y: byExpiry.map((value) => value / 100), style: 'bars' }],
    }),
    tableFigure({
      title: 'Vega by expiry and strike',
      caption: 'Per vol point. Strikes are relative to the forward.',
      rows: [...tenors.map((tenor, i) => createVegaRow(tenor, vega[i])), createVegaRow('Total', byStrike)],
    }),
  ];
}

/** The book's first column and those that were read, and then the marks. */
export function createMarkTable({ table, rows, usedColumns }: BookFile, { today, values }: BookValue): Figure {
  const formatCell = (value: number, format = formatNumber): string => (Number.isNaN(value) ? '' : format(value));
  const formatters: Record<string, (row: number) => string> = {
    Vol: (row) => formatCell(today.vol[row], formatPercent) + (today.extrapolated[row] ? '*' : ''),
    Price: (row) => (today.kind[row] === 'expired' ? 'expired' : formatAmount(today.price[row], 4)),
    Delta: (row) => formatAmount(today.delta[row], 4),
    Gamma: (row) => formatCell(today.gamma[row]),
    Vega: (row) => formatAmount(today.vega[row] / 100, 4),
    Theta: (row) => formatAmount(today.theta[row] / 365, 4),
    Value: (row) => formatAmount(values[row]),
  };
  const isListed = (_: string, column: number): boolean =>
    column === 0 || usedColumns.some(({ name }) => name === table.names[column]);
  const caption = [
    'Value is for the position, and the rest for one unit, with vega per vol point and theta per day.',
    '* marks a vol beyond the fitted quotes.',
    rows.length > MAX_LISTED_ROW_COUNT
      ? `The first ${MAX_LISTED_ROW_COUNT} rows are listed, and the download has all.`
      : '',
  ];
  return {
    ...{ kind: 'table', title: 'Marks', caption: caption.join(' ') },
    columns: [...table.names.filter(isListed), ...Object.keys(formatters)],
    rows: rows
      .slice(0, MAX_LISTED_ROW_COUNT)
      .map((cells, row) => [...cells.filter(isListed), ...Object.values(formatters).map((format) => format(row))]),
  };
}

/** Writes a million as 1M, and not as 1e+6. */
function createAmountChart(options: ChartOptions): Figure {
  const figure = chart(options);
  return {
    ...figure,
    layout: { ...figure.layout, yaxis: { ...figure.layout.yaxis, exponentformat: 'B', minexponent: 3 } },
  };
}

function formatTenor(years: number): string {
  if (years < 1 / 12) return `${Math.round(years * 52)}W`;
  return years < 1 ? `${Math.round(years * 12)}M` : `${years}Y`;
}
