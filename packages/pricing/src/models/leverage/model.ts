import { createInputError } from '@surr/kernel';
import type { Discretization } from '../../core/integrator.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { planLocalVolGrid } from '../local-vol/time-grid.ts';
import { type ConditionalVariance, interpolateSlice } from './conditional-variance.ts';
import { applySlice, createLeverageSchemes, getStepSize, type LeverageInputs, listLeverageKnots } from './schemes.ts';

/** In years. */
const ROUNDING = 1e-9;

/** Both times are in calendar years. */
export function createHorizonError(horizon: number, years: number): Error {
  const [limit, actual] = [horizon, years].map((time) => Number(time.toPrecision(7)));
  const reason = `must end by the horizon of the leverage function, ${limit} years, got ${actual}. Calibrate it to a later horizon`;
  return createInputError(RangeError, 'product', reason);
}

/** A calibrated model, which has no parameters: any change to them needs a new leverage function. */
export function createLeverageModel(
  name: string,
  inputs: LeverageInputs,
  table: ConditionalVariance,
): ModelDefinition<Record<string, never>> {
  return {
    name: `${name} with leverage`,
    parameters: {},
    dynamics: {
      integrator: inputs.process.integrator,
      discretize: (_, volScale) => discretizeLeverage(inputs, table, volScale),
    },
  };
}

function discretizeLeverage(inputs: LeverageInputs, table: ConditionalVariance, volScale: number): Discretization {
  const { surface, process } = inputs;
  const { clock } = surface;
  const { localVolScale, createGrid } = planLocalVolGrid(surface, listLeverageKnots(inputs));
  const horizon = table.times[table.times.length - 1];
  return {
    mayLoseForward: process.mayLoseForward,
    localVolScale,
    clock,
    maxStepCount: 8192,
    estimateStepCount: (expiry, tolerance) =>
      (32 + (32 + 2 * process.rate) * expiry) * (2e-4 / tolerance) ** (1 / (1 + process.errorOrders[0])),
    createSchemes(options) {
      const { times, elapsedTime = 0 } = options;
      const lastTime = times[times.length - 1] + elapsedTime;
      if (lastTime > horizon + ROUNDING)
        throw createHorizonError(clock.getCalendarTime(horizon), clock.getCalendarTime(lastTime));
      const grids = times.map((end, i) => createGrid(times[i - 1] ?? 0, end, options));
      const schemes = createLeverageSchemes(inputs, grids, volScale, options);
      for (const scheme of schemes) {
        for (const [j, [from, to]] of scheme.spans.entries()) {
          applySlice(
            scheme.table.subarray(j * getStepSize(process)),
            scheme,
            j,
            interpolateSlice(table, (from + to) / 2),
          );
        }
      }
      return schemes;
    },
  };
}
