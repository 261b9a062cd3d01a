import { checkFields, type FieldSchemas, optional, requireAnyArray, requireRecord } from '@surr/kernel';
import { type Axis, createErrorAxis, IMPLIED_VOL, MONEYNESS, type Quantity } from '../charts/axis.ts';
import { type Chart, chart } from '../charts/chart.ts';
import { type Column, createRowIndices, type NamedColumns, selectRows, subtractColumns } from '../charts/columns.ts';
import { checkModelLengths, describeTitles, requireAxis } from '../charts/schemas.ts';
import { FOREGROUND_COLOR, type Series } from '../charts/series.ts';
import type { Titled } from '../text.ts';

interface Comparison extends Titled {
  /** The input that varies, in any order. */
  readonly x: Column;
  /** Each model's values at `x`, by name. */
  readonly models: NamedColumns;
  /** Moneyness and implied vol by default. */
  readonly axis?: Axis;
  /** The vertical axis. Implied vol by default. */
  readonly quantity?: Quantity;
}

export interface SliceOptions extends Comparison {
  /** The reference values. */
  readonly truth: Column;
}

export interface SkewOptions extends Comparison {
  /** The observed value at each `x`. */
  readonly observed: Column;
}

function describeComparison(): FieldSchemas<Comparison> {
  const axis = optional(requireAxis());
  return { ...describeTitles(), x: requireAnyArray(), models: requireRecord(requireAnyArray()), axis, quantity: axis };
}

function describeSliceOptions(): FieldSchemas<SliceOptions> {
  return { ...describeComparison(), truth: requireAnyArray() };
}

function describeSkewOptions(): FieldSchemas<SkewOptions> {
  return { ...describeComparison(), observed: requireAnyArray() };
}

/** A function along one input and each model's approximation of it, with their errors underneath. */
export function sliceFigure(options: SliceOptions): Chart {
  const { x, truth, models } = checkFields('options', options, describeSliceOptions);
  checkModelLengths({ x, truth }, models);
  return createComparisonChart(options, { name: 'True', y: truth, style: 'dashed' }, 'Error');
}

/** One expiry's quotes under several models, with their errors underneath. */
export function skewFigure(options: SkewOptions): Chart {
  const { x, observed, models } = checkFields('options', options, describeSkewOptions);
  checkModelLengths({ x, observed }, models);
  return createComparisonChart(options, { name: 'Observed', y: observed, style: 'dots' }, 'Minus observed');
}

function createComparisonChart(options: Comparison, reference: Omit<Series, 'x'>, errorLabel: string): Chart {
  const { title, caption, models, axis = MONEYNESS, quantity = IMPLIED_VOL } = options;
  const rows = createRowIndices(options.x.length).sort((a, b) => options.x[a] - options.x[b]);
  const x = selectRows(options.x, rows);
  const y = selectRows(reference.y, rows);
  const curves = Object.entries(models).map(([name, values]) => ({ name, x, y: selectRows(values, rows) }));
  return chart({
    title,
    caption,
    x: axis,
    y: quantity,
    series: [...curves, { ...reference, x, y, color: FOREGROUND_COLOR }],
    below: {
      y: createErrorAxis(quantity, errorLabel),
      series: curves.map((curve) => ({ ...curve, y: subtractColumns(curve.y, y) })),
    },
  });
}
