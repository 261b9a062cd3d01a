// Shares a limited amount of work between the smiles of a surface, to lower the RMS error over all of its contracts.
import { BATCH_SIZE } from '../batch.ts';
import {
  getMaxSquaredBias,
  getMaxVariance,
  MAX_PATH_COUNT,
  REPLICATE_COUNT,
  type SimulatedSmile,
  type SmileMeasurement,
  SmileRun,
  type SmileSettings,
  selectStepCount,
} from './smile-run.ts';
import { createStrikeGrid, type StrikeGrid } from './strikes.ts';

export interface SmileRequest {
  readonly expiry: number;
  /** Increasing. */
  readonly logStrikes: Float64Array;
  /** Its share of the contracts. */
  readonly weight: number;
}

export interface SimulatedSurface {
  readonly smiles: readonly SimulatedSmile[];
  /** The RMS of noise, bias and interpolation together. */
  readonly error: number;
  /** In nominal seconds, with that of discarded samples. */
  readonly work: number;
}

interface Slice extends SmileRequest {
  strikes: StrikeGrid;
  readonly settings: SmileSettings;
  stepCount: number;
  run: SmileRun;
  measurement: SmileMeasurement;
}

const MIN_REPLICATE_COUNT = 4;
/** Measured: on fits to real chains these interpolate to 0.2 bp, a third of their last coefficients. They double if need be. */
const FIRST_NODE_COUNT = 17;
/** The first samples take at most this share of the work, if the grids allow it. The rest goes where it gains most. */
const FIRST_SAMPLE_SHARE = 0.3;
/** The grids are chosen from this many expiries, by trying tolerances that grow by `TOLERANCE_FACTOR`. */
const PROBED_EXPIRY_COUNT = 4;
const TOLERANCE_FACTOR = 2;
const MAX_GRID_TOLERANCE = 0.1;
/** Measured: the noise falls like this power of the path count. */
const NOISE_ORDER = 0.6;

/** Each expiry has paths of its own, so that errors average out in any figure of the whole surface. */
export async function simulateSurface(
  requests: readonly SmileRequest[],
  settings: SmileSettings,
  maxWork: number,
): Promise<SimulatedSurface> {
  const { simulator, tolerance } = settings;
  const plan = await planGrids(requests, settings, maxWork);
  const { gridTolerance, replicateCount } = plan;
  let { work } = plan;
  const slices: Slice[] = [];
  for (const [index, request] of requests.entries()) {
    const sliceSettings = { ...settings, tolerance: gridTolerance, seed: deriveSeed(settings.seed, index) };
    const stepCount = selectStepCount(simulator, request.expiry, gridTolerance);
    const strikes = createStrikeGrid(request.logStrikes, FIRST_NODE_COUNT);
    const run = new SmileRun(request.expiry, strikes, stepCount, sliceSettings);
    const measurement = await run.measureSample(replicateCount, BATCH_SIZE, false);
    work += measurement.smile.work;
    slices.push({ ...request, strikes, settings: sliceSettings, stepCount, run, measurement });
  }

  const getMean = (getValue: (measurement: SmileMeasurement) => number): number =>
    slices.reduce((sum, { weight, measurement }) => sum + weight * getValue(measurement), 0);
  // Without a calibrated step count, the paths must also resolve a bias of the size allowed.
  const getNoise = ({ variance, biasVariance }: SmileMeasurement): number =>
    simulator.isStepCountCalibrated ? variance : Math.max(variance, 2 * biasVariance);
  const getSquaredBias = ({ squaredBias, biasVariance }: SmileMeasurement): number => squaredBias - biasVariance;
  const needsSteps = ({ stepCount, measurement: { squaredBias, biasVariance } }: Slice): boolean =>
    squaredBias - (simulator.isStepCountCalibrated ? 9 : 2) * biasVariance > getMaxSquaredBias(gridTolerance) &&
    2 * stepCount <= simulator.maxStepCount;
  const needsStrikes = ({ measurement: { interpolationError, variance } }: Slice): boolean =>
    interpolationError > Math.max(gridTolerance, Math.sqrt(variance)) / 2;

  while (slices.every(({ measurement }) => measurement.smile.forwardLoss === undefined)) {
    const getAffordable = (multiple: number): Slice[] =>
      slices.filter(({ measurement: { smile } }) => work + multiple * smile.work <= maxWork);
    const coarse = getAffordable(3).find((slice) => needsSteps(slice) || needsStrikes(slice));
    if (coarse) {
      if (needsSteps(coarse)) coarse.stepCount *= 2;
      else coarse.strikes = createStrikeGrid(coarse.logStrikes, 2 * coarse.strikes.logStrikes.length);
      coarse.run = new SmileRun(coarse.expiry, coarse.strikes, coarse.stepCount, coarse.settings);
      coarse.measurement = await coarse.run.measureSample(replicateCount, BATCH_SIZE, false);
      work += coarse.measurement.smile.work;
      continue;
    }
    const isNoisy = getMean(getNoise) > getMaxVariance(tolerance, getMean(getSquaredBias));
    const getGain = ({ weight, measurement }: Slice): number =>
      (measurement.isUnresolved ? 1 : isNoisy ? weight * getNoise(measurement) : 0) / measurement.smile.work;
    const [next] = getAffordable(1)
      .filter((slice) => getGain(slice) > 0 && 2 * slice.measurement.smile.pathCount <= MAX_PATH_COUNT)
      .sort((a, b) => getGain(b) - getGain(a));
    if (!next) break;
    const { pathCount, work: addedWork } = next.measurement.smile;
    work += addedWork;
    const isFinal = work + 2 * addedWork > maxWork || 4 * pathCount > MAX_PATH_COUNT;
    next.measurement = await next.run.measureSample(replicateCount, (2 * pathCount) / replicateCount, isFinal);
  }

  const variance = getMean(({ variance, interpolationError }) => variance + (interpolationError / 2 || 0) ** 2);
  // The estimate of the bias is often noisier than the vols, so it counts only beyond its own spread. A grid
  // coarser than the tolerance asks for has at least the bias that it was chosen for.
  const squaredBias = getMean(({ squaredBias, biasVariance }) => squaredBias - 2 * biasVariance);
  const error = Math.sqrt(variance + Math.max(squaredBias, gridTolerance > tolerance ? (gridTolerance / 4) ** 2 : 0));
  return { smiles: slices.map(({ measurement }) => measurement.smile), error, work };
}

function deriveSeed(seed: number, index: number): number {
  return (Math.imul(seed, 0x9e3779b1) + Math.imul(index, 0x85ebca6b)) >>> 0;
}

/** Where the noise must exceed the tolerance, finer grids would only take paths away. So theirs is raised to match. */
async function planGrids(
  requests: readonly SmileRequest[],
  settings: SmileSettings,
  maxWork: number,
): Promise<{ gridTolerance: number; replicateCount: number; work: number }> {
  if (maxWork === Infinity) return { gridTolerance: settings.tolerance, replicateCount: REPLICATE_COUNT, work: 0 };
  const probeCount = Math.min(PROBED_EXPIRY_COUNT, requests.length);
  const probes = Array.from(
    { length: probeCount },
    (_, i) => requests[Math.floor(((i + 0.5) * requests.length) / probeCount)],
  );
  const createRun = ({ expiry, logStrikes }: SmileRequest, tolerance: number): SmileRun => {
    const stepCount = selectStepCount(settings.simulator, expiry, tolerance);
    return new SmileRun(expiry, createStrikeGrid(logStrikes, FIRST_NODE_COUNT), stepCount, { ...settings, tolerance });
  };
  const pilotRun = createRun(probes[(probeCount - 1) >> 1], MAX_GRID_TOLERANCE / 10);
  const pilot = await pilotRun.measureSample(2 * MIN_REPLICATE_COUNT, BATCH_SIZE, false);
  for (let gridTolerance = settings.tolerance; ; gridTolerance *= TOLERANCE_FACTOR) {
    const probeWork = probes.reduce((sum, probe) => sum + createRun(probe, gridTolerance).estimateWork(1), 0);
    const pathCount = (maxWork * probeCount) / (probeWork * requests.length);
    const noise = Math.sqrt(pilot.variance) * (pilot.smile.pathCount / pathCount) ** NOISE_ORDER;
    const batchCount = Math.floor((FIRST_SAMPLE_SHARE * pathCount) / BATCH_SIZE);
    if (
      (gridTolerance >= noise / TOLERANCE_FACTOR && batchCount >= MIN_REPLICATE_COUNT) ||
      gridTolerance > MAX_GRID_TOLERANCE
    ) {
      const replicateCount = Math.min(Math.max(batchCount, MIN_REPLICATE_COUNT), REPLICATE_COUNT);
      return { gridTolerance, replicateCount, work: pilot.smile.work };
    }
  }
}
