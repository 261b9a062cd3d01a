// The error of a surrogate's derivatives. The same central differences are taken of the function and of the surrogate, so
// their truncation errors cancel.
import { type Box, randomStream } from '@surr/data';
import { summarizeErrors } from '@surr/eval';
import { type Constraint, sampleUniformly } from './design.ts';
import { readOutcome } from './labeller.ts';

/** Of one derivative, over all outputs. It includes the differenced noise of the function. */
export interface DerivativeError {
  /** The mean absolute error. */
  readonly mae: number;
  /** The root mean square error. */
  readonly rmse: number;
  /** The largest absolute error. */
  readonly maxError: number;
  /** The RMS of the function's own derivative, to compare the errors with. */
  readonly magnitude: number;
}

/** By input name, as in `derivatives`. */
export interface DerivativeErrors {
  /** The points at which they were measured. */
  readonly rows: number;
  /** The errors of the first derivatives. */
  readonly gradient: Readonly<Record<string, DerivativeError>>;
  /** Mixed derivatives are measured for up to 6 inputs. */
  readonly hessian: Readonly<Record<string, Readonly<Record<string, DerivativeError>>>>;
}

/** As a fraction of each range, on its own scale. */
const STEP = 0.01;
const MAX_MIXED_INPUT_COUNT = 6;
/** By default the differences take at most this many calls for each labelled row, at no more than this many points. */
const CALL_SHARE = 1 / 8;
const MAX_DEFAULT_POINT_COUNT = 128;

function listMixedPairs(inputCount: number): [number, number][] {
  const inputs = Array.from({ length: inputCount > MAX_MIXED_INPUT_COUNT ? 0 : inputCount }, (_, input) => input);
  return inputs.flatMap((i) => inputs.slice(0, i).map((j): [number, number] => [i, j]));
}

/** The inputs that move together. A stencil has the center, and then a step down and a step up for each direction. */
function listDirections(inputCount: number): number[][] {
  return [...Array.from({ length: inputCount }, (_, input) => [input]), ...listMixedPairs(inputCount)];
}

function getStencilSize(inputCount: number): number {
  return 1 + 2 * listDirections(inputCount).length;
}

export function getDefaultStencilCount(box: Box, rowCount: number): number {
  return Math.min(Math.floor((CALL_SHARE * rowCount) / getStencilSize(box.names.length)), MAX_DEFAULT_POINT_COUNT);
}

/** The stencils of a uniform sample, end to end. Those that leave the constraint are omitted. */
export function createStencils(box: Box, count: number, seed: number, constraint?: Constraint): Float64Array {
  const inputCount = box.names.length;
  const directions = listDirections(inputCount);
  const readPoints = sampleUniformly(box, randomStream(seed, 'derivatives').int32() >>> 0, constraint);
  const points: number[] = [];
  for (let index = 0; index < count; index++) {
    const center = box.fromUnit(box.toUnit(readPoints(1)).map((unit) => Math.min(Math.max(unit, STEP), 1 - STEP)));
    // Equal steps on both sides. On a logarithmic range the lower step is the shorter, so both stay inside.
    const lower = box.fromUnit(box.toUnit(center).map((unit) => Math.max(unit - STEP, 0)));
    const stencil = [center];
    for (const inputs of directions) {
      stencil.push(center.map((x, i) => (inputs.includes(i) ? lower[i] : x)));
      stencil.push(center.map((x, i) => (inputs.includes(i) ? Math.min(2 * x - lower[i], box.ranges[i][1]) : x)));
    }
    if (!constraint || stencil.every((point) => constraint(box.named(point)))) {
      for (const point of stencil) for (let i = 0; i < inputCount; i++) points.push(point[i]);
    }
  }
  return Float64Array.from(points);
}

/**
 * `outcomes` are the function's at the leading points of `stencils`, and `predicted` the surrogate's, with NaN where it has
 * no value. Undefined if no stencil is complete.
 */
export function measureDerivatives(
  { names }: Box,
  stencils: Float64Array,
  outcomes: readonly unknown[],
  predicted: Float64Array,
): DerivativeErrors | undefined {
  const inputCount = names.length;
  const stencilSize = getStencilSize(inputCount);
  const outputCount = (predicted.length * inputCount) / stencils.length;
  const labels = predicted.map(() => Number.NaN);
  for (const [row, outcome] of outcomes.entries()) {
    const label = readOutcome(outcome, outputCount);
    if (typeof label !== 'string' && !Number.isNaN(predicted[row * outputCount])) labels.set(label, row * outputCount);
  }
  const centers: number[] = [];
  for (let row = 0; row < outcomes.length; row += stencilSize) {
    if (!labels.subarray(row * outputCount, (row + stencilSize) * outputCount).includes(Number.NaN)) centers.push(row);
  }
  if (centers.length === 0) return undefined;

  /** `differentiate` gets the values of one output on a stencil, and the step of each input. */
  const summarize = (
    differentiate: (at: (offset: number) => number, getStep: (input: number) => number) => number,
  ): DerivativeError => {
    const [actual, expected] = [predicted, labels].map((values) =>
      centers.flatMap((center) =>
        Array.from({ length: outputCount }, (_, output) =>
          differentiate(
            (offset) => values[(center + offset) * outputCount + output],
            (i) => stencils[center * inputCount + i] - stencils[(center + 1 + 2 * i) * inputCount + i],
          ),
        ),
      ),
    );
    const { mae, rmse, maxError } = summarizeErrors(actual, expected);
    return { mae, rmse, maxError, magnitude: summarizeErrors(expected, new Float64Array(expected.length)).rmse };
  };
  const getSecondDifference = (at: (offset: number) => number, direction: number): number =>
    at(1 + 2 * direction) + at(2 + 2 * direction) - 2 * at(0);
  const gradient = Object.fromEntries(
    names.map((name, i) => [name, summarize((at, getStep) => (at(2 + 2 * i) - at(1 + 2 * i)) / (2 * getStep(i)))]),
  );
  const hessian = Object.fromEntries(
    names.map((name, i) => [
      name,
      { [name]: summarize((at, getStep) => getSecondDifference(at, i) / getStep(i) ** 2) },
    ]),
  );
  for (const [pair, [i, j]] of listMixedPairs(inputCount).entries()) {
    const error = summarize(
      (at, getStep) =>
        (getSecondDifference(at, inputCount + pair) - getSecondDifference(at, i) - getSecondDifference(at, j)) /
        (2 * getStep(i) * getStep(j)),
    );
    hessian[names[i]][names[j]] = hessian[names[j]][names[i]] = error;
  }
  return { rows: centers.length, gradient, hessian };
}
