// Precomputed errors, plotted against buckets, dates or rows.
import {
  acceptAny,
  checkFields,
  type FieldSchemas,
  requireAnyArray,
  requireArray,
  requireRecord,
  requireString,
} from '@surr/kernel';
import type { ScalingLaw } from '@surr/models';
import type { Axis } from '../charts/axis.ts';
import { type Chart, chart } from '../charts/chart.ts';
import { createRowIndices, type NamedColumns, selectRows } from '../charts/columns.ts';
import { checkModelLengths, describeTitles, requireAxis } from '../charts/schemas.ts';
import { MUTED_COLOR, type Series } from '../charts/series.ts';
import { formatNumber, joinSentences, type Titled } from '../text.ts';

interface ErrorFigureOptions extends Titled {
  /** The axis of the errors, such as `{ label: 'MAE', unit: 'points' }`. */
  readonly error: Axis;
  /** Each model's error in each bucket, or on each date. */
  readonly models: NamedColumns;
}

export interface BucketOptions extends ErrorFigureOptions {
  /** What the buckets divide, such as `ln(K/S)`. */
  readonly by: string;
  /** Ranges, whose outer ends may be infinite, or names. */
  readonly buckets: readonly (string | { readonly from: number; readonly to: number })[];
}

export interface DateOptions extends ErrorFigureOptions {
  /** The dates, as `2013-05-01`, in any order. */
  readonly dates: readonly string[];
}

function describeErrorFigureOptions(): FieldSchemas<ErrorFigureOptions> {
  return { ...describeTitles(), error: requireAxis(), models: requireRecord(requireAnyArray()) };
}

function describeBucketOptions(): FieldSchemas<BucketOptions> {
  return { ...describeErrorFigureOptions(), by: requireString(), buckets: requireAnyArray() };
}

function describeDateOptions(): FieldSchemas<DateOptions> {
  return { ...describeErrorFigureOptions(), dates: requireArray(requireString()) };
}

function describeScalingLaw(): FieldSchemas<ScalingLaw> {
  return { points: requireAnyArray(), raw: requireRecord(acceptAny()), corrected: acceptAny() };
}

/** A group of bars for each bucket, with a bar for each model. */
export function bucketFigure(options: BucketOptions): Chart {
  const { by, buckets, error, models, ...titles } = checkFields('options', options, describeBucketOptions);
  const x = buckets.map((bucket) => {
    if (typeof bucket === 'string') return bucket;
    const [from, to] = [bucket.from, bucket.to].map((boundary) => formatNumber(boundary, 3).replace('-', '−'));
    if (bucket.from === -Infinity) return `under\n${to}`;
    return bucket.to === Infinity ? `${from}\nand up` : `${from}\nto ${to}`;
  });
  const series = Object.entries(models).map(([name, y]): Series => ({ name, x, y, style: 'bars' }));
  return chart({ ...titles, x: { label: by }, y: error, series });
}

/** Each model's error through time, on an axis that starts at 0. */
export function errorsByDateFigure(options: DateOptions): Chart {
  const { dates, error, models, ...titles } = checkFields('options', options, describeDateOptions);
  const rows = createRowIndices(checkModelLengths({ dates }, models)).sort((a, b) => dates[a].localeCompare(dates[b]));
  const series = Object.entries(models).map(
    ([name, errors]): Series => ({ name, x: selectRows(dates, rows), y: selectRows(errors, rows), style: 'linked' }),
  );
  const figure = chart({ ...titles, x: { label: 'Date' }, y: error, series });
  return { ...figure, layout: { ...figure.layout, yaxis: { ...figure.layout.yaxis, rangemode: 'tozero' } } };
}

/** Raw and corrected error in vol against training rows, with the noise floor that bounds the raw error from below. */
export function scalingFigure(law: ScalingLaw): Chart {
  const { points, raw, corrected } = checkFields('law', law, describeScalingLaw);
  const x = points.map(({ rows }) => rows);
  const [resolved, unresolved] = [true, false].map((isResolved) =>
    points.filter((point) => point.resolved === isResolved),
  );
  const series: Series[] = [
    { name: 'Raw', x, y: points.map(({ rawRmse }) => rawRmse), style: 'linked' },
    {
      name: 'Noise removed',
      x: resolved.map(({ rows }) => rows),
      y: resolved.map(({ rmse }) => rmse),
      low: resolved.map(({ interval }) => interval[0]),
      high: resolved.map(({ interval }) => interval[1]),
      style: 'linked',
    },
    { name: 'Noise floor', x, y: points.map(({ noise }) => noise), style: 'dashed', color: MUTED_COLOR },
    {
      name: 'Below the noise floor: upper bound',
      x: unresolved.map(({ rows }) => rows),
      y: unresolved.map(({ interval }) => interval[1]),
      style: 'rings',
    },
  ];
  return chart({
    title: 'Error against training rows',
    caption: joinSentences(
      `The raw error scales as rows^${raw.exponent.toFixed(2)}.`,
      corrected && `With the noise removed it scales as rows^${corrected.exponent.toFixed(2)}.`,
      'Bars are 95% intervals.',
    ),
    x: { label: 'Training rows', log: true },
    y: { label: 'RMS error in vol', unit: 'bp', log: true },
    series: series.filter((item) => item.y.length > 0),
  });
}
