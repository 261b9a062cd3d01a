// What the fit viewer draws at one position of its controls.
import { type Axis, IMPLIED_VOL, MONEYNESS } from '../charts/axis.ts';
import { buildChart, type Chart } from '../charts/chart.ts';
import { computeExtent, createRowIndices, selectRows } from '../charts/columns.ts';
import { FOREGROUND_COLOR, MUTED_COLOR, PALETTE, type Series } from '../charts/series.ts';
import { CURVE_AXES, type FitViewer, type Smile, VOL_STEP } from '../fit-viewer.ts';
import { TIME_AXIS } from './entries.ts';

export type StrikeAxis = 'moneyness' | 'strike';
export type View = 'smile' | keyof typeof CURVE_AXES;

export const TRIAL_NAME = 'Sliders';

const STRIKE_AXES: Readonly<Record<StrikeAxis, Axis>> = { moneyness: MONEYNESS, strike: { label: 'Strike' } };

/** A model's fit has no curves, and shows its smile in every view. */
export function createExpiryChart(smile: Smile, axis: StrikeAxis, view: View): Chart {
  const { curves, forward, label } = smile;
  if (view === 'smile' || !curves) return createSmileChart(smile, axis);
  const x = axis === 'strike' ? curves.moneyness.map((moneyness) => moneyness * forward) : curves.moneyness;
  const series = [{ x, y: curves[view], color: PALETTE[1] }];
  return buildChart({ title: label, x: STRIKE_AXES[axis], y: CURVE_AXES[view], series });
}

function createSmileChart(smile: Smile, axis: StrikeAxis): Chart {
  const x = axis === 'strike' ? smile.strike : smile.strike.map((strike) => strike / smile.forward);
  const toDecimals = (steps: readonly number[]): number[] => steps.map((step) => step * VOL_STEP);
  const toVols = (steps: readonly number[]): number[] => steps.map((step, i) => (smile.vol[i] + step) * VOL_STEP);
  const { bid, ask, model, trial } = smile;
  const errorBounds = bid && ask && { low: toVols(bid), high: toVols(ask) };
  const residual = { name: 'Model', x, y: toDecimals(model) };
  const spread: Series[] =
    bid && ask
      ? [
          {
            ...residual,
            name: 'Bid to ask',
            low: toDecimals(bid),
            high: toDecimals(ask),
            style: 'band',
            color: MUTED_COLOR,
          },
        ]
      : [];
  const outsideRows =
    smile.curves && bid && ask
      ? createRowIndices(model.length).filter((row) => model[row] < bid[row] || model[row] > ask[row])
      : [];
  const createTrialSeries = (getY: (vol: number, row: number) => number): Series[] =>
    trial ? [{ name: TRIAL_NAME, x, y: trial.map(getY), color: PALETTE[2] }] : [];
  const outside = { x: selectRows(x, outsideRows), y: toDecimals(selectRows(smile.vol, outsideRows)) };
  return buildChart({
    title: smile.label,
    x: STRIKE_AXES[axis],
    y: IMPLIED_VOL,
    series: [
      { name: 'Market', x, y: toDecimals(smile.vol), ...errorBounds, style: 'dots', color: FOREGROUND_COLOR },
      { name: 'Model', x, y: toVols(model), color: PALETTE[1] },
      ...createTrialSeries((vol) => vol),
      ...(outsideRows.length > 0 ? [{ name: 'Outside', ...outside, style: 'rings', color: PALETTE[0] } as const] : []),
    ],
    below: {
      y: { label: 'Model minus mid', unit: 'bp' },
      series: [...spread, residual, ...createTrialSeries((vol, row) => vol - smile.vol[row] * VOL_STEP)],
    },
  });
}

/** The underlying over the whole window, solid up to `frameIndex`. */
export function createUnderlyingChart({ underlying, frames }: FitViewer, frameIndex: number): Chart {
  const sliceFrames = (from: number, to?: number): Pick<Series, 'x' | 'y'> => ({
    x: frames.slice(from, to).map(({ time }) => time),
    y: frames.slice(from, to).map(({ spot }) => spot),
  });
  const figure = buildChart({
    title: underlying,
    x: TIME_AXIS,
    y: { label: 'Spot' },
    series: [
      // Transparent markers fix the axis ranges, which would otherwise rescale to fit the moving marker.
      {
        x: [frames[0].time, frames[frames.length - 1].time],
        y: computeExtent(sliceFrames(0).y),
        style: 'rings',
        color: 'transparent',
      },
      { ...sliceFrames(frameIndex), style: 'dashed', color: MUTED_COLOR },
      { ...sliceFrames(0, frameIndex + 1), color: PALETTE[0] },
      { ...sliceFrames(frameIndex, frameIndex + 1), style: 'rings', color: PALETTE[0] },
    ],
  });
  return { ...figure, layout: { ...figure.layout, margin: { ...figure.layout.margin, t: 8 } } };
}
