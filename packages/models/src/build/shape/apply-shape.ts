import type { Box } from '@surr/data';
import type { Network } from '@surr/nn';
import { clampPredictor, createNetworkPredictor, type Predictor } from '../predictor.ts';
import {
  listProperties,
  resolveShapes,
  SHAPE_PROPERTIES,
  type ShapeOptions,
  type ShapeProperty,
  selectGuaranteedShape,
} from './shape.ts';
import { createShapedPredictor } from './shaped-predictor.ts';

/** How well a surrogate has one property of `shape`. */
export interface ShapeError {
  /** The name of the input. */
  readonly input: string;
  /** The property that was requested. */
  readonly property: ShapeProperty;
  /** Whether it holds at every point by construction. */
  readonly isGuaranteed: boolean;
  /** The share of the test rows' outputs at which the derivative has the wrong sign. */
  readonly violationShare: number;
  /** The largest magnitude of such a derivative. */
  readonly maxViolation: number;
}

export interface AppliedShape extends ShapeOptions {
  /** The input whose properties are guaranteed. */
  readonly guaranteedInput?: string;
}

/** The test rows that are checked, times the squared input count: each takes a Hessian. */
const MAX_HESSIAN_ELEMENT_COUNT = 2 ** 14;

/** A guarantee samples the network along whole lines, so it needs labels in the whole box. */
export function planShape(box: Box, { bounds, shape }: ShapeOptions, coversBox: boolean): AppliedShape {
  const guaranteed = coversBox ? selectGuaranteedShape(resolveShapes(box.names, { shape })) : undefined;
  return { bounds, shape, guaranteedInput: guaranteed && box.names[guaranteed.input] };
}

export function createPredictor(box: Box, network: Network, applied: AppliedShape): Predictor {
  const predict = createNetworkPredictor(box, network);
  const shape = resolveShapes(box.names, applied).find(({ input }) => box.names[input] === applied.guaranteedInput);
  if (!shape) return applied.bounds ? clampPredictor(predict, applied.bounds) : predict;
  const { bounds = [-Infinity, Infinity] } = applied;
  return createShapedPredictor(predict, { box, outputCount: network.outputCount, shape, bounds });
}

export function measureShape(
  box: Box,
  predict: Predictor,
  applied: AppliedShape,
  points: Float64Array,
  outputCount: number,
): ShapeError[] {
  const inputCount = box.names.length;
  const rowCount = Math.max(Math.floor(MAX_HESSIAN_ELEMENT_COUNT / (outputCount * inputCount ** 2)), 1);
  const { values, jacobian, hessian } = predict(points.subarray(0, rowCount * inputCount), 2);
  return listProperties(applied).map(({ name, property }) => {
    const { order, sign } = SHAPE_PROPERTIES[property];
    const input = box.names.indexOf(name);
    const violations = values
      .map((_, index) => {
        const slopeIndex = index * inputCount + input;
        return -sign * (order === 1 ? jacobian[slopeIndex] : hessian[slopeIndex * inputCount + input]);
      })
      .filter((violation) => violation > 0);
    return {
      input: name,
      property,
      isGuaranteed: name === applied.guaranteedInput,
      violationShare: violations.length / values.length,
      maxViolation: violations.reduce((max, violation) => Math.max(max, violation), 0),
    };
  });
}

/** JSON has no infinity, so an open bound is stored as null. */
export function restoreShape({ bounds, ...stored }: AppliedShape = {}): AppliedShape {
  return { ...stored, bounds: bounds && [bounds[0] ?? -Infinity, bounds[1] ?? Infinity] };
}
