import { createInputError } from '@surr/kernel';
import type { ModelDefinition } from '../../core/model.ts';
import type { Interval } from '../../core/parameters.ts';
import { FORWARD_VARIANCE, scaleForwardVariance } from '../bergomi/forward-variance.ts';
import { discretizeQuintic } from './dynamics.ts';
import { kernels, loadShaders } from './integrator.wasm.ts';
import type { QuinticParams } from './params.ts';
import { createQuinticSearchLayout } from './search-layout.ts';
import { createQuinticVarianceLaw } from './variance-law.ts';

/** Z has a deviation of about 0.15, so each power's coefficient is several times the one before. */
const ALPHA_START: readonly Interval[] = [
  [0.5, 1.5],
  [2, 10],
  [0, 10],
  [5, 50],
  [0, 50],
  [200, 2000],
];

export const quinticModel: ModelDefinition<QuinticParams> = {
  name: 'quintic',
  description: 'vol as a quintic polynomial of two mean-reverting factors',
  parameters: {
    kappa1: {
      description: "the first factor's speed",
      range: { min: 0 },
      bounds: [1, 200],
      start: [15, 60],
      scale: 'log',
    },
    kappa2: {
      description: "the second factor's speed",
      range: { min: 0 },
      bounds: [1e-2, 30],
      start: [0.5, 5],
      scale: 'log',
    },
    theta: { description: "the first factor's weight", range: { min: 0, max: 2 }, bounds: [0, 1], start: [0.6, 0.95] },
    rho: {
      description: 'the correlation of spot and the factors',
      range: { min: -1, max: 1 },
      bounds: [-0.99, 0],
      start: [-0.85, -0.55],
    },
    alpha: {
      description: "the polynomial's coefficients, lowest first",
      kind: 'array',
      length: 6,
      range: {},
      bounds: [0, 1e6],
      start: () => ALPHA_START,
    },
    forwardVariance: FORWARD_VARIANCE,
    scale: {
      description: 'a multiplier of the factors at each time',
      kind: 'curve',
      default: 1,
      range: { above: 0 },
      bounds: [0.05, 20],
      start: [0.8, 1.25],
      scale: 'log',
    },
  },
  checkConstraints({ alpha }) {
    if (Array.from(alpha).every((coefficient) => coefficient === 0)) {
      throw createInputError(RangeError, 'alpha', 'must have a coefficient that is not 0');
    }
  },
  dynamics: { integrator: { kernels, loadShaders }, discretize: discretizeQuintic },
  loadVarianceProcess: async (params, mixing) =>
    (await import('./variance-process.ts')).createQuinticProcess(params, mixing),
  scaleVol: scaleForwardVariance,
  createVarianceLaw: createQuinticVarianceLaw,
  createSearchLayout: createQuinticSearchLayout,
};
