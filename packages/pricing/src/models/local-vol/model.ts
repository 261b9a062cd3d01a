import type { Discretization, GridOptions, Scheme } from '../../core/integrator.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { LEVELS } from '../../methods/monte-carlo/batch.ts';
import { kernels, loadShaders } from './integrator.wasm.ts';
import { LOCAL_VOL } from './slice.ts';
import { createLocalVolDiffusion } from './spot-diffusion.ts';
import { tabulateLocalVol } from './step-table.ts';
import type { LocalVolSurface } from './surface.ts';
import { listExpiryKnots, planLocalVolGrid } from './time-grid.ts';

/** The diffusion that reprices `surface`, as a model without parameters. It runs on the surface's clock. */
export function createLocalVolModel(surface: LocalVolSurface): ModelDefinition<Record<string, never>> {
  return {
    name: LOCAL_VOL,
    description: 'the local vol of a surface',
    parameters: {},
    dynamics: {
      integrator: { kernels, loadShaders },
      discretize: (_, volScale) => discretizeLocalVol(surface, volScale),
    },
    createSpotDiffusion: () => createLocalVolDiffusion(surface),
  };
}

function discretizeLocalVol(surface: LocalVolSurface, volScale: number): Discretization {
  const { localVolScale, createGrid } = planLocalVolGrid(surface, listExpiryKnots(surface));
  const createScheme = (start: number, end: number, options: GridOptions): Scheme => {
    const times = createGrid(start, end, options);
    const { table } = tabulateLocalVol(surface, volScale, times, options);
    return {
      times,
      motionCount: 1,
      spotCorrelations: [1],
      stateRowCount: LEVELS.length,
      stepCost: 2,
      errorOrders: [1, 1, 1.5],
      table,
    };
  };
  return {
    mayLoseForward: false,
    localVolScale,
    clock: surface.clock,
    maxStepCount: 8192,
    estimateStepCount: (expiry, tolerance) => (32 + 32 * expiry) * Math.sqrt(2e-4 / tolerance),
    createSchemes: (options) => options.times.map((end, i) => createScheme(options.times[i - 1] ?? 0, end, options)),
  };
}
