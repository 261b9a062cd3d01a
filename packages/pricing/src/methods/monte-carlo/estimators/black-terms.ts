// The conditional estimator: each path adds the terms of a Black price for each strike. A batch's record has the sum of
// the weights, and then for each level the sums of the forward and of each strike's two terms.
import { type Int, lanes, millsRatio, normalPdf } from '@surr/kernel';
import type { Integrator, Tile } from '../../../core/integrator.ts';
import { type Batch, LEVELS, PLAN, TILE_SIZE } from '../batch.ts';
import type { Estimator } from './estimator.ts';

/** Scratch has the row of weights, and then these rows for each level. */
const ROW = { logForward: 0, forward: 1, totalVol: 2, forwardInnovation: 3, varianceInnovation: 4, count: 5 };

export const BLACK_ESTIMATOR: Estimator = {
  selectTile,
  estimateTile: (batch, _firstPath, integrate) => estimateTile(batch, integrate, false),
};

/**
 * For an integrator that reports innovations. Times the slopes of the next coarser level's price they have a mean of
 * exactly 0, and most of the noise that extrapolation amplifies. They are subtracted as a control variate.
 */
export const CONTROLLED_BLACK_ESTIMATOR: Estimator = {
  selectTile,
  estimateTile: (batch, _firstPath, integrate) => estimateTile(batch, integrate, true),
};

function selectTile({ plan, table, motions }: Batch): Tile {
  const state = motions.subarray(plan[PLAN.motionRowCount] * TILE_SIZE);
  return { table, stepCount: plan[PLAN.stepCount], motions, state, keepsState: false, levels: LEVELS };
}

function selectRow({ scratch }: Batch, level: Int, row: Int): Float32Array {
  return scratch.subarray((1 + ROW.count * level + row) * TILE_SIZE);
}

function estimateTile(batch: Batch, integrate: Integrator, hasControl: boolean): void {
  const { plan, scratch, record } = batch;
  integrate(selectTile(batch), (level, path, spot) => {
    selectRow(batch, level, ROW.logForward)[path] = spot.logForward;
    selectRow(batch, level, ROW.forward)[path] = Math.exp(spot.logForward);
    selectRow(batch, level, ROW.totalVol)[path] = Math.sqrt(Math.max(spot.totalVariance, 1e-20));
    if (hasControl && spot.innovation !== undefined) {
      selectRow(batch, level, ROW.forwardInnovation)[path] = scratch[path] * spot.innovation.logForward;
      selectRow(batch, level, ROW.varianceInnovation)[path] = scratch[path] * spot.innovation.totalVariance;
    }
  });
  let weightSum = 0;
  for (const path of lanes(0, TILE_SIZE)) weightSum += scratch[path];
  record[0] += weightSum;
  for (let level = 0; level < plan[PLAN.levelCount]; level++) addBlackTerms(batch, level, hasControl);
}

/** Adds F, and F N(±d1) and K N(±d2) for each out-of-the-money option. */
function addBlackTerms(batch: Batch, level: Int, hasControl: boolean): void {
  const { scratch: weights, strikes, plan } = batch;
  const [logForwards, forwards, totalVols] = [ROW.logForward, ROW.forward, ROW.totalVol].map((row) =>
    selectRow(batch, level, row),
  );
  const [forwardInnovations, varianceInnovations] = [ROW.forwardInnovation, ROW.varianceInnovation].map((row) =>
    selectRow(batch, level > 0 ? level - 1 : 0, row),
  );
  const strikeCount = plan[PLAN.strikeCount];
  const selectSums = (index: Int): Float32Array => batch.record.subarray(1 + index * (1 + 2 * strikeCount));
  const sums = selectSums(level);
  const subtractControl = (offset: Int, control: number): void => {
    for (let finerLevel = 0; finerLevel < level; finerLevel++) selectSums(finerLevel)[offset] -= control;
  };

  let forwardSum = 0;
  let forwardControl = 0;
  for (const i of lanes(0, TILE_SIZE)) {
    forwardSum += weights[i] * forwards[i];
    if (hasControl) forwardControl += forwardInnovations[i] * forwards[i];
  }
  sums[0] += forwardSum;
  if (hasControl) subtractControl(0, forwardControl);
  for (let k = 0; k < strikeCount; k++) {
    const [logStrike, strike] = [strikes[2 * k], strikes[2 * k + 1]];
    const sign = logStrike < 0 ? -1 : 1;
    let assetSum = 0;
    let cashSum = 0;
    let control = 0;
    for (const i of lanes(0, TILE_SIZE, 8)) {
      const inverseVol = 1 / totalVols[i];
      const d2 = (logForwards[i] - logStrike) * inverseVol - 0.5 * totalVols[i];
      // K pdf(d2) is also F pdf(d1).
      const density = strike * normalPdf(Math.min(Math.abs(d2), 12));
      const asset = multiplyByCdf(forwards[i], density, sign * (d2 + totalVols[i]));
      assetSum += weights[i] * asset;
      cashSum += weights[i] * multiplyByCdf(strike, density, sign * d2);
      if (hasControl)
        control += forwardInnovations[i] * asset + 0.5 * sign * varianceInnovations[i] * inverseVol * density;
    }
    sums[1 + 2 * k] += assetSum;
    sums[2 + 2 * k] += cashSum;
    if (hasControl) subtractControl(1 + 2 * k, control);
  }
}

/** amount N(d), given amount pdf(d). */
function multiplyByCdf(amount: number, density: number, d: number): number {
  const tail = density * millsRatio(Math.min(Math.abs(d), 1e6));
  return d > 0 ? amount - tail : tail;
}
