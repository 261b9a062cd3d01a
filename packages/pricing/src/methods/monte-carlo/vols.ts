import {
  checkFields,
  createInputError,
  createIntegerRule,
  createIntervalRule,
  createPacer,
  DEVICES,
  type DeviceName,
  type FieldSchemas,
  optional,
  requireChoice,
  requireFunction,
  requireNumber,
  requireSignal,
  runConcurrently,
} from '@surr/kernel';
import type { VolContracts } from '../../core/engine.ts';
import { groupByExpiry } from '../../core/expiries.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { requireMaxWork } from '../../core/prepare-options.ts';
import { Status } from '../../core/status.ts';
import { simulateSmile } from './error-control/smile.ts';
import { averageFiniteValues, MAX_PATH_COUNT } from './error-control/smile-run.ts';
import { simulateSurface } from './error-control/surface.ts';
import { checkModelDevice, createForwardLossError, createSimulator } from './integrators/simulator.ts';
import { loadRunner } from './runners/runner.ts';

export interface MonteCarloOptions {
  /**
   * The RMS error in vol that each expiry may have, noise and time-step bias together. 1e-4, a basis point, by default.
   */
  readonly tolerance?: number;
  /** Seeds the paths. The result does not depend on the number of threads. 0 by default. */
  readonly seed?: number;
  /**
   * Fixes the paths per expiry, rounded up to whole batches. `tolerance` then only determines the time grid, and
   * `error` is the noise alone. By default `tolerance` determines the path count.
   */
  readonly paths?: number;
  /**
   * Bounds the work, in nominal seconds of one core, though each expiry takes at least 2,048 paths. `tolerance` then holds
   * for the RMS over all the contracts, and each expiry has paths of its own. With `paths` it bounds the steps instead.
   * No limit by default.
   */
  readonly maxWork?: number;
  /** `cpu` by default, or `webgpu`, whose vols differ from the CPU's by rounding. */
  readonly device?: DeviceName;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Receives the number of completed expiries and their total. */
  readonly onProgress?: (progress: { readonly expiriesDone: number; readonly expiries: number }) => void;
}

export interface MonteCarloVols {
  /** The implied vol of each contract, as a decimal. */
  readonly vols: Float64Array;
  /** The standard error of each vol. It is 0 where nothing was simulated. */
  readonly stdErrors: Float64Array;
  /** `Status` codes. A strike too far out for the paths to resolve is `undetermined`, and its vol is NaN. */
  readonly status: Uint8Array;
  /** The estimated RMS error of the vols, noise and bias together. */
  readonly error: number;
  /** False if a vol is missing, or if the limits on paths and steps left `error` above the tolerance. */
  readonly converged: boolean;
  /** The path and step counts of each expiry, from the earliest. */
  readonly effort: readonly { readonly expiry: number; readonly paths: number; readonly steps: number }[];
  /** What the paths cost, in the unit of `maxWork`. */
  readonly work?: number;
}

function describeOptions(): FieldSchemas<MonteCarloOptions> {
  return {
    tolerance: optional(requireNumber(createIntervalRule(1e-6, 1))),
    seed: optional(requireNumber(createIntegerRule(0))),
    paths: optional(requireNumber(createIntegerRule(1, MAX_PATH_COUNT))),
    maxWork: optional(requireMaxWork()),
    device: optional(requireChoice(DEVICES)),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

export function checkMonteCarloOptions(
  options: MonteCarloOptions,
): MonteCarloOptions & { tolerance: number; seed: number; device: DeviceName } {
  const { tolerance = 1e-4, seed = 0, device = 'cpu' } = checkFields('options', options, describeOptions);
  if (device === 'tensorflow') {
    throw createInputError(
      RangeError,
      'device',
      'must be cpu or webgpu for Monte Carlo, got "tensorflow", which runs networks only',
    );
  }
  return { ...options, tolerance, seed, device };
}

/** Simulates each expiry on its own grid. Throws where the model's spot is not a martingale. */
export async function getMonteCarloVols<Params>(
  model: ModelDefinition<Params>,
  params: Params,
  contracts: VolContracts,
  options: MonteCarloOptions = {},
): Promise<MonteCarloVols> {
  const simulator = createSimulator(model, params);
  const { count, groups } = groupByExpiry(contracts);
  const { tolerance, seed, paths, maxWork, device, signal, onProgress } = checkMonteCarloOptions(options);
  const runner = await loadRunner(checkModelDevice(model, device));
  const pause = createPacer(signal);
  const settings = { simulator, runner, tolerance, seed, fixedPathCount: paths, pause };
  const requests = groups.map(({ expiry, rows, logMoneyness }) => ({
    expiry,
    logStrikes: Float64Array.from(new Set(logMoneyness)).sort(),
    weight: rows.length / count,
  }));
  const isPooled = maxWork !== undefined && paths === undefined && count > 0;
  // No expiry of a pooled surface is done before the last one is.
  const reportAndPause = (): Promise<void> | undefined => {
    const pending = pause();
    if (pending) onProgress?.({ expiriesDone: 0, expiries: groups.length });
    return pending;
  };
  const surface = isPooled
    ? await simulateSurface(requests, { ...settings, pause: reportAndPause }, maxWork)
    : undefined;
  const [vols, stdErrors, squaredErrors] = [0, 1, 2].map(() => new Float64Array(count));
  const effort: MonteCarloVols['effort'][number][] = [];
  let [expiriesDone, smileWork] = [0, 0];
  await runConcurrently(device, groups.length, async (index) => {
    const { expiry, rows, logMoneyness } = groups[index];
    const { logStrikes } = requests[index];
    await pause();
    const smile =
      surface?.smiles[index] ?? (await simulateSmile(expiry, logStrikes, settings, maxWork && maxWork / groups.length));
    smileWork += smile.work;
    if (smile.forwardLoss !== undefined) throw createForwardLossError(smile.forwardLoss, expiry);
    const strikeIndices = new Map(Array.from(logStrikes, (logStrike, k) => [logStrike, k]));
    for (const [i, row] of rows.entries()) {
      const k = strikeIndices.get(logMoneyness[i]) as number;
      vols[row] = smile.vols[k];
      stdErrors[row] = Math.sqrt(smile.variances[k]);
      squaredErrors[row] = smile.variances[k] + Math.max(smile.biases[k] ** 2 - smile.biasVariances[k], 0);
    }
    effort[index] = { expiry, paths: smile.pathCount, steps: smile.stepCount };
    onProgress?.({ expiriesDone: ++expiriesDone, expiries: groups.length });
  });
  const status = Uint8Array.from(vols, (vol) => (Number.isNaN(vol) ? Status.undetermined : Status.ok));
  const error = surface?.error ?? Math.sqrt(averageFiniteValues(squaredErrors));
  return {
    vols,
    stdErrors,
    status,
    error,
    converged: error <= tolerance && !status.includes(Status.undetermined),
    effort,
    work: surface?.work ?? smileWork,
  };
}
