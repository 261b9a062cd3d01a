// Element-wise operations, on the formulas that the CPU's kernels use. Operands saturate, so that training that diverges
// never overflows: its loss stays large, and the host detects it.
import { type Int, lanes, type Span, saturate } from '@surr/kernel';
import { computeAdamDirection, huber } from '../backend/formulas.ts';
import { activatePlanes, activatePlanesBackward } from '../backend/planes.ts';
import { sumBlocks } from '../cpu/matrices.ts';

/** Row `span.from` of a batch. Its inputs are a record's, or in a derivative plane a unit vector. */
export function gatherBatch(
  span: Span,
  records: Float32Array,
  recordSize: Int,
  order: Int32Array,
  first: Int,
  pointCount: Int,
  inputs: Float32Array,
  inputCount: Int,
  targets: Float32Array,
  outputCount: Int,
  weights: Float32Array,
  weightCount: Int,
  derivativeWeight: number,
): void {
  const row = span.from;
  const point = row % pointCount;
  const plane = Math.round((row - point) / pointCount) | 0;
  const record = records.subarray(order[first + point] * recordSize);
  const recordWeights = record.subarray(recordSize - weightCount);
  for (const i of lanes(0, inputCount))
    inputs[row * inputCount + i] = plane === 0 ? record[i] : i === plane - 1 ? 1 : 0;
  for (const o of lanes(0, outputCount)) {
    targets[row * outputCount + o] = record[inputCount + plane * outputCount + o];
    weights[row * outputCount + o] =
      (plane > 0 ? derivativeWeight : 1) * (weightCount > 1 ? recordWeights[o] : recordWeights[0]);
  }
}

export function applyActivation(
  span: Span,
  units: Float32Array,
  slopes: Float32Array,
  size: Int,
  planeCount: Int,
  activation: Int,
): void {
  activatePlanes(span, units, slopes, size, planeCount, activation);
}

export function backpropagateActivation(
  span: Span,
  errors: Float32Array,
  slopes: Float32Array,
  size: Int,
  planeCount: Int,
): void {
  activatePlanesBackward(span, errors, slopes, size, planeCount);
}

export function computeLoss(
  span: Span,
  predictions: Float32Array,
  targets: Float32Array,
  weights: Float32Array,
  delta: number,
  scale: number,
  totals: Float32Array,
): void {
  let total = 0;
  for (const i of lanes(span.from, span.to)) {
    const { value, slope } = huber(saturate(predictions[i]) - saturate(targets[i]), delta);
    total += weights[i] * value;
    predictions[i] = weights[i] * scale * slope;
  }
  totals[span.thread] += total;
}

export function computeDirection(
  span: Span,
  gradient: Float32Array,
  means: Float32Array,
  squares: Float32Array,
  beta1: number,
  beta2: number,
  epsilon: number,
): void {
  const moments = { means, squares, beta1, beta2, epsilon };
  for (const i of lanes(span.from, span.to)) gradient[i] = computeAdamDirection(moments, i, gradient[i]);
}

export function applyAdam(
  span: Span,
  gradient: Float32Array,
  parameters: Float32Array,
  means: Float32Array,
  squares: Float32Array,
  beta1: number,
  beta2: number,
  epsilon: number,
  penalty: number,
  decay: number,
  stepSize: number,
): void {
  const moments = { means, squares, beta1, beta2, epsilon };
  for (const i of lanes(span.from, span.to)) {
    const parameter = saturate(parameters[i]);
    const direction = computeAdamDirection(moments, i, gradient[i] + saturate(penalty) * parameter);
    parameters[i] = saturate(decay) * parameter - saturate(stepSize) * direction;
  }
}

export function blendMatrices(
  span: Span,
  target: Float32Array,
  targetWeight: number,
  source: Float32Array,
  sourceWeight: number,
): void {
  // A covariance is a product of two values, and may exceed their limit. Its weights are at most 1.
  const weighValue = (weight: number, value: number): number =>
    saturate(weight) * (Math.abs(weight) > 1 ? saturate(value) : value);
  for (const i of lanes(span.from, span.to))
    target[i] = weighValue(targetWeight, target[i]) + weighValue(sourceWeight, source[i]);
}

export function sumParts(span: Span, parts: Float32Array, count: Int, size: Int, target: Float32Array): void {
  for (const i of lanes(span.from, span.to)) target[i] = sumBlocks(parts, count, size, i);
}
