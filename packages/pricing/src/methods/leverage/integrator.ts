// The log spot under dS / S = L(t, S) √v dB, in the kernel language.
//
// Given the variance's step, the spot is a local-vol diffusion whose time is ∫ v dt. The step is its Taylor scheme of weak
// order 2, with secants of L for derivatives. Those stay bounded at the kinks of a local vol and in a burst of variance.
import { type Int, lanes } from '@surr/kernel';
import type { ConditionalSpot, Integrator, Tile } from '../../core/integrator.ts';
import type { StepContext, StepNoise, VarianceStepper } from '../../core/variance-process.ts';
import { LEVELS, TILE_SIZE } from '../monte-carlo/batch.ts';
import { visitLevels } from '../monte-carlo/integrators/levels.ts';
import { interpolateDeviation, STEP } from '../monte-carlo/integrators/spot-table.ts';

/** The rows that JavaScript may store for each node of each level. */
export const STORED_ROW_COUNT = 2;
/** Below the root of this, a secant would be rounding error. */
const MIN_VARIANCE = 1e-8;

/** In the log spot. In a step with a larger deviation the higher terms fade out, or the spot would have no finite mean. */
const MAX_TAYLOR_DEVIATION = 0.3;

/** The state has the log spot and the stepper's state on each level, and then the stored rows of each level. */
export function getStoredRow(stateCount: number, stepCount: Int, level: Int): Int {
  return LEVELS.length * (1 + stateCount) + STORED_ROW_COUNT * level * (stepCount + 1);
}

/** `deviation` is L √dt, and `curvature` is that times its slope in the log spot. */
function moveLogSpot(
  step: Float32Array,
  logSpot: number,
  { martingale, variance, meanVariance }: StepNoise,
): Record<'move' | 'deviation' | 'curvature', number> {
  const vol = Math.sqrt(Math.max(meanVariance, MIN_VARIANCE));
  const spread = vol * interpolateDeviation(step, logSpot).deviation;
  const center = logSpot - 0.25 * spread * spread;
  const [above, below] = [Math.SQRT1_2, -Math.SQRT1_2].map(
    (offset) => interpolateDeviation(step, center + offset * spread).deviation,
  );
  const deviation = 0.5 * (above + below);
  const damping = 1 + (deviation * vol * (1 / MAX_TAYLOR_DEVIATION)) ** 4;
  const curvature = (Math.SQRT1_2 * (above - below)) / (vol * damping);
  const milsteinMove = deviation * martingale + 0.5 * curvature * (martingale * martingale - variance);
  // The drift, -L² v / 2, changes with the spot during the step.
  const driftChange =
    curvature * (deviation * martingale * (variance - 0.5 * meanVariance) + 0.25 * curvature * meanVariance ** 2);
  return { move: milsteinMove - 0.5 * deviation * deviation * variance - driftChange, deviation, curvature };
}

/** Takes the steps of one level from `first` up to `end`. `report` also gets the log spot and v at that time. */
export function advanceTile(
  stepper: VarianceStepper,
  { table, stepCount, motions, state: rows, keepsState }: Tile,
  { level, first, end }: Record<'level' | 'first' | 'end', Int>,
  report: (path: Int, spot: ConditionalSpot, logSpot: number, variance: number) => void,
): void {
  const { stateIndices, constantCount } = stepper;
  const stepSize = STEP.size + constantCount;
  const levelSteps = table.subarray((2 * stepCount - ((2 * stepCount) >> level)) * stepSize);
  const levelRows = rows.subarray(level * ((1 + stateIndices.length) * TILE_SIZE));
  const storedRows = rows.subarray(getStoredRow(stateIndices.length, stepCount, level) * TILE_SIZE);
  const stride = TILE_SIZE << level;
  for (const path of lanes(0, TILE_SIZE, 4)) {
    const start = keepsState ? levelRows[path] : 0;
    const state = stateIndices.map((i) => (keepsState ? levelRows[path + (1 + i) * TILE_SIZE] : 0));
    const createContext = (j: Int): StepContext => ({
      constants: levelSteps.subarray(j * stepSize + STEP.size),
      state,
      getNormal(motion) {
        const nodes = motions.subarray(motion * (stepCount + 1) * TILE_SIZE + j * stride);
        return levelSteps[j * stepSize + STEP.inverseDeviation] * (nodes[path + stride] - nodes[path]);
      },
      getStored: (row) => storedRows[path + (j * STORED_ROW_COUNT + row) * TILE_SIZE],
    });
    let logSpot = start;
    let diffusionVariance = 0;
    let varianceSlope = 0;
    let ownDeviation = 0;
    for (let j = first; j < end; j++) {
      const noise = stepper.advanceState(createContext(j));
      const { move, deviation, curvature } = moveLogSpot(levelSteps.subarray(j * stepSize), logSpot, noise);
      logSpot += move;
      diffusionVariance += deviation * deviation * noise.variance;
      varianceSlope += 2 * (curvature * noise.variance + deviation * noise.volCovariance);
      ownDeviation = deviation * noise.ownDeviation;
    }
    if (keepsState) {
      levelRows[path] = logSpot;
      for (const i of stateIndices) levelRows[path + (1 + i) * TILE_SIZE] = state[i];
    }
    const lastStep = levelSteps.subarray((end - 1) * stepSize);
    const lastContext = createContext(end - 1);
    const [normal, variance] = [lastContext.getNormal(0), stepper.getEndVariance(lastContext)];
    const totalVariance = ownDeviation * ownDeviation;
    const spot = {
      logForward: logSpot - start - ownDeviation * normal + 0.5 * totalVariance,
      totalVariance,
      diffusionVariance,
      varianceSlope,
      normal,
      getEndVariance: () =>
        variance * (interpolateDeviation(lastStep, logSpot).deviation * lastStep[STEP.inverseDeviation]) ** 2,
    };
    report(path, spot, logSpot, variance);
  }
}

/** Each `STEP` of the table holds the leverage in place of a local vol, and the stepper's constants follow it. */
export function createLeveragedIntegrator(stepper: VarianceStepper): Integrator {
  return (tile, report) =>
    visitLevels(tile, (level) =>
      advanceTile(stepper, tile, { level, first: 0, end: tile.stepCount >> level }, (path, spot) =>
        report(level, path, spot),
      ),
    );
}
