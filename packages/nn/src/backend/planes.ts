// Activations while training, in the kernel language. A matrix has a plane of `size` numbers for the values, then one
// for the derivatives in each input if they are trained. `part` is a range within a plane.
import { type Int, lanes, type Span, saturate } from '@surr/kernel';
import { withActivation } from '../activations.ts';

type Part = Pick<Span, 'from' | 'to'>;

/** In place. `slopes` receives the derivative of each plane's activations with respect to the first plane's sums. */
export function activatePlanes(
  part: Part,
  units: Float32Array,
  slopes: Float32Array,
  size: Int,
  planeCount: Int,
  activation: Int,
): void {
  withActivation(activation, (expand) => {
    for (const i of lanes(part.from, part.to, 2)) {
      const { value, slope, curvature } = expand(saturate(units[i]));
      units[i] = value;
      slopes[i] = slope;
      for (let index = size; index < planeCount * size; index += size) {
        const derivative = saturate(units[index + i]);
        slopes[index + i] = curvature * derivative;
        units[index + i] = derivative * slope;
      }
    }
  });
}

/** Converts the loss gradient with respect to the activations into that with respect to the sums. */
export function activatePlanesBackward(
  part: Part,
  errors: Float32Array,
  slopes: Float32Array,
  size: Int,
  planeCount: Int,
): void {
  for (const i of lanes(part.from, part.to, 4)) {
    const slope = slopes[i];
    let total = saturate(errors[i]) * slope;
    for (let index = size; index < planeCount * size; index += size) {
      const error = saturate(errors[index + i]);
      total += error * slopes[index + i];
      errors[index + i] = error * slope;
    }
    errors[i] = total;
  }
}
