import type { Data } from 'plotly.js-dist-min';
import { type Axis, escapeMarkup, getUnit } from './axis.ts';
import { type Column, selectRows } from './columns.ts';
import { sampleEnvelopeRows, sampleRows } from './downsampling.ts';
import { LIGHT_THEME } from './theme.ts';

export const { palette: PALETTE, text: FOREGROUND_COLOR, muted: MUTED_COLOR } = LIGHT_THEME;

/** `linked` is dots joined by a line, `cloud` is many small dots, and a `band` fills from `low` to `high`. */
export const STYLES = [
  'line',
  'dashed',
  'steps',
  'linked',
  'dots',
  'cloud',
  'rings',
  'crosses',
  'bars',
  'band',
] as const;
export type Style = (typeof STYLES)[number];

export interface Series {
  /**
   * For the legend, which lists a name once. Series of one name share a colour, and hide together. By default the
   * series is not in the legend.
   */
  readonly name?: string;
  /** Numbers, ISO dates, or the names of categories. */
  readonly x: Column | readonly string[];
  /** NaN leaves a gap. */
  readonly y: Column;
  /** The lower end of each error bar or of the band. None by default. */
  readonly low?: Column;
  /** The upper end of each error bar or of the band. None by default. */
  readonly high?: Column;
  /** How the points are drawn. `line` by default. */
  readonly style?: Style;
  /** A CSS colour. By default, the next colour of the palette. */
  readonly color?: string;
}

/** Per series. More points slow rendering and add no visible detail. */
export const MAX_POINT_COUNT = 3000;
export const EXTREME_POINT_COUNT = 50;
/** Beyond this the dots of a `linked` series would hide its line. */
const MAX_LINKED_DOT_COUNT = 60;

export function selectRowsToDraw({ y, style }: Series): number[] {
  const isScattered = style === 'cloud' || style === 'dots';
  return isScattered ? sampleRows(y, MAX_POINT_COUNT, EXTREME_POINT_COUNT) : sampleEnvelopeRows(y, MAX_POINT_COUNT);
}

export function createTrace(series: Series, rows: readonly number[], axes: { x: Axis; y: Axis }, color: string): Data {
  const { style = 'line' } = series;
  const scaleColumn = (column: Column, axis: Axis): number[] => {
    const { factor } = getUnit(axis);
    return rows.map((row) => factor * column[row]);
  };
  const isText = typeof series.x[0] === 'string';
  const x = isText
    ? selectRows(series.x as string[], rows).map((label) => escapeMarkup(label).replaceAll('\n', '<br>'))
    : scaleColumn(series.x as Column, axes.x);
  const [y, low, high] = [series.y, series.low, series.high].map((column) => column && scaleColumn(column, axes.y));
  if (style === 'band') {
    const outline = { x: [...x, ...x.toReversed()], y: [...(low ?? []), ...(high ?? []).toReversed()] };
    const fill = { fill: 'toself', fillcolor: color, opacity: 0.3, line: { width: 0 } };
    return { type: 'scatter', mode: 'lines', ...outline, ...fill, hoverinfo: 'skip' } as Data;
  }
  const errorBars = y &&
    low &&
    high && {
      error_y: {
        array: high.map((end, i) => end - y[i]),
        arrayminus: low.map((end, i) => y[i] - end),
        color: style === 'dots' ? MUTED_COLOR : color,
        thickness: 1,
        width: rows.length > 100 ? 1.5 : 3,
      },
    };
  const hoverOptions = color === 'transparent' && { hoverinfo: 'skip' };
  return { x, y, ...getTraceStyle(style, color, rows.length), ...errorBars, ...hoverOptions } as Data;
}

function getTraceStyle(style: Exclude<Style, 'band'>, color: string, pointCount: number): object {
  const createLineStyle = (overrides: object): object => ({
    type: 'scatter',
    mode: 'lines',
    line: { color, width: 2, ...overrides },
  });
  const createMarkerStyle = (overrides: object): object => ({
    type: 'scatter',
    mode: 'markers',
    marker: { color, ...overrides },
  });
  const styles = {
    line: createLineStyle({}),
    dashed: createLineStyle({ dash: 'dash', width: 1.5 }),
    steps: createLineStyle({ shape: 'hv' }),
    linked: {
      ...createLineStyle({}),
      ...(pointCount <= MAX_LINKED_DOT_COUNT && { mode: 'lines+markers', marker: { size: 5 } }),
    },
    dots: createMarkerStyle({ size: pointCount > 100 ? 3 : pointCount > 20 ? 4 : 6 }),
    cloud: createMarkerStyle({ size: 3.5, opacity: pointCount > 500 ? 0.4 : 0.8 }),
    rings: createMarkerStyle({ size: 11, symbol: 'circle-open', line: { width: 1.5 } }),
    crosses: createMarkerStyle({ size: 9, symbol: 'x-thin-open', line: { width: 1.5 } }),
    bars: { type: 'bar', marker: { color } },
  };
  return styles[style];
}
