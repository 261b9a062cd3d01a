import { summarizeReplicates } from '../../../market/bump.ts';
import { getDiscount, getForward } from '../../../market/market.ts';
import { createForwardLossError } from '../integrators/simulator.ts';
import { createEvaluation } from './evaluation.ts';
import type { PathTask } from './path-task.ts';
import { EMPTY_SIZE, extendSample, listReplicateMeans, type SampleSettings } from './sample.ts';

const SIZE = { replicateCount: 16, pathCount: 4096 };
/** In standard errors. */
const SIGNIFICANCE = 4;

/** Throws if the spot's mean at the last node is short of the forward by more than `tolerance` of it. */
export async function checkForward(settings: SampleSettings, paths: PathTask, tolerance: number): Promise<void> {
  const { grid, context } = settings;
  const expiry = grid.times[grid.times.length - 1];
  // It pays the spot. A European would hide the loss behind its hedge.
  const terms = { kind: 'forwardStart', sign: 1, strikeRatio: 0, start: expiry, expiry, paymentLag: 0 } as const;
  const evaluation = createEvaluation(terms, grid, context.market);
  await extendSample(settings, paths, [evaluation], { from: EMPTY_SIZE, to: SIZE, levelCount: 1 });
  const expected = getForward(context.market, expiry) * getDiscount(context.market, expiry);
  const loss = summarizeReplicates(listReplicateMeans(evaluation, [1]).map((mean) => 1 - mean / expected));
  if (loss.value - SIGNIFICANCE * loss.stdError > tolerance) throw createForwardLossError(loss.value, expiry);
}
