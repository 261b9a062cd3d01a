import { createPacer } from '@surr/kernel';
import type { SimulationOptions } from './types.ts';

/** A group's paths are counted against those that it is expected to need, and the groups by their products. */
export class ProgressCounter {
  private readonly options: SimulationOptions;
  private readonly pace: () => Promise<void> | undefined;
  private fraction = 0;
  private groupEnd = 0;
  private doneCount = 0;
  private remainingCount = Infinity;

  constructor(options: SimulationOptions) {
    this.options = options;
    this.pace = createPacer(options.signal);
  }

  /** `endFraction` is the share of the products that are done once this group is. */
  startGroup(endFraction: number): void {
    [this.groupEnd, this.doneCount, this.remainingCount] = [Math.max(0.99 * endFraction, this.fraction), 0, Infinity];
  }

  /** The paths that the group's prices still need. Greeks and scenarios follow them. */
  expectPricePaths(pathCount: number): void {
    const { greeks, scenarios = [] } = this.options;
    const costInPrices = (greeks ? 4 : 1) + Math.sign(scenarios.length);
    this.remainingCount = costInPrices * (this.doneCount + pathCount) - this.doneCount;
  }

  expectPaths(pathCount: number): void {
    this.remainingCount = pathCount;
  }

  /** Reports paths just simulated, and lets the event loop turn. */
  addPaths(pathCount: number): Promise<void> | undefined {
    if (pathCount === 0) return this.pace();
    this.doneCount += pathCount;
    this.remainingCount = Math.max(this.remainingCount - pathCount, pathCount);
    this.fraction += ((this.groupEnd - this.fraction) * pathCount) / (pathCount + this.remainingCount);
    this.options.onProgress?.(this.fraction);
    return this.pace();
  }
}
