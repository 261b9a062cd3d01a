// Within a step the vol is a fixed polynomial σ(Z), and dZ = dW - P dt with P = θκ₁X + (1 - θ)κ₂Y. By Itô's formula,
// σ dW = dG + (σP - σ' / 2) dt for the antiderivative G of σ. The trapezoid rule then has weak order 2, and the result
// hardly depends on the fine increments of the path, which is what Sobol points need.
import { evaluateHorner, lanes } from '@surr/kernel';
import type { Integrator, SimulationKernels } from '../../core/integrator.ts';
import { LEVELS, TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { composeKernels } from '../../methods/monte-carlo/compose-kernels.ts';
import { BLOCK_SIZE, FIRST_RECORDS, MODEL, STEP } from './fields.ts';
import { DEGREE } from './polynomial.ts';

const integratePaths: Integrator = ({ table: model, stepCount, motions, state, keepsState, levels }, report) => {
  const [rho, theta] = [model[MODEL.rho], model[MODEL.theta]];
  const mixes = [theta, 1 - theta];
  const reversions = [theta * model[MODEL.kappa1], (1 - theta) * model[MODEL.kappa2]];
  const weighFactors = (weights: number[], x: number[]): number => weights[0] * x[0] + weights[1] * x[1];

  for (const path of lanes(0, TILE_SIZE, 2)) {
    const x = [0, 1].map((f) => (keepsState ? state[path + f * TILE_SIZE] : 0));
    const drive = LEVELS.map(() => 0);
    const variance = LEVELS.map(() => 0);
    let blockOffset = MODEL.size;
    for (let first = 0; first < stepCount; first += 4) {
      const block = model.subarray(blockOffset);
      const z = [weighFactors(mixes, x), 0, 0, 0, 0];
      const reversion = [weighFactors(reversions, x), 0, 0, 0, 0];
      for (const k of [1, 2, 3, 4]) {
        const step = block.subarray((k - 1) * STEP.size);
        const increment = motions[path + (first + k) * TILE_SIZE] - motions[path + (first + k - 1) * TILE_SIZE];
        for (const f of [0, 1]) x[f] = step[STEP.decay + f] * x[f] + step[STEP.load + f] * increment;
        z[k] = weighFactors(mixes, x);
        reversion[k] = weighFactors(reversions, x);
      }
      for (const level of levels) {
        for (let index = 0; index < 4 >> level; index++) {
          const step = block.subarray((FIRST_RECORDS[level] + index) * STEP.size);
          const [start, end] = [index << level, (index + 1) << level];
          const startVol = evaluateHorner(z[start], step, STEP.vol, DEGREE);
          const endVol = evaluateHorner(z[end], step, STEP.vol, DEGREE);
          drive[level] +=
            evaluateHorner(z[end], step, STEP.endPotential, DEGREE + 1) -
            evaluateHorner(z[start], step, STEP.startPotential, DEGREE + 1) +
            step[STEP.halfStep] * (startVol * reversion[start] + endVol * reversion[end]);
          variance[level] += step[STEP.halfStep] * (startVol * startVol + endVol * endVol);
        }
      }
      blockOffset += BLOCK_SIZE;
    }
    if (keepsState) for (const f of [0, 1]) state[path + f * TILE_SIZE] = x[f];

    for (const level of levels) {
      const explained = rho * rho * variance[level];
      report(level, path, {
        logForward: rho * drive[level] - 0.5 * explained,
        totalVariance: variance[level] - explained,
        diffusionVariance: variance[level],
        getEndVariance: () => evaluateHorner(weighFactors(mixes, x), model, MODEL.endVol, DEGREE) ** 2,
      });
    }
  }
};

export const webgpu = true;
export const kernels: SimulationKernels = composeKernels(integratePaths);
