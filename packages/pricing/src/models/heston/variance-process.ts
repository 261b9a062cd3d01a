import type { VarianceProcess } from '../../core/variance-process.ts';
import { prependOwnCorrelation } from '../../methods/leverage/gaussian-step.ts';
import type { HestonParams } from './cumulant.ts';
import { createScheme, getVarianceRate } from './discretization.ts';
import { kernels, loadShaders } from './leverage.wasm.ts';
import { HESTON_STEPPER } from './variance-stepper.ts';

/** `mixing` multiplies sigma. */
export function createHestonProcess(original: HestonParams, mixing: number): VarianceProcess {
  const params = { ...original, sigma: mixing * original.sigma };
  return {
    stepper: HESTON_STEPPER,
    integrator: { kernels, loadShaders },
    advanceParticles: kernels().advanceParticles,
    spotCorrelations: prependOwnCorrelation([params.rho]),
    errorOrders: [2, 2, 1.5],
    initialVariance: params.v0,
    rate: getVarianceRate(params, 1),
    knots: [],
    mayLoseForward: false,
    writeConstants(constants, from, to) {
      const { table } = createScheme(params, Float64Array.of(0, to - from));
      constants.set(table.subarray(0, HESTON_STEPPER.constantCount));
    },
  };
}
