import {
  checkFields,
  createInputError,
  type FieldSchemas,
  getBroadcastLength,
  optional,
  requireAnyArray,
  requireArray,
  requireFields,
} from '@surr/kernel';
import { type Axis, createErrorAxis, getUnit, IMPLIED_VOL, type Quantity } from '../charts/axis.ts';
import { type Chart, chart } from '../charts/chart.ts';
import { type Column, computeExtent, createRowIndices, selectRows, subtractColumns } from '../charts/columns.ts';
import { formatDownsamplingNote, sampleRows } from '../charts/downsampling.ts';
import { describeAxis, requireAxis } from '../charts/schemas.ts';
import { EXTREME_POINT_COUNT, MAX_POINT_COUNT, MUTED_COLOR } from '../charts/series.ts';
import { formatCount, formatNumber, joinSentences } from '../text.ts';

export interface AccuracyOptions {
  /** The reference values. */
  readonly truth: Column;
  /** The predicted values. */
  readonly predicted: Column;
  /** Implied vol by default. */
  readonly quantity?: Quantity;
  /** Inputs to draw the error against, such as moneyness. None by default. */
  readonly against?: readonly (Axis & { readonly values: Column })[];
}

function describeAccuracyOptions(): FieldSchemas<AccuracyOptions> {
  const against = optional(requireArray(requireFields({ ...describeAxis(), values: requireAnyArray() })));
  return { truth: requireAnyArray(), predicted: requireAnyArray(), quantity: optional(requireAxis()), against };
}

const BIN_COUNT = 61;

/** Predicted against true, the histogram of the errors, and the error against each of `against`. */
export function accuracyFigures(options: AccuracyOptions): Chart[] {
  const {
    truth,
    predicted,
    quantity = IMPLIED_VOL,
    against = [],
  } = checkFields('options', options, describeAccuracyOptions);
  const inputs = Object.fromEntries(against.map(({ values }, i) => [`against[${i}].values`, values]));
  const rowCount = getBroadcastLength({ truth, predicted, ...inputs });
  const errors = subtractColumns(predicted, truth);
  const finiteErrors = errors.filter(Number.isFinite);
  if (finiteErrors.length === 0)
    throw createInputError(RangeError, 'predicted', `and truth must be finite somewhere, got 0 of ${rowCount} rows`);

  const rows = sampleRows(errors, MAX_POINT_COUNT, EXTREME_POINT_COUNT);
  const downsamplingNote = formatDownsamplingNote(
    rows.length,
    rowCount,
    'points',
    `the ${EXTREME_POINT_COUNT} largest errors and a uniform sample`,
  );
  const missingNote =
    finiteErrors.length < rowCount &&
    `${formatCount(rowCount - finiteErrors.length)} of ${formatCount(rowCount)} points have no value.`;
  const error = createErrorAxis(quantity, 'Predicted minus true');
  const diagonal = computeExtent(truth);
  return [
    chart({
      title: 'Predicted against true',
      caption: joinSentences('A perfect prediction lies on the dashed line.', downsamplingNote, missingNote),
      x: { ...quantity, label: `${quantity.label}, true` },
      y: { ...quantity, label: `${quantity.label}, predicted` },
      series: [
        { x: selectRows(truth, rows), y: selectRows(predicted, rows), style: 'cloud' },
        { x: diagonal, y: diagonal, style: 'dashed', color: MUTED_COLOR },
      ],
    }),
    createHistogram(finiteErrors, error),
    ...against.map(({ values, ...x }) =>
      chart({
        title: `Error against ${x.label.split(',')[0].replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())}`,
        caption: downsamplingNote,
        x,
        y: error,
        series: [{ x: selectRows(values, rows), y: selectRows(errors, rows), style: 'cloud' }],
      }),
    ),
  ];
}

/** The counts are on a log scale, since the tails are what matters. */
function createHistogram(errors: Float64Array, axis: Axis): Chart {
  const [low, high] = computeExtent(errors);
  const maxError = Math.max(-low, high);
  const width = (2 * maxError || 1) / BIN_COUNT;
  const middle = (BIN_COUNT - 1) / 2;
  const counts = new Float64Array(BIN_COUNT);
  let sumOfSquares = 0;
  for (let i = 0; i < errors.length; i++) {
    counts[Math.min(Math.max(Math.round(errors[i] / width) + middle, 0), BIN_COUNT - 1)]++;
    sumOfSquares += errors[i] ** 2;
  }
  const { factor, symbol } = getUnit(axis);
  const formatError = (error: number): string => joinSentences(formatNumber(factor * error, 3), symbol);
  const figure = chart({
    title: 'Distribution of the error',
    caption:
      `All ${formatCount(errors.length)} points. ` +
      `The RMS is ${formatError(Math.sqrt(sumOfSquares / errors.length))}, and the worst ${formatError(maxError)}.`,
    x: axis,
    y: { label: 'Points', log: true },
    series: [{ x: createRowIndices(BIN_COUNT).map((bin) => (bin - middle) * width), y: counts, style: 'bars' }],
  });
  // The axis starts below 1, so that a bin with a count of 1 is visible.
  const range: [number, number] = [Math.log10(0.5), Math.log10(1.5 * computeExtent(counts)[1])];
  return { ...figure, layout: { ...figure.layout, bargap: 0.1, yaxis: { ...figure.layout.yaxis, range } } };
}
