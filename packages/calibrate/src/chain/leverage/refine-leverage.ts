// Chooses the counts of particles, steps and check paths.
import { createPacer } from '@surr/kernel';
import type { LeverageEngine } from '@surr/pricing';
import { runUntilStopped } from '../../fit/stop-signal.ts';
import type { LeverageFields } from './leverage-fit.ts';

/** The last two stages repeat until the check is within the tolerance. */
export interface LeverageProgress {
  /** Whether the model is being fitted, the leverage estimated, or the result checked. */
  readonly stage: 'model' | 'particles' | 'check';
  /** Of the stage. Absent while the model is fitted. */
  readonly fraction?: number;
}

type Round = Pick<LeverageFields, 'particleCount' | 'check' | 'leverage'>;

interface RefineOptions {
  readonly horizon: number;
  readonly tolerance: number;
  /** The surface's typical vol, to which the noise is proportional. */
  readonly vol: number;
  readonly seed?: number;
  readonly signal?: AbortSignal;
  readonly stopSignal?: AbortSignal;
  readonly onProgress?: (progress: LeverageProgress) => void;
}

/** Measured on index surfaces: this many particles, with twice as many fresh paths, meet a tolerance of this fraction of the vol. */
const [BASE_PARTICLE_COUNT, BASE_RELATIVE_TOLERANCE] = [65_536, 5e-4 / 0.15];
const [MIN_PARTICLE_COUNT, MAX_PARTICLE_COUNT] = [16_384, 524_288];
const CHECK_PATHS_PER_PARTICLE = 2;
/** A further round aims at this fraction of the tolerance. */
const TARGET_FRACTION = 0.8;
const BP = 1e4;

/** Once `stopSignal` is aborted, gives the last finished table, or else one of the fewest particles, with a short check. */
export async function refineLeverage(
  engine: LeverageEngine,
  { horizon, tolerance, vol, seed = 0, signal, stopSignal, onProgress }: RefineOptions,
): Promise<Round> {
  const runStage = <Result>(
    stage: LeverageProgress['stage'],
    task: (pause: (fraction: number) => Promise<void> | undefined) => Promise<Result>,
  ): Promise<Result | undefined> =>
    runUntilStopped({ signal, stopSignal }, (stageSignal) => {
      const pace = createPacer(stageSignal);
      return task((fraction) => {
        onProgress?.({ stage, fraction });
        return pace();
      });
    });
  const maxCount = Math.min(engine.getMaxParticleCount(horizon), MAX_PARTICLE_COUNT);
  // The noise falls like the root of the count, and Sobol points are best in powers of two.
  const scaleCount = (count: number, errorRatio: number): number =>
    Math.min(Math.max(count * 2 ** Math.round(2 * Math.log2(errorRatio)), MIN_PARTICLE_COUNT), maxCount);
  let latest: Round | undefined;
  let targetCount = scaleCount(BASE_PARTICLE_COUNT, (BASE_RELATIVE_TOLERANCE * vol) / tolerance);
  const limitCount = (count: number): number => (stopSignal?.aborted ? Math.min(count, MIN_PARTICLE_COUNT) : count);
  while (!(latest && stopSignal?.aborted)) {
    const particleCount = limitCount(targetCount);
    const leverage = await runStage('particles', (pause) =>
      engine.estimateTable({ horizon, seed, particleCount, pause }),
    );
    if (!leverage) continue;
    let check: Round['check'] | undefined;
    while (!check) {
      const pathCount = CHECK_PATHS_PER_PARTICLE * limitCount(particleCount);
      check = await runStage('check', (pause) => engine.checkRepricing(leverage, { horizon, seed, pathCount, pause }));
    }
    latest = { particleCount, check, leverage };
    if (!(check.rmseBp > BP * tolerance) || particleCount === maxCount) break;
    targetCount = scaleCount(particleCount, check.rmseBp / (TARGET_FRACTION * BP * tolerance));
  }
  return latest;
}
