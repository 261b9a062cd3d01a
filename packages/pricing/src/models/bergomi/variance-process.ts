import { integrateDecay } from '../../core/decay.ts';
import type { VarianceProcess } from '../../core/variance-process.ts';
import { prependOwnCorrelation } from '../../methods/leverage/gaussian-step.ts';
import { type FactorModel, getMixVariance, mayLoseForward } from './factor-dynamics.ts';
import type * as LeverageModule from './leverage.wasm.ts';
import { CONSTANT, createLognormalStepper } from './variance-stepper.ts';

/** `mixing` multiplies omega. `module` has the kernels for the model's count of factors. */
export function createLognormalProcess(
  model: FactorModel,
  mixing: number,
  module: typeof LeverageModule,
): VarianceProcess {
  const { factors } = model;
  const omega = mixing * model.omega;
  const spotCorrelations = prependOwnCorrelation([model.along, model.across].slice(0, factors.length));
  const getLogVarianceSpread = (time: number): number => omega ** 2 * getMixVariance(factors, time).variance;
  return {
    stepper: createLognormalStepper([...factors.keys()]),
    integrator: module,
    advanceParticles: module.kernels().advanceParticles,
    spotCorrelations,
    errorOrders: [2, 2, 2],
    initialVariance: 1,
    rate: Math.max(omega ** 2 / 2, ...factors.map(({ kappa }) => Math.sign(omega) * kappa)),
    knots: [],
    mayLoseForward: mayLoseForward({ ...model, omega }),
    writeConstants(constants, from, to) {
      const timeStep = to - from;
      constants.set(spotCorrelations, CONSTANT.correlations);
      for (const [f, { kappa, mix, along, across }] of factors.entries()) {
        const load = Math.sqrt(integrateDecay(2 * kappa, timeStep));
        constants[CONSTANT.decay + f] = Math.exp(-kappa * timeStep);
        constants[CONSTANT.alongLoad + f] = load * along;
        constants[CONSTANT.acrossLoad + f] = load * across;
        constants[CONSTANT.middleWeight + f] = (omega / 2) * mix * Math.exp((-kappa * timeStep) / 2);
        constants[CONSTANT.endWeight + f] = omega * mix;
      }
      const halfStepSpread = getLogVarianceSpread(timeStep / 2);
      constants[CONSTANT.middleOffset] = (halfStepSpread - getLogVarianceSpread((from + to) / 2)) / 4;
      constants[CONSTANT.meanFraction] = Math.exp(-halfStepSpread / 8);
      constants[CONSTANT.deviationFraction] = Math.sqrt(Math.max(-Math.expm1(-halfStepSpread / 4), 0));
      constants[CONSTANT.endOffset] = -getLogVarianceSpread(to) / 2;
    },
  };
}
