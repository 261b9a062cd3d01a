// Snapshots and fits stay in the worker, with their methods. The page refers to them by id.
import type { ChainFit, SurfaceFit } from '@surr/calibrate';
import type { Snapshot } from '@surr/market';

export type Fit = ChainFit | SurfaceFit;

export interface StoredSnapshot {
  readonly snapshot: Snapshot;
  fit?: Fit;
}

export const storedSnapshots = new Map<number, StoredSnapshot>();

export function getStoredSnapshot(id: number): StoredSnapshot {
  const stored = storedSnapshots.get(id);
  if (!stored) throw new RangeError(`snapshot ${id} has been released`);
  return stored;
}

export function getFit(id: number): Fit {
  const { fit } = getStoredSnapshot(id);
  if (!fit) throw new RangeError(`snapshot ${id} has no fit`);
  return fit;
}
