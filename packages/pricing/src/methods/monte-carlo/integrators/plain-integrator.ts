// Integrates a user's dynamics in JavaScript. The vol is constant over each step, so the spot is an exact martingale.
import { createInputError, formatValue, type Work } from '@surr/kernel';
import type { PlainDynamics } from '../../../core/dynamics.ts';
import type { CompiledIntegrator, EstimatorName, Scheme, SimulationArguments, Tile } from '../../../core/integrator.ts';
import { BATCH_SIZE, type CallArrays, PLAN, selectBatch, TILE_SIZE } from '../batch.ts';
import { BLACK_ESTIMATOR } from '../estimators/black-terms.ts';
import type { Estimator } from '../estimators/estimator.ts';
import { selectIntervalTile } from '../estimators/record-paths.ts';
import { SPOT_ESTIMATOR } from '../estimators/spot-step.ts';
import { visitLevels } from './levels.ts';
import { kernels } from './plain.wasm.ts';
import { PLAIN_ROW } from './plain-state.ts';

export interface PlainModel<Params> {
  readonly dynamics: PlainDynamics<Params>;
  readonly params: Params;
  readonly initialState: Float64Array;
  readonly correlations: Float64Array;
  readonly varianceScale: number;
}

type Blocks = SimulationArguments extends [...infer Arrays, number] ? Arrays : never;

function getArrays([jobs, plans, sobol, normals, floats, scratch, records]: Blocks): CallArrays {
  const tables = { jobs: jobs.array, plans: plans.array, sobol: sobol.array, normals: normals.array };
  return { ...tables, floats: floats.array, scratch: scratch.array, records: records.array };
}

export function createPlainIntegrator<Params>(model: PlainModel<Params>): CompiledIntegrator {
  return interleaveKernels(kernels, (tile, { times }, level) => integrateLevel(model, tile, times, level));
}

/** Runs `prepareLevel` on each tile, between the sampler and the estimator of `composePlainKernels`. */
export function interleaveKernels(
  loadKernels: typeof kernels,
  prepareLevel: (tile: Tile, scheme: Scheme, level: number) => void,
): CompiledIntegrator {
  const createKernel =
    (name: EstimatorName, estimator: Estimator, scheme: Scheme) =>
    ({ count }: Work, ...args: SimulationArguments): void => {
      const { drawMotions, [name]: estimateTile } = loadKernels();
      const blocks = args.slice(0, -1) as Blocks;
      for (let index = 0; index < count; index++) {
        const batch = selectBatch(getArrays(blocks), index);
        for (let firstPath = batch.firstPath; firstPath < batch.firstPath + BATCH_SIZE; firstPath += TILE_SIZE) {
          drawMotions(...blocks, index, firstPath);
          const tile = estimator.selectTile(batch, firstPath);
          for (let level = 0; level < batch.plan[PLAN.levelCount]; level++) prepareLevel(tile, scheme, level);
          estimateTile(...blocks, index, firstPath);
        }
      }
    };
  const createRecorder =
    (schemes: readonly Scheme[]) =>
    ({ count }: Work, ...args: SimulationArguments): void => {
      const { startPaths, drawInterval, recordInterval } = loadKernels();
      const blocks = args.slice(0, -1) as Blocks;
      for (let index = 0; index < count; index++) {
        startPaths(...blocks, index, 0);
        for (const [interval, scheme] of schemes.entries()) {
          drawInterval(...blocks, index, interval);
          const tile = selectIntervalTile(getArrays(blocks), interval);
          visitLevels(tile, (level) => prepareLevel(tile, scheme, level));
          recordInterval(...blocks, index, interval);
        }
      }
    };
  return {
    kernels: (schemes) => ({
      sumBlackTerms: createKernel('sumBlackTerms', BLACK_ESTIMATOR, schemes[0]),
      advanceSpots: createKernel('advanceSpots', SPOT_ESTIMATOR, schemes[0]),
      recordPaths: createRecorder(schemes),
    }),
  };
}

function integrateLevel<Params>(model: PlainModel<Params>, tile: Tile, times: Float64Array, level: number): void {
  const { dynamics, params, initialState, correlations } = model;
  const { motions, stepCount, state: rows, keepsState } = tile;
  const stride = 1 << level;
  const explainedFraction = correlations.reduce((sum, correlation) => sum + correlation ** 2, 0);
  const increments = new Float64Array(correlations.length);
  const state = new Float64Array(initialState.length);
  const isResumed = times[0] > 0;
  for (let path = 0; path < TILE_SIZE; path++) {
    const stateStart = (PLAIN_ROW.modelState + level * state.length) * TILE_SIZE + path;
    for (let i = 0; i < state.length; i++) state[i] = isResumed ? rows[stateStart + i * TILE_SIZE] : initialState[i];
    let stochasticIntegral = 0;
    let totalVariance = 0;
    for (let node = 0; node < stepCount; node += stride) {
      const time = times[node];
      const timeStep = times[node + stride] - time;
      const variance = getCheckedVariance(model, state, time);
      let spotIncrement = 0;
      for (let motion = 0; motion < increments.length; motion++) {
        const start = (motion * (stepCount + 1) + node) * TILE_SIZE + path;
        increments[motion] = motions[start + stride * TILE_SIZE] - motions[start];
        spotIncrement += correlations[motion] * increments[motion];
      }
      stochasticIntegral += Math.sqrt(variance) * spotIncrement;
      totalVariance += variance * timeStep;
      dynamics.advanceState(params, state, increments, timeStep, time);
    }
    rows[(PLAIN_ROW.logForward + level) * TILE_SIZE + path] =
      stochasticIntegral - 0.5 * explainedFraction * totalVariance;
    rows[(PLAIN_ROW.totalVariance + level) * TILE_SIZE + path] = (1 - explainedFraction) * totalVariance;
    rows[(PLAIN_ROW.diffusionVariance + level) * TILE_SIZE + path] = totalVariance;
    if (!keepsState) continue;
    rows[PLAIN_ROW.endVariance * TILE_SIZE + path] = getCheckedVariance(model, state, times[stepCount]);
    for (let i = 0; i < state.length; i++) rows[stateStart + i * TILE_SIZE] = state[i];
  }
}

export function getCheckedVariance<Params>(model: PlainModel<Params>, state: Float64Array, time: number): number {
  const variance = model.dynamics.getVariance(model.params, state, time);
  if (typeof variance === 'number' && variance >= 0) return model.varianceScale * variance;
  throw createVarianceError(variance, state, time);
}

function createVarianceError(variance: unknown, state: Float64Array, time: number): Error {
  const reason = `must return a number of at least 0, got ${formatValue(variance)} at time ${time} and state [${state.join(', ')}]`;
  return createInputError(RangeError, 'dynamics.getVariance', reason);
}
