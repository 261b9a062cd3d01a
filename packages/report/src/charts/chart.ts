import type { Data, Layout, LayoutAxis } from 'plotly.js-dist-min';
import { joinSentences, type Titled } from '../text.ts';
import { createAxisLayout, escapeMarkup } from './axis.ts';
import { type ChartOptions, checkChartOptions } from './chart-options.ts';
import type { Column } from './columns.ts';
import { formatDownsamplingNote } from './downsampling.ts';
import { createTrace, FOREGROUND_COLOR, PALETTE, type Series, selectRowsToDraw } from './series.ts';

/** `data` and `layout` are Plotly's. */
export interface Chart extends Titled {
  readonly kind: 'chart';
  /** Plotly's traces. */
  readonly data: Data[];
  /** Plotly's layout. */
  readonly layout: Partial<Layout>;
}

export const FONT = { family: 'system-ui, sans-serif', size: 12, color: FOREGROUND_COLOR };

/** A chart of any series. The other figures are made with it. */
export function chart(options: ChartOptions): Chart {
  return buildChart(checkChartOptions(options));
}

/** `chart` without validation, which the page's script does not bundle. */
export function buildChart({ title, caption, x, y, series, below }: ChartOptions): Chart {
  const panels = below ? [{ y, series }, below] : [{ y, series }];
  const colors = new Map<string | undefined, string>();
  let [drawnCount, totalCount, paletteIndex] = [0, 0, 0];
  const data = panels.flatMap((panel, panelIndex) =>
    panel.series.map((item): Data => {
      const { name } = item;
      const isNew = !colors.has(name);
      if (isNew) colors.set(name, item.color ?? PALETTE[paletteIndex++ % PALETTE.length]);
      const rows = selectRowsToDraw(item);
      drawnCount += rows.length;
      totalCount += item.y.length;
      return {
        ...createTrace(item, rows, { x, y: panel.y }, item.color ?? (colors.get(name) as string)),
        name: escapeMarkup(name ?? ''),
        legendgroup: name,
        showlegend: isNew && name !== undefined,
        // Dense dots would hide a line under them.
        zorder: item.style === 'dots' ? -1 : 0,
        yaxis: panelIndex === 0 ? 'y' : 'y2',
      } as Data;
    }),
  );
  const layout: Partial<Layout> = {
    font: FONT,
    height: below ? 480 : 320,
    margin: { l: 60, r: 16, t: 28, b: 44 },
    showlegend: [...colors.keys()].some((name) => name !== undefined),
    legend: { orientation: 'h', x: 0, y: 1.01, yanchor: 'bottom', traceorder: 'normal' },
    hovermode: 'closest',
    xaxis: {
      ...createAxisLayout(x, selectColumns(series, 'x')),
      ...createTextAxis(series),
      zeroline: false,
      anchor: below ? 'y2' : 'y',
    },
    yaxis: { ...createAxisLayout(y, selectColumns(series, 'y')), domain: [below ? 0.39 : 0, 1] },
    ...(below && {
      yaxis2: {
        ...createAxisLayout(below.y, selectColumns(below.series, 'y')),
        domain: [0, 0.33],
        rangemode: 'tozero',
      },
    }),
  };
  const note = formatDownsamplingNote(drawnCount, totalCount, 'points', 'the extremes');
  return { kind: 'chart', title, caption: joinSentences(caption, note), data, layout };
}

function selectColumns(series: readonly Series[], axis: 'x' | 'y'): Column[] {
  return series.map((item) => item[axis] as Column);
}

function createTextAxis(series: readonly Series[]): Partial<LayoutAxis> {
  const first = series.find(({ x }) => x.length > 0)?.x[0];
  if (typeof first !== 'string') return {};
  return { type: /^\d{4}-\d\d-\d\d/.test(first) ? 'date' : 'category', hoverformat: '' };
}
