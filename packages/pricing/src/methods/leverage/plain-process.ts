// A user's dynamics under leverage. JavaScript integrates the variance, which does not depend on the spot, and a kernel the spot.
import type { PlainDynamics } from '../../core/dynamics.ts';
import type { Scheme, Tile } from '../../core/integrator.ts';
import type { Parameterized } from '../../core/parameters.ts';
import type { VarianceProcess } from '../../core/variance-process.ts';
import { LEVELS, TILE_SIZE } from '../monte-carlo/batch.ts';
import {
  createPlainModel,
  hasPositiveSpotVolCorrelation,
  listKnots,
} from '../monte-carlo/integrators/plain-dynamics.ts';
import { getCheckedVariance, interleaveKernels, type PlainModel } from '../monte-carlo/integrators/plain-integrator.ts';
import { prependOwnCorrelation } from './gaussian-step.ts';
import { getStoredRow, STORED_ROW_COUNT } from './integrator.ts';
import { kernels } from './plain.wasm.ts';
import { PLAIN_STEPPER, STORED } from './plain-stepper.ts';

/** Per year. The rate of a user's variance is unknown, and this is that of a fast equity factor. */
const ASSUMED_RATE = 30;

/** `mixing` multiplies the Brownian increments that the state gets. */
export function createPlainProcess<Params>(
  definition: Parameterized<Params>,
  dynamics: PlainDynamics<Params>,
  params: Params,
  mixing: number,
): VarianceProcess {
  const model = createPlainModel(dynamics, params, 1);
  const spotCorrelations = prependOwnCorrelation([...model.correlations]);
  const prepareLevel = (tile: Tile, scheme: Scheme, level: number): void =>
    storeVariances(model, mixing, tile, scheme, level);
  return {
    stepper: PLAIN_STEPPER,
    integrator: interleaveKernels(kernels, prepareLevel),
    advanceParticles: kernels().advanceParticles,
    spotCorrelations,
    errorOrders: [1, 1, 1.5],
    initialVariance: getCheckedVariance(model, model.initialState, 0),
    rate: ASSUMED_RATE,
    knots: listKnots(definition, params).flatMap(({ time, changesValue }) => (changesValue ? time : [])),
    mayLoseForward: mixing > 0 && hasPositiveSpotVolCorrelation(model),
    writeConstants: (constants) => constants.set([spotCorrelations[0]]),
    countStateRows: (stepCount) =>
      getStoredRow(0, stepCount, LEVELS.length) + LEVELS.length * model.initialState.length,
    prepareLevel,
  };
}

/** The model's state on each level is in the last rows of the tile's. */
function storeVariances<Params>(
  model: PlainModel<Params>,
  mixing: number,
  { motions, stepCount, state: rows }: Tile,
  { times, stateRowCount }: Scheme,
  level: number,
): void {
  const { dynamics, params, initialState, correlations } = model;
  const stride = 1 << level;
  const increments = new Float64Array(correlations.length);
  const state = new Float64Array(initialState.length);
  const inverseDeviations = times.map((time, node) => 1 / Math.sqrt(times[node + stride] - time));
  for (let path = 0; path < TILE_SIZE; path++) {
    const stateStart = (stateRowCount - (level + 1) * state.length) * TILE_SIZE + path;
    for (let i = 0; i < state.length; i++) state[i] = times[0] > 0 ? rows[stateStart + i * TILE_SIZE] : initialState[i];
    let stored = getStoredRow(0, stepCount, level) * TILE_SIZE + path;
    for (let node = 0; node < stepCount; node += stride, stored += STORED_ROW_COUNT * TILE_SIZE) {
      let spotIncrement = 0;
      for (let motion = 0; motion < increments.length; motion++) {
        const start = ((1 + motion) * (stepCount + 1) + node) * TILE_SIZE + path;
        const increment = motions[start + stride * TILE_SIZE] - motions[start];
        increments[motion] = mixing * increment;
        spotIncrement += correlations[motion] * increment;
      }
      rows[stored + STORED.variance * TILE_SIZE] = getCheckedVariance(model, state, times[node]);
      rows[stored + STORED.explainedNormal * TILE_SIZE] = spotIncrement * inverseDeviations[node];
      dynamics.advanceState(params, state, increments, times[node + stride] - times[node], times[node]);
    }
    rows[stored + STORED.variance * TILE_SIZE] = getCheckedVariance(model, state, times[stepCount]);
    for (let i = 0; i < state.length; i++) rows[stateStart + i * TILE_SIZE] = state[i];
  }
}
