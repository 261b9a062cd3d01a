// The arithmetic of losses and optimisers, in the kernel language so that every device can share it.
import { type Int, saturate } from '@surr/kernel';

/** Half the square of an error up to `delta`, and linear beyond. */
export function huber(error: number, delta: number): { value: number; slope: number } {
  const slope = Math.min(Math.max(error, -delta), delta);
  return { value: slope * (error - 0.5 * slope), slope };
}

/** Keeps a dead unit's moving averages out of the subnormal range, which is slow on some CPUs. */
export const AVERAGE_FLOOR = 1e-30;

export interface Moments {
  readonly means: Float32Array;
  readonly squares: Float32Array;
  readonly beta1: number;
  readonly beta2: number;
  readonly epsilon: number;
}

/** Adds the gradient to the two moving averages at `index`, and returns Adam's update direction. */
export function computeAdamDirection(
  { means, squares, beta1, beta2, epsilon }: Moments,
  index: Int,
  rawGradient: number,
): number {
  const gradient = saturate(rawGradient);
  const mean = beta1 * means[index] + ((1 - beta1) * gradient + AVERAGE_FLOOR);
  const square = beta2 * squares[index] + ((1 - beta2) * gradient * gradient + AVERAGE_FLOOR);
  means[index] = mean;
  squares[index] = square;
  return saturate(mean / (Math.sqrt(square) + epsilon));
}
