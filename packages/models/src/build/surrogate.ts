import type { Box, Domain } from '@surr/data';
import {
  checkFields,
  checkNumber,
  createInputError,
  createIntervalRule,
  type FieldSchemas,
  listWarnings,
  optional,
  requireChoice,
  type Warning,
  type WarningList,
} from '@surr/kernel';
import { encodeNetwork, type Network } from '@surr/nn';
import type { Differentiable, Linearization } from '@surr/pricing';
import { type BuildReport, collectBuildWarnings } from './build-report.ts';
import { computeConstraintMask } from './constraint-mask.ts';
import {
  type Coverage,
  findUncoveredRows,
  isPartialCoverage,
  type StoredCoverage,
  serializeCoverage,
} from './coverage/coverage.ts';
import type { SurrogateError } from './fit.ts';
import { copyResult, isPending, type Label, type Point, readOutcome, rejectOnAbort } from './labeller.ts';
import { type FunctionOptions, openLabeller } from './options.ts';
import { PointReader, type Points } from './point-reader.ts';
import type { Prediction, Predictor } from './predictor.ts';
import { type AppliedShape, createPredictor } from './shape/apply-shape.ts';

export interface EvaluateOptions {
  /** At a point outside the domain or without labels: throw a `RangeError`, as by default, return NaN, or call a synchronous `fn`. */
  readonly outside?: 'throw' | 'nan' | 'original';
}

const OUTSIDE_CHOICES = ['throw', 'nan', 'original'] as const;

function describeEvaluateOptions(): FieldSchemas<EvaluateOptions> {
  return { outside: optional(requireChoice(OUTSIDE_CHOICES)) };
}

/** A schema costs as much as a small network, so valid options of one point's evaluation bypass it. */
function readOutsideOption(options: EvaluateOptions | undefined): (typeof OUTSIDE_CHOICES)[number] {
  if (options === undefined) return 'throw';
  const outside = options?.outside;
  if (outside && OUTSIDE_CHOICES.includes(outside) && Object.keys(options).length === 1) return outside;
  return checkFields('options', options, describeEvaluateOptions).outside ?? 'throw';
}

/** What a surrogate's weight file holds beside the network, its domain and its error. */
export interface SurrogateMetadata {
  readonly kind: 'surrogate';
  readonly scalar: boolean;
  readonly constrained: boolean;
  readonly constraintMask?: string;
  /** Absent if the whole domain has labels. */
  readonly coverage?: StoredCoverage;
  /** Absent with neither bounds nor a shape. */
  readonly shape?: AppliedShape;
  readonly report: BuildReport;
}

export interface SurrogateParts extends Pick<SurrogateMetadata, 'scalar' | 'report'> {
  readonly box: Box;
  readonly coverage: Coverage;
  readonly network: Network;
  readonly error: SurrogateError;
  readonly appliedShape: AppliedShape;
  readonly original: FunctionOptions<string, Label>;
}

/** A value, and its first and second derivatives by input name. */
export interface SurrogateDerivatives<Name extends string, Value> {
  /** The function's value. */
  value: Value;
  /** The first derivative in each input. */
  gradient: Record<Name, Value>;
  /** The second derivative in each pair of inputs. */
  hessian: Record<Name, Record<Name, Value>>;
}

/** A fast, differentiable approximation of a function. `Value` is a number, or an array where the function returns one. */
export class Surrogate<Name extends string = string, Value extends number | Float64Array = number>
  implements Differentiable<Name>, WarningList
{
  /** The range of each input. */
  readonly domain: Domain<Name>;
  /** The error, as measured on points that training did not use. */
  readonly error: SurrogateError;
  /** How the surrogate was built. */
  readonly report: BuildReport;
  /** The `message` of each of `warningDetails`. */
  readonly warnings: readonly string[];
  /** Each warning as data, with its stable code. */
  readonly warningDetails: readonly Warning[];
  /** It takes the logarithm of each input whose range is logarithmic, and knows nothing of `bounds` and `shape`. */
  readonly network: Network;
  /** Relative rounding noise: the network runs in single precision. */
  readonly noise: number = 3e-7;
  private readonly parts: SurrogateParts;
  private readonly predictor: Predictor;
  private readonly reader: PointReader;

  /** @internal */
  constructor(parts: SurrogateParts) {
    this.parts = parts;
    this.domain = parts.box.domain;
    this.error = parts.error;
    this.report = parts.report;
    this.warningDetails = collectBuildWarnings(parts.report, parts.error);
    this.warnings = listWarnings(this.warningDetails).warnings;
    this.network = parts.network;
    this.predictor = createPredictor(parts.box, parts.network, parts.appliedShape);
    this.reader = new PointReader(parts.box.names);
  }

  /** One point's value. With an array for any input: the outputs of each point in turn. */
  evaluate(point: Point<Name>, options?: EvaluateOptions): Value;
  evaluate(points: Points<Name>, options?: EvaluateOptions): Float64Array;
  evaluate(inputs: Points<Name>, options?: EvaluateOptions): number | Float64Array {
    const { box } = this.parts;
    const outside = readOutsideOption(options);
    const points = this.reader.readPoints(inputs);
    const uncovered = this.findUncoveredRows(points);
    if (uncovered.length > 0 && outside === 'throw') this.throwUncoveredError(points, uncovered[0]);
    const { values } = this.predict(points, 0, uncovered);
    if (outside === 'original')
      for (const row of uncovered) this.writeOutcome(values, row, this.callOriginal(box.named(points, row)));
    return this.isScalarResult(inputs) ? values[0] : values;
  }

  /** Like a batch's `evaluate`, but waits for the original function outside the domain, whichever form it has. */
  async evaluateWithOriginal(inputs: Points<Name>, signal?: AbortSignal): Promise<Float64Array> {
    const { box, original } = this.parts;
    const points = this.reader.readPoints(inputs);
    const uncovered = this.findUncoveredRows(points);
    const { values } = this.predict(points, 0, uncovered);
    if (uncovered.length === 0) return values;
    const labeller = openLabeller(original);
    if (!labeller) throw new TypeError('This surrogate has no original function: it came from a table or a file');
    const width = box.names.length;
    const outside = Float64Array.from(uncovered.flatMap((row) => [...points.subarray(row * width, (row + 1) * width)]));
    const outcomes = await rejectOnAbort(labeller.labelPoints(box, outside, { signal }), signal).finally(() =>
      labeller.close?.(),
    );
    for (const [i, row] of uncovered.entries()) this.writeOutcome(values, row, outcomes[i]);
    return values;
  }

  /** The value and its derivatives: for a price, the Greeks. With an array for any input, each is laid out as `evaluate`'s. */
  derivatives(point: Point<Name>): SurrogateDerivatives<Name, Value>;
  derivatives(points: Points<Name>): SurrogateDerivatives<Name, Float64Array>;
  derivatives(inputs: Points<Name>): SurrogateDerivatives<Name, number | Float64Array> {
    const { names } = this.parts.box;
    const points = this.reader.readPoints(inputs);
    const uncovered = this.findUncoveredRows(points);
    if (uncovered.length > 0) this.throwUncoveredError(points, uncovered[0]);
    const { values, jacobian, hessian } = this.predictor(points, 2);
    const isScalar = this.isScalarResult(inputs);
    const getColumn = (table: Float64Array, width: number, column: number): number | Float64Array =>
      isScalar ? table[column] : values.map((_, row) => table[row * width + column]);
    const mapInputs = <Entry>(compute: (input: number) => Entry): Record<Name, Entry> =>
      Object.fromEntries(names.map((name, i) => [name, compute(i)])) as Record<Name, Entry>;
    return {
      value: isScalar ? values[0] : values,
      gradient: mapInputs((i) => getColumn(jacobian, names.length, i)),
      hessian: mapInputs((i) => mapInputs((j) => getColumn(hessian, names.length ** 2, i * names.length + j))),
    };
  }

  /** Values and Jacobians at row-major points, for solvers. Outside the labelled part of the domain they are NaN. */
  linearize(points: Float64Array): Linearization {
    const { values, jacobian } = this.predict(points, 1);
    return { values, jacobian };
  }

  /** @internal At row-major points, with NaN in the uncovered rows. */
  predict(
    points: Float64Array,
    order: 0 | 1,
    uncovered: readonly number[] = this.findUncoveredRows(points),
  ): Prediction {
    if (uncovered.length === 0) return this.predictor(points, order);
    // An uncovered point may not even have a logarithm, so a corner of the box stands in for it.
    const corner = this.parts.box.ranges.map(([low]) => low);
    const masked = points.slice();
    for (const row of uncovered) masked.set(corner, row * corner.length);
    const prediction = this.predictor(masked, order);
    for (const results of [prediction.values, prediction.jacobian]) {
      const width = (results.length * corner.length) / points.length;
      for (const row of uncovered) results.fill(Number.NaN, row * width, (row + 1) * width);
    }
    return prediction;
  }

  /** A weight file that `decodeSurrogate` reads. */
  encode(): Uint8Array {
    const { box, coverage, network, error, appliedShape, scalar, original, report } = this.parts;
    const metadata: SurrogateMetadata = {
      kind: 'surrogate',
      scalar,
      constrained: Boolean(original.constraint),
      constraintMask: original.constraint && computeConstraintMask(box, original.constraint),
      shape: (appliedShape.bounds ?? appliedShape.shape) && appliedShape,
      coverage: isPartialCoverage(box, coverage) ? serializeCoverage(coverage) : undefined,
      report,
    };
    return encodeNetwork({ network, domain: this.domain, error, metadata });
  }

  private findUncoveredRows(points: Float64Array): number[] {
    return findUncoveredRows(this.parts.coverage, points, this.parts.original.constraint);
  }

  private isScalarResult(inputs: Points<Name>): boolean {
    return this.parts.scalar && this.parts.box.names.every((name) => typeof inputs[name as Name] === 'number');
  }

  private throwUncoveredError(points: Float64Array, row: number): never {
    const { box, coverage, original } = this.parts;
    const point = box.named(points, row);
    const index = points.length > box.names.length ? row : undefined;
    for (const [region, { domain }] of [
      ['domain', box],
      ['labelled range', coverage.box],
    ] as const) {
      for (const [name, [low, high]] of Object.entries(domain)) {
        const text = `within the surrogate's ${region}, ${low} to ${high}`;
        checkNumber(name, point[name], { ...createIntervalRule(low, high), text }, index);
      }
    }
    const isConstrained = original.constraint && !original.constraint(point);
    const rule = isConstrained
      ? "meet the surrogate's constraint"
      : "lie in the part of the surrogate's domain that has labels";
    throw createInputError(RangeError, 'point', `must ${rule}, got ${JSON.stringify(point)}`, index);
  }

  private callOriginal(point: Point): unknown {
    const { fn } = this.parts.original;
    const result = typeof fn === 'function' ? fn(point) : undefined;
    if (typeof fn === 'function' && !isPending(result)) return copyResult(result);
    // The result is not awaited, so its rejection must not be unhandled.
    Promise.resolve(result).catch(() => {});
    throw new TypeError("outside: 'original' needs a synchronous fn; for other functions use evaluateWithOriginal");
  }

  private writeOutcome(values: Float64Array, row: number, outcome: unknown): void {
    if (outcome instanceof Error) throw outcome;
    const { outputCount } = this.network;
    const label = readOutcome(outcome, outputCount);
    if (typeof label === 'string')
      throw new RangeError(`Outside the surrogate's domain, the original function ${label}`);
    values.set(label, row * outputCount);
  }
}
