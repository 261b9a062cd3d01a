// Chooses the step count and the path count of one smile.
import { BATCH_SIZE } from '../batch.ts';
import {
  getMaxSquaredBias,
  getMaxVariance,
  MAX_PATH_COUNT,
  REPLICATE_COUNT,
  type SimulatedSmile,
  SmileRun,
  type SmileSettings,
  selectStepCount,
} from './smile-run.ts';
import { createDirectGrid, createStrikeGrid } from './strikes.ts';

/** Of the tolerance, or of the noise if that is larger: the last coefficients then hold mostly noise. */
const INTERPOLATION_FRACTION = 0.2;
/** `maxWork` halves the steps of fixed paths down to this. */
const MIN_LIMITED_STEP_COUNT = 16;

/**
 * Refines the grid until the bias is within its fraction of the tolerance, and adds paths until the noise is too.
 * `maxWork` bounds the steps of fixed paths.
 */
export async function simulateSmile(
  expiry: number,
  logStrikes: Float64Array,
  settings: SmileSettings,
  maxWork = Infinity,
): Promise<SimulatedSmile> {
  const { simulator, tolerance, fixedPathCount } = settings;
  const isFixed = fixedPathCount !== undefined;
  let strikes = createStrikeGrid(logStrikes);
  let stepCount = selectStepCount(simulator, expiry, tolerance);
  // With fixed paths the vols should be smooth in the parameters, so the grid must seldom change.
  if (isFixed) stepCount = 2 ** Math.ceil(Math.log2(stepCount));
  for (;;) {
    const run = new SmileRun(expiry, strikes, stepCount, settings);
    if (isFixed && stepCount > MIN_LIMITED_STEP_COUNT && run.estimateWork(fixedPathCount) > maxWork) {
      stepCount /= 2;
      continue;
    }
    const outcome = await simulateOnGrid(run, !isFixed && 2 * stepCount <= simulator.maxStepCount, settings);
    if (outcome === 'needsSteps') stepCount *= 2;
    else if (outcome === 'needsStrikes') strikes = createDirectGrid(logStrikes);
    else return outcome;
  }
}

async function simulateOnGrid(
  run: SmileRun,
  mayRefine: boolean,
  { simulator, tolerance, fixedPathCount }: SmileSettings,
): Promise<SimulatedSmile | 'needsSteps' | 'needsStrikes'> {
  const isFixed = fixedPathCount !== undefined;
  const mustResolveBias = mayRefine && !simulator.isStepCountCalibrated;
  const maxSquaredBias = getMaxSquaredBias(tolerance);
  let replicateCount = isFixed ? selectReplicateCount(fixedPathCount) : REPLICATE_COUNT;
  let pathsPerReplicate = BATCH_SIZE * Math.ceil((fixedPathCount ?? 1) / (replicateCount * BATCH_SIZE));
  for (;;) {
    const mustStop = isFixed || 2 * replicateCount * pathsPerReplicate > MAX_PATH_COUNT;
    const measurement = await run.measureSample(replicateCount, pathsPerReplicate, mustStop);
    const { smile, variance, squaredBias, biasVariance, interpolationError, isUnresolved } = measurement;
    if (mayRefine && squaredBias - 4 * biasVariance > maxSquaredBias) return 'needsSteps';
    if (smile.forwardLoss !== undefined) return smile;

    let varianceRatio = isUnresolved ? Infinity : variance / getMaxVariance(tolerance, squaredBias - biasVariance);
    // Without a calibrated step count, the paths must also resolve a bias of the size allowed.
    if (mustResolveBias) varianceRatio = Math.max(varianceRatio, biasVariance / maxSquaredBias);
    if (varianceRatio <= 1 || mustStop) {
      if (mustResolveBias && squaredBias - biasVariance > maxSquaredBias) return 'needsSteps';
      const maxError = INTERPOLATION_FRACTION * Math.max(tolerance, Math.sqrt(variance));
      return interpolationError < maxError ? smile : 'needsStrikes';
    }
    // Longer sequences gain more than further replicates do, but come only in doublings.
    if (varianceRatio < 1.5) replicateCount = Math.ceil(1.05 * varianceRatio * replicateCount);
    else pathsPerReplicate *= 2;
  }
}

/** Sobol points gain most in long sequences, so a small `pathCount` is split into four replicates only. */
function selectReplicateCount(pathCount: number): number {
  return Math.min(Math.max(2 ** Math.floor(Math.log2(pathCount / 4096)), 4), REPLICATE_COUNT);
}
