import type { CompiledDynamics } from '../../core/dynamics.ts';
import type { Scheme } from '../../core/integrator.ts';
import { createTimeGrid } from '../../methods/monte-carlo/integrators/time-grid.ts';
import { kernels, loadShaders } from './integrator.wasm.ts';

export const blackScholesDynamics: CompiledDynamics<{ readonly vol: number }> = {
  integrator: { kernels, loadShaders },
  discretize: ({ vol }) => ({
    mayLoseForward: false,
    maxStepCount: 4096,
    estimateStepCount: () => 1,
    createSchemes: (options) =>
      options.times.map((end, i): Scheme => {
        const [start, variance] = [options.times[i - 1] ?? 0, vol ** 2];
        return {
          times: createTimeGrid([start, end], options),
          motionCount: 0,
          spotCorrelations: [],
          stateRowCount: 0,
          errorOrders: [2, 2, 3],
          table: Float32Array.of(variance * (end - start), variance),
        };
      }),
  }),
};
