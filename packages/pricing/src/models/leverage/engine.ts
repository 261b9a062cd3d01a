import type { ModelDefinition } from '../../core/model.ts';
import { type CheckOptions, checkLeverage, type LeverageCheck } from './check.ts';
import { type ConditionalVariance, checkConditionalVariance, computeLeverage } from './conditional-variance.ts';
import { createHorizonError, createLeverageModel } from './model.ts';
import { getMaxParticleCount } from './particle-grid.ts';
import { estimateConditionalVariance, type ParticleOptions } from './particles.ts';
import type { LeverageInputs } from './schemes.ts';
import { shiftSurface, type VolShift } from './shifted-surface.ts';

/** One model's variance with one surface. `calibrateLeverage` in `@surr/calibrate` is its checked interface. */
export interface LeverageEngine {
  getMaxParticleCount(horizon: number): number;
  /** By the particle method. */
  estimateTable(options: ParticleOptions): Promise<ConditionalVariance>;
  /** Returns a saved table, or throws an `InputError` whose field starts with `field`. */
  readTable(field: string, saved: unknown): ConditionalVariance;
  /** Reprices the surface on fresh paths. */
  checkRepricing(table: ConditionalVariance, options: CheckOptions): Promise<LeverageCheck>;
  createModel(table: ConditionalVariance): ModelDefinition<Record<string, never>>;
  /** The same variance with a surface whose implied vols have moved. */
  shiftVols(shift: VolShift): LeverageEngine;
  createHorizonError(horizon: number, years: number): Error;
  /** At each calendar time and ln(S / F). */
  getLeverage(table: ConditionalVariance, times: Float64Array, logMoneyness: Float64Array): Float64Array;
}

export function createLeverageEngine(name: string, inputs: LeverageInputs): LeverageEngine {
  const createModel: LeverageEngine['createModel'] = (table) => createLeverageModel(name, inputs, table);
  return {
    getMaxParticleCount: (horizon) => getMaxParticleCount(inputs, horizon),
    estimateTable: (options) => estimateConditionalVariance(inputs, options),
    readTable: checkConditionalVariance,
    checkRepricing: (table, options) => checkLeverage(inputs.surface, createModel(table), options),
    createModel,
    shiftVols: (shift) => createLeverageEngine(name, { ...inputs, surface: shiftSurface(inputs.surface, shift) }),
    createHorizonError,
    getLeverage: (table, times, logMoneyness) => computeLeverage(inputs.surface, table, times, logMoneyness),
  };
}
