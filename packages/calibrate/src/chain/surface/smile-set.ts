import { findIntervalEnd } from '@surr/pricing';
import { selectStencil } from './expiry-grid.ts';
import type { SmileCells } from './smile-cells.ts';
import { Stencil } from './stencil.ts';

type SmileLoader = (index: number, signal?: AbortSignal) => SmileCells | Promise<SmileCells>;

/** The smiles on a grid of expiries. Each is loaded when an expiry first needs it. */
export class SmileSet {
  private readonly grid: Float64Array;
  private readonly fittedExpiries: ReadonlySet<number>;
  private readonly loadSmile: SmileLoader;
  /** One for each node of the grid, and one for each interval. */
  private readonly stencils: (Stencil | undefined)[];

  constructor(grid: readonly number[], fittedExpiries: readonly number[], loadSmile: SmileLoader) {
    this.grid = Float64Array.from(grid);
    this.fittedExpiries = new Set(fittedExpiries);
    this.loadSmile = loadSmile;
    this.stencils = Array.from({ length: 2 * grid.length });
  }

  spansExpiry(expiry: number): boolean {
    return expiry >= this.grid[0] && expiry <= this.grid[this.grid.length - 1];
  }

  /** The stencil, moved to `expiry`. Undefined until `loadStencil` has loaded it. */
  findStencil(expiry: number): Stencil | undefined {
    return this.stencils[this.locateStencil(expiry)]?.moveTo(expiry);
  }

  async loadStencil(expiry: number, signal?: AbortSignal): Promise<void> {
    const smiles: SmileCells[] = [];
    for (const index of selectStencil(this.grid, this.fittedExpiries, expiry)) {
      smiles.push(await this.loadSmile(index, signal));
    }
    this.stencils[this.locateStencil(expiry)] = new Stencil(smiles);
  }

  private locateStencil(expiry: number): number {
    const end = findIntervalEnd(this.grid, expiry);
    return 2 * end - Number(expiry < this.grid[end]) - Number(expiry <= this.grid[end - 1]);
  }
}
