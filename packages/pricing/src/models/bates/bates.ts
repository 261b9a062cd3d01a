import { addComplex } from '../../core/complex.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { getHestonVega, hestonModel, moveHestonState, regularizeHeston, scaleHestonVol } from '../heston/heston.ts';
import { getHestonJointCumulant } from '../heston/joint-cumulant.ts';
import { createHestonDiffusion } from '../heston/spot-diffusion.ts';
import { createHestonVarianceLaw } from '../heston/variance-law.ts';
import { type BatesParams, getBatesLogMoment, getBatesTotalVariance, getJointJumpCumulant } from './cumulant.ts';
import { discretizeBates } from './discretization.ts';
import { kernels as integratorKernels, loadShaders } from './integrator.wasm.ts';
import { kernels } from './terms.wasm.ts';

function defineBates(): ModelDefinition<BatesParams> {
  return {
    name: 'bates',
    description: 'Heston with lognormal jumps in the spot',
    parameters: {
      ...hestonModel.parameters,
      jumpIntensity: {
        description: 'the mean number of jumps a year',
        range: { min: 0 },
        bounds: [1e-4, 10],
        start: [0.02, 0.4],
        scale: 'log',
      },
      jumpMean: {
        description: "the mean of a jump's logarithm",
        range: { min: -10, max: 10 },
        bounds: [-2, 1],
        start: [-0.7, -0.1],
      },
      jumpStdDev: {
        description: "the standard deviation of a jump's logarithm",
        range: { min: 0, max: 10 },
        bounds: [0, 2],
        start: [0.05, 0.45],
      },
    },
    characteristicFunction: {
      loadKernel: () => kernels().writeBatesTerms,
      getLogMoment: getBatesLogMoment,
      getTotalVariance: getBatesTotalVariance,
      regularize: regularizeHeston,
      getVega: getHestonVega,
      getJointCumulant: (params, times, powers) =>
        addComplex(
          getHestonJointCumulant(regularizeHeston(params, false), times, powers),
          getJointJumpCumulant(params, times, powers),
        ),
    },
    dynamics: { integrator: { kernels: integratorKernels, loadShaders }, discretize: discretizeBates },
    createSpotDiffusion({ jumpIntensity: intensity, jumpMean: mean, jumpStdDev: stdDev, ...params }) {
      return { ...createHestonDiffusion(params), jumps: { intensity, mean, stdDev } };
    },
    scaleVol: scaleHestonVol,
    moveState: moveHestonState,
    createVarianceLaw(params, expiry, window) {
      const { jumpIntensity, jumpMean, jumpStdDev } = params;
      // A log contract pays 2 (exp(J) - 1 - J) for a jump J, not J².
      const jumpVariance = 2 * jumpIntensity * (Math.expm1(jumpMean + jumpStdDev ** 2 / 2) - jumpMean);
      return createHestonVarianceLaw(params, expiry, window, jumpVariance);
    },
  };
}

// A call, so that bundlers may drop it: they keep an object literal with a spread.
export const batesModel: ModelDefinition<BatesParams> = /* @__PURE__ */ defineBates();
