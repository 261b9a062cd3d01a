import type { LayoutAxis } from 'plotly.js-dist-min';
import { type Column, computeExtent } from './columns.ts';
import { LIGHT_THEME } from './theme.ts';

export const UNITS = {
  percent: { factor: 100, symbol: '%' },
  points: { factor: 100, symbol: 'vol points' },
  bp: { factor: 1e4, symbol: 'bp' },
};

/** Data are always decimals. A unit only affects formatting. */
export type Unit = keyof typeof UNITS;

export interface Axis {
  /** The axis title. */
  readonly label: string;
  /** The unit in which decimals are displayed. By default values are shown as they are. */
  readonly unit?: Unit;
  /** Whether the scale is logarithmic. False by default. */
  readonly log?: boolean;
}

/** The predicted quantity. Its errors are shown in `errorUnit`, or else in `unit`. */
export interface Quantity extends Axis {
  /** The unit in which errors are displayed. `unit` by default. */
  readonly errorUnit?: Unit;
}

export const IMPLIED_VOL: Quantity = { label: 'Implied vol', unit: 'percent', errorUnit: 'bp' };
export const MONEYNESS: Axis = { label: 'Moneyness, strike / forward' };

export function createErrorAxis({ unit, errorUnit = unit }: Quantity, label = 'Error'): Axis {
  return { label, unit: errorUnit };
}

export function getUnit({ unit }: Axis): { factor: number; symbol: string } {
  return unit === undefined ? { factor: 1, symbol: '' } : UNITS[unit];
}

/** Plotly parses HTML tags and entities in every label. */
export function escapeMarkup(text: string): string {
  return String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

export function createAxisTitle(axis: Axis): { text: string } {
  const { symbol } = getUnit(axis);
  return { text: escapeMarkup(symbol ? `${axis.label} (${symbol})` : axis.label) };
}

export function createAxisLayout(axis: Axis, columns: readonly Column[]): Partial<LayoutAxis> {
  const magnitude = getUnit(axis).factor * Math.max(...computeExtent(...columns).map(Math.abs));
  const isAmount = magnitude >= 1e4 && magnitude < 1e12;
  return {
    title: { ...createAxisTitle(axis), standoff: 8 },
    type: 'linear',
    automargin: true,
    gridcolor: LIGHT_THEME.grid,
    zerolinecolor: LIGHT_THEME.muted,
    ticklabelstandoff: 4,
    // Amounts of money are written out, as 950,000. Other values take an exponent beyond five digits.
    exponentformat: isAmount ? 'none' : 'e',
    separatethousands: isAmount,
    minexponent: 5,
    hoverformat: isAmount ? ',.9~r' : '.6~g',
    ...(axis.log && createLogTicks(axis, columns)),
  };
}

/** Plotly's default ticks on a log axis overlap, and label both 20 and 200 as "2". */
function createLogTicks(axis: Axis, columns: readonly Column[]): Partial<LayoutAxis> {
  const positives = columns.map((column) => Array.from(column).filter((value) => value > 0));
  const [low, high] = computeExtent(...positives).map((end) => end * getUnit(axis).factor);
  const decades = Math.log10(high / low);
  const dtick = decades > 2.5 ? Math.ceil(decades / 5) : 'D2';
  return { type: 'log', tickformat: low < 1e-3 ? '~e' : ',.7~g', ...(decades > 0.7 && { dtick }) };
}
