// The transform E[(S / F)^(1/2 + iu)], written as exp(-(u² + 1/4) w(u) / 2). The complex total variance w is constant
// under Black-Scholes and smooth otherwise, so a few dozen frequencies determine it.
import { withArena } from '@surr/kernel';
import type { FactorDiffusion } from '../../core/factor-diffusion.ts';
import { kernels } from './backward.wasm.ts';
import { createFactorGrid, createSteps, getTotalSpread, getTotalVariance } from './grids.ts';
import { createWeightTable, HALF_BANDWIDTH, LANE_COUNT, NODE, SLOT, STEP } from './scheme.ts';
import { countLines, createSlowLines } from './slow-lines.ts';

/** Sample j is w at the frequency `scale` sinh((j + 1/2) `spacing`). Past the last, the transform is negligible. */
export interface Transform {
  readonly scale: number;
  readonly spacing: number;
  readonly realParts: readonly number[];
  readonly imaginaryParts: readonly number[];
  readonly stepCount: number;
}

const BATCH_SIZE = 4;
/** The interpolation's stencil needs this many samples. */
const MIN_SAMPLE_COUNT = 8;
/** asinh(frequency / scale), at a frequency of about a million times the scale. */
const MAX_STRETCHED_FREQUENCY = 14;

/** For one node and one step, at all the frequencies of a resolution of 1. It is doubled, since one core does all of it. */
const SECONDS_PER_UPDATE = 7e-6;

/** The work of `sampleTransform`, in nominal seconds. */
export function estimateWork(factor: FactorDiffusion, resolution: number): number {
  const nodeCount = countLines(factor, resolution) * (createFactorGrid(factor, resolution).nodes.length / NODE.size);
  return SECONDS_PER_UPDATE * resolution * nodeCount * (createSteps(factor, resolution).length / STEP.size);
}

/** Solves batches of increasing frequencies until the transform is negligible. Undefined if it does not decay. */
export function sampleTransform(
  factor: FactorDiffusion,
  resolution: number,
  pause: () => Promise<void> | undefined,
): Promise<Transform | undefined> {
  return withArena(async (arena) => {
    const grid = createFactorGrid(factor, resolution);
    const stepTable = createSteps(factor, resolution);
    const { lineCount, records } = createSlowLines(factor, resolution);
    const [nodeCount, stepCount] = [grid.nodes.length / NODE.size, stepTable.length / STEP.size];
    const [nodes, lines, steps, weights] = [grid.nodes, records, stepTable, createWeightTable()].map((table) =>
      arena.f64(table),
    );
    const scratch = arena.f64(BATCH_SIZE * 2 * SLOT.size * (lineCount * (nodeCount + HALF_BANDWIDTH) + HALF_BANDWIDTH));
    const spread = getTotalSpread(factor);
    const [frequencies, growthRates, re, im] = [0, 1, 2, 3].map(() => arena.f64(BATCH_SIZE));
    const totalVariance = getTotalVariance(factor);
    // The tail of the integrated variance grows with the spread, and shows at low frequencies.
    const scale = (1.5 * Math.exp(-0.6 * spread)) / Math.sqrt(totalVariance);
    const spacing = 0.3 / resolution ** 0.6;
    const logCutoff = Math.log(1e-5) - 4 * Math.log(resolution);
    const [realParts, imaginaryParts]: number[][] = [[], []];
    for (let first = 0; first * spacing < MAX_STRETCHED_FREQUENCY; first += BATCH_SIZE) {
      await pause();
      for (let i = 0; i < BATCH_SIZE; i++) {
        const frequency = scale * Math.sinh((first + i + 0.5) * spacing);
        const decayRate = 0.5 * (frequency * frequency + 0.25);
        frequencies.array[i] = frequency;
        // An estimate of the decay that actually occurs: at high frequencies the paths of low variance dominate.
        growthRates.array[i] = decayRate / (1 + (0.02 + 0.15 * spread) * decayRate * totalVariance);
      }
      const work = { count: BATCH_SIZE, grain: LANE_COUNT };
      kernels().solveBackward(
        work,
        nodes,
        nodeCount,
        grid.originIndex,
        factor.correlation,
        lines,
        lineCount,
        steps,
        stepCount,
        weights,
        frequencies,
        growthRates,
        scratch,
        re,
        im,
      );
      for (let i = 0; i < BATCH_SIZE; i++) {
        const frequency = frequencies.array[i];
        const decayRate = 0.5 * (frequency * frequency + 0.25);
        const logModulus = Math.log(Math.hypot(re.array[i], im.array[i])) - growthRates.array[i] * totalVariance;
        const angle = Math.atan2(im.array[i], re.array[i]);
        const expectedAngle = -decayRate * extrapolateGeometrically(imaginaryParts);
        // The modulus is at most 1, unless the explicit terms were unstable.
        if (!(logModulus <= 0 && logModulus > -Infinity)) return undefined;
        realParts.push(-logModulus / decayRate);
        imaginaryParts.push(-(angle + 2 * Math.PI * Math.round((expectedAngle - angle) / (2 * Math.PI))) / decayRate);
        const logTail = logModulus - Math.log(frequency * Math.sqrt(totalVariance));
        if (realParts.length >= MIN_SAMPLE_COUNT && logTail < logCutoff) {
          return { scale, spacing, realParts, imaginaryParts, stepCount };
        }
      }
    }
    return undefined;
  });
}

/** The next value, which selects the branch of the logarithm. At high frequencies w falls like a power of u. */
function extrapolateGeometrically(values: readonly number[]): number {
  if (values.length < 4) return values.at(-1) ?? 0;
  const [first, second, third] = values.slice(-3);
  return first * second > 0 && second * third > 0 ? first * (third / second) ** 3 : third;
}
