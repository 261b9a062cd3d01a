import type { Tile } from '../../../core/integrator.ts';

/** Visits each level that the estimator reads, in the kernel language. */
export function visitLevels({ levels, levelCount }: Tile, visit: (level: number) => void): void {
  for (const level of levels) {
    if (levelCount === undefined || level < levelCount) visit(level);
  }
}
