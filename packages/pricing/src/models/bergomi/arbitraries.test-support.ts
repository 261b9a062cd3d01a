import * as fc from 'fast-check';

/** Evenly distributed from `min` to `max`, whereas `fc.double` favours tiny magnitudes. */
export function drawNumber(min: number, max: number): fc.Arbitrary<number> {
  return fc.integer({ min: 0, max: 1000 }).map((index) => min + ((max - min) * index) / 1000);
}
