import {
  checkFields,
  type FieldSchemas,
  getBroadcastLength,
  optional,
  requireAnyArray,
  requireFields,
} from '@surr/kernel';
import type { Data, Layout } from 'plotly.js-dist-min';
import { type Axis, createAxisTitle, getUnit, IMPLIED_VOL } from '../charts/axis.ts';
import { type Chart, FONT } from '../charts/chart.ts';
import { type Column, computeExtent, selectRows, subtractColumns } from '../charts/columns.ts';
import { formatDownsamplingNote, sampleRows } from '../charts/downsampling.ts';
import { describeTitles, requireAxis } from '../charts/schemas.ts';
import { EXTREME_POINT_COUNT, MAX_POINT_COUNT } from '../charts/series.ts';
import { joinSentences, type Titled } from '../text.ts';

/** A row for each of a day's quotes, in any order. */
export interface SurfaceFigureOptions extends Titled {
  /** The strike over the forward of each quote. */
  readonly moneyness: Column;
  /** The times to expiry, in years. */
  readonly expiry: Column;
  /** The quoted implied vols, as decimals. */
  readonly observed: Column;
  /** The predicted implied vol of each quote, as a decimal. */
  readonly predicted: Column;
  /** Strike over forward, and years, by default. */
  readonly axes?: {
    /** The strike axis. Strike over forward by default. */
    readonly moneyness?: Axis;
    /** The expiry axis. Years by default. */
    readonly expiry?: Axis;
  };
}

function describeSurfaceFigureOptions(): FieldSchemas<SurfaceFigureOptions> {
  const [values, axis] = [requireAnyArray(), optional(requireAxis())];
  const axes = optional(requireFields({ moneyness: axis, expiry: axis }));
  return { ...describeTitles(), moneyness: values, expiry: values, observed: values, predicted: values, axes };
}

/** Observed and predicted implied vol in 3D: two charts with the same axes and one colour scale. */
export function surfaceFigures(options: SurfaceFigureOptions): Chart[] {
  const { title, caption, axes, moneyness, expiry, observed, predicted } = checkFields(
    'options',
    options,
    describeSurfaceFigureOptions,
  );
  const quoteCount = getBroadcastLength({ moneyness, expiry, observed, predicted });
  const sample = sampleRows(subtractColumns(predicted, observed), MAX_POINT_COUNT, EXTREME_POINT_COUNT);
  const downsamplingNote = formatDownsamplingNote(sample.length, quoteCount, 'quotes', 'the worst fitted');
  const { moneyness: xAxis = { label: 'Strike / forward' }, expiry: yAxis = { label: 'Years' } } = axes ?? {};
  const scaleValues = (values: number[], axis: Axis): number[] => values.map((value) => value * getUnit(axis).factor);
  const [cmin, cmax] = scaleValues(computeExtent(observed, predicted), IMPLIED_VOL);
  const createSceneAxis = (values: Column, axis: Axis): object => ({
    title: createAxisTitle(axis),
    range: scaleValues(computeExtent(values), axis),
    nticks: 6,
  });
  const layout = {
    font: FONT,
    height: 380,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    scene: {
      xaxis: createSceneAxis(moneyness, xAxis),
      yaxis: createSceneAxis(expiry, yAxis),
      zaxis: createSceneAxis(computeExtent(observed, predicted), IMPLIED_VOL),
      aspectratio: { x: 1, y: 1, z: 0.7 },
      camera: { eye: { x: 1.5, y: -1.1, z: 0.75 }, center: { x: 0, y: 0, z: -0.15 } },
    },
  } as Partial<Layout>;

  return Object.entries({ observed, predicted }).map(([name, vols]): Chart => {
    const rows = sample
      .filter((row) => Number.isFinite(vols[row] + moneyness[row] + expiry[row]))
      .sort((a, b) => expiry[a] - expiry[b] || moneyness[a] - moneyness[b]);
    const [x, y] = [scaleValues(selectRows(moneyness, rows), xAxis), scaleValues(selectRows(expiry, rows), yAxis)];
    const z = scaleValues(selectRows(vols, rows), IMPLIED_VOL);
    const colorbar = {
      title: { ...createAxisTitle(IMPLIED_VOL), side: 'right' },
      thickness: 10,
      len: 0.6,
      outlinewidth: 0,
    };
    const colors = {
      intensity: z,
      colorscale: 'Viridis',
      cmin,
      cmax,
      colorbar,
      lighting: { ambient: 0.9, diffuse: 0.3 },
    };
    // Plotly's Delaunay triangulation spans an expiry with few quotes, where a smile-to-smile mesh would be distorted.
    const mesh = { type: 'mesh3d', x, y, z, ...colors } as Data;
    // A single expiry has no surface, only a smile.
    const smile = { type: 'scatter3d', mode: 'lines+markers', x, y, z, marker: { size: 2 } } as Data;
    const data = [y[0] === y.at(-1) ? smile : mesh];
    return {
      kind: 'chart',
      title: `${title}: ${name}`,
      caption: joinSentences(caption, downsamplingNote),
      data,
      layout,
    };
  });
}
