import type { PayoffTask } from './evaluation.ts';
import type { PathTask } from './path-task.ts';

export interface TileWork {
  readonly paths: PathTask;
  readonly payoffs: PayoffTask;
  /** A `TILE_JOB` for each tile. */
  readonly jobs: Int32Array;
  /** The time that JavaScript, such as users' payoffs, takes on one tile's paths, relative to that of one Black price. If it is 0, no paths are read. */
  readonly customTileCost: number;
}

/** Runs the tiles in parts that suit a device, and passes on each part's sums and paths, which are valid until it returns. */
export type TileRunner = (
  work: TileWork,
  onTiles: (first: number, count: number, sums: Float32Array, records: Float32Array) => Promise<void> | undefined,
) => Promise<void>;
