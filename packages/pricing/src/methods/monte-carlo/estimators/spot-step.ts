// The path estimator: it advances each path's spot over one interval. A batch's record has `SPOT_ROW` for each tile.
import type { Int } from '@surr/kernel';
import type { Integrator, Tile } from '../../../core/integrator.ts';
import { type Batch, PLAN, TILE_SIZE } from '../batch.ts';
import type { Estimator } from './estimator.ts';

/** ln(spot / forward), the instantaneous variance, and the first row of the integrator's state. */
export const SPOT_ROW = { logSpot: 0, variance: 1, state: 2 };

export const SPOT_ESTIMATOR: Estimator = { selectTile, estimateTile };

function selectRows(batch: Batch, firstPath: Int): Float32Array {
  return batch.record.subarray((firstPath - batch.firstPath) * (SPOT_ROW.state + batch.plan[PLAN.stateRowCount]));
}

function selectTile(batch: Batch, firstPath: Int): Tile {
  const { plan, table, motions } = batch;
  const state = selectRows(batch, firstPath).subarray(SPOT_ROW.state * TILE_SIZE);
  return { table, stepCount: plan[PLAN.stepCount], motions, state, keepsState: true, levels: [0] };
}

function estimateTile(batch: Batch, firstPath: Int, integrate: Integrator): void {
  const rows = selectRows(batch, firstPath);
  // The sampler's last row is the spot's own normal, and the row before it is the variance's, if it has one.
  const [spotNormals, varianceNormals] = [1, 2].map((offset) =>
    batch.motions.subarray((batch.plan[PLAN.motionRowCount] - offset) * TILE_SIZE),
  );
  integrate(selectTile(batch, firstPath), (_level, path, spot) => {
    const totalVariance = Math.max(spot.totalVariance, 0);
    const noise = Math.sqrt(totalVariance) * (spot.normal === undefined ? spotNormals[path] : spot.normal);
    rows[SPOT_ROW.logSpot * TILE_SIZE + path] += spot.logForward - 0.5 * totalVariance + noise;
    rows[SPOT_ROW.variance * TILE_SIZE + path] = spot.getEndVariance(varianceNormals[path]);
  });
}
