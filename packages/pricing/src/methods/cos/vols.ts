import {
  checkFields,
  createIntervalRule,
  type FieldSchemas,
  isInputError,
  normalPdf,
  optional,
  requireNumber,
} from '@surr/kernel';
import type { Engine, PreparedEngine, PrepareOptions, VolContracts } from '../../core/engine.ts';
import { groupByExpiry } from '../../core/expiries.ts';
import { createLayout, createVolModel, getCurveTimes } from '../../core/layout.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { checkParams } from '../../core/parameters.ts';
import { checkPrepareOptions } from '../../core/prepare-options.ts';
import { Status } from '../../core/status.ts';
import type { ImpliedVols } from '../black/batch.ts';
import { createModelPoint } from './distribution.ts';
import { type Job, MAX_TERM_COUNT } from './series.ts';
import { createSurface, solveSurface } from './surface.ts';
import { type Output, SLOPES } from './table.ts';

interface VolOptions {
  readonly tolerance?: number;
}

const DEFAULT_TOLERANCE = 1e-7;
/** The first series resolves vols out to about this many of their own deviations. */
const RESOLVED_DEVIATIONS = 3.5;
/** Enough for any plausible model, and it keeps an optimiser's extreme step to a few milliseconds. */
const MAX_ENGINE_TERM_COUNT = 65536;

function describeOptions(): FieldSchemas<VolOptions> {
  return { tolerance: optional(requireNumber(createIntervalRule(1e-10, 1))) };
}

function createVolJob(output: Output, maxTermCount: number, options: VolOptions = {}): Job {
  const { tolerance = DEFAULT_TOLERANCE } = checkFields('options', options, describeOptions);
  return {
    output,
    inVols: true,
    tolerance,
    maxTermCount,
    getSeriesTolerance: ({ expiry }) => Math.min(tolerance * Math.sqrt(expiry) * normalPdf(RESOLVED_DEVIATIONS), 1e-6),
  };
}

/** Implied vols, each within `tolerance` however small its price, or NaN and a status. */
export function getCosVols<Params>(
  model: ModelDefinition<Params>,
  params: Params,
  contracts: VolContracts,
  options?: VolOptions,
): ImpliedVols {
  const { count, groups } = groupByExpiry(contracts);
  const surface = createSurface(count, 'values', 0);
  solveSurface(createModelPoint(model, params), groups, createVolJob('values', MAX_TERM_COUNT, options), surface);
  return { vols: surface.table, status: surface.status };
}

function prepareEngine<Params>(
  model: ModelDefinition<Params>,
  contracts: VolContracts,
  options?: PrepareOptions,
): PreparedEngine {
  const { tolerance } = checkPrepareOptions(options);
  const { count, groups } = groupByExpiry(contracts);
  const layout = createLayout(model, getCurveTimes(contracts, groups));
  const valueJob = createVolJob('values', MAX_ENGINE_TERM_COUNT, { tolerance });
  const slopeJob: Job = { ...valueJob, output: 'slopes' };
  const surface = createSurface(count, 'slopes', layout.parameters.length);
  const [values, jacobian] = [surface.table.subarray(0, count), surface.table.subarray(SLOPES * count)];
  const { status } = surface;

  /** Fills the surface. For invalid parameters it returns the reason. */
  function solveVector(vector: Float64Array, job: Job): string | undefined {
    try {
      solveSurface({ model, layout, params: checkParams(model, layout.toParams(vector)) }, groups, job, surface);
      return undefined;
    } catch (error) {
      // The contracts and options were checked above, so an input error concerns the parameters.
      if (!isInputError(error)) throw error;
      surface.table.fill(NaN);
      status.fill(Status.outsideDomain);
      return `${error.message}.`;
    }
  }

  return {
    evaluate(vector, computeJacobian) {
      solveVector(vector, computeJacobian ? slopeJob : valueJob);
      const { work } = surface;
      return computeJacobian ? { values, status, work, jacobian } : { values, status, work };
    },
    explain(vector) {
      const reason = solveVector(vector, valueJob);
      const row = status.findIndex((code) => code !== Status.ok);
      if (reason || row < 0) return reason;
      return `Contract ${row} has no vol: its price is too near a bound, or the model's tails are too fat to resolve it.`;
    },
    // The range and the count of terms move in steps, each far inside the tolerance.
    noise: 0.01 * valueJob.tolerance,
  };
}

/** Implied vols by the COS method, with their Jacobian. */
export function createCosEngine<Params>(model: ModelDefinition<Params>): Engine<Params> {
  return {
    name: model.name,
    model: createVolModel(model),
    capabilities: { jacobian: true },
    prepare: (contracts, options) => prepareEngine(model, contracts, options),
  };
}
