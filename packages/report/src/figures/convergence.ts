import type { TraceStep } from '@surr/calibrate';
import {
  acceptAny,
  checkFields,
  createInputError,
  type FieldSchemas,
  finite,
  optional,
  requireNumber,
  requireRecord,
  requireString,
} from '@surr/kernel';
import type { Axis } from '../charts/axis.ts';
import { type Chart, chart } from '../charts/chart.ts';
import { computeExtent } from '../charts/columns.ts';
import { describeTitles, requireAxis } from '../charts/schemas.ts';
import { MUTED_COLOR, type Series } from '../charts/series.ts';
import type { Titled } from '../text.ts';

type Step<Name extends string> = Omit<TraceStep<Readonly<Record<Name, number>>>, 'gradient'>;

export interface ConvergenceOptions<Name extends string> extends Titled {
  /** The name of the parameter to draw. */
  readonly unknown: Name;
  /** For each method, a fit's `trace` or one of an inversion's `traces`. */
  readonly traces: Readonly<Record<string, readonly Step<NoInfer<Name>>[] | undefined>>;
  /** The true value, which is drawn as a line. None by default. */
  readonly truth?: number;
  /** The unknown's own name by default. */
  readonly axis?: Axis;
}

function describeConvergenceOptions(): FieldSchemas<ConvergenceOptions<string>> {
  return {
    ...describeTitles(),
    unknown: requireString(),
    traces: requireRecord(acceptAny()),
    truth: optional(requireNumber(finite)),
    axis: optional(requireAxis()),
  };
}

/** The unknown at each iteration, and below it the Euclidean norm of the residuals. */
export function convergenceFigure<Name extends string>(options: ConvergenceOptions<Name>): Chart {
  const {
    title,
    caption,
    unknown,
    traces,
    truth,
    axis = { label: unknown },
  } = checkFields('options', options, describeConvergenceOptions);
  const createSeries = (getValue: (step: Step<Name>) => number): Series[] =>
    Object.entries(traces).map(([name, steps]) => {
      if (typeof steps?.[0]?.params[unknown] !== 'number') {
        throw createInputError(
          TypeError,
          `traces.${name}`,
          `must hold steps of ${unknown}, from a run with trace: true, got none`,
        );
      }
      return { name, x: steps.map(({ iteration }) => iteration), y: steps.map(getValue), style: 'linked' };
    });
  const series = createSeries(({ params }) => params[unknown]);
  const iterationRange = computeExtent(...series.map(({ x }) => x as number[]));
  if (truth !== undefined)
    series.push({ name: 'True', x: iterationRange, y: [truth, truth], style: 'dashed', color: MUTED_COLOR });
  const below = { y: { label: 'Residual', log: true }, series: createSeries(({ cost }) => Math.sqrt(cost)) };
  return chart({ title, caption, x: { label: 'Step' }, y: axis, series, below });
}
