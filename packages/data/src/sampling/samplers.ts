import {
  checkFields,
  checkNumber,
  createIntegerRule,
  type FieldSchemas,
  optional,
  requireChoice,
  requireNumber,
} from '@surr/kernel';
import type { Box } from '../box.ts';
import { permutation, randomStream } from './random.ts';
import { sampleSobol } from './sobol.ts';

export interface SampleOptions {
  /** The sampling method. `sobol` by default. */
  readonly method?: 'sobol' | 'latin-hypercube' | 'uniform';
  /** Seeds the scramble or the random draws. 0 by default. */
  readonly seed?: number;
  /**
   * The index of the first point, to extend or partition a sample. A Latin hypercube cannot be extended. 0 by default.
   */
  readonly first?: number;
}

const MAX_ELEMENT_COUNT = 2 ** 28;
/** Each block of uniform points has its own random stream, so that a sample can start at any index. */
const BLOCK_POINT_COUNT = 1024;

function sampleUniform(count: number, dimensionCount: number, seed: number, first: number): Float64Array {
  const points = new Float64Array(count * dimensionCount);
  for (let start = first - (first % BLOCK_POINT_COUNT); start < first + count; start += BLOCK_POINT_COUNT) {
    const random = randomStream(seed, 'uniform', start / BLOCK_POINT_COUNT);
    const end = Math.min(start + BLOCK_POINT_COUNT - first, count) * dimensionCount;
    for (let i = (start - first) * dimensionCount; i < end; i++) {
      const value = random.uniform();
      if (i >= 0) points[i] = value;
    }
  }
  return points;
}

function sampleLatinHypercube(count: number, dimensionCount: number, seed: number, first: number): Float64Array {
  checkNumber('first', first, { text: '0 for a Latin hypercube', accepts: (value) => value === 0 });
  const random = randomStream(seed, 'latin-hypercube');
  const points = new Float64Array(count * dimensionCount);
  for (let d = 0; d < dimensionCount; d++) {
    const strata = permutation(count, random);
    for (let row = 0; row < count; row++) points[row * dimensionCount + d] = (strata[row] + random.uniform()) / count;
  }
  return points;
}

const SAMPLERS = { sobol: sampleSobol, 'latin-hypercube': sampleLatinHypercube, uniform: sampleUniform };

function describeSampleOptions(): FieldSchemas<SampleOptions> {
  const index = optional(requireNumber(createIntegerRule(0)));
  return { method: optional(requireChoice(Object.keys(SAMPLERS))), seed: index, first: index };
}

/** `count` points of the unit cube, row-major. */
export function sampleUnitCube(dimensionCount: number, count: number, options: SampleOptions = {}): Float64Array {
  const { method = 'sobol', seed = 0, first = 0 } = checkFields('options', options, describeSampleOptions);
  checkNumber('dimensions', dimensionCount, createIntegerRule(1));
  checkNumber('count', count, createIntegerRule(0, Math.floor(MAX_ELEMENT_COUNT / dimensionCount)));
  return SAMPLERS[method](count, dimensionCount, seed, first);
}

/** `count` points of the box, row-major. */
export function sampleBox(box: Box, count: number, options?: SampleOptions): Float64Array {
  return box.fromUnit(sampleUnitCube(box.names.length, count, options));
}
