// Bergomi models with mean-reverting factors. The vol is s(t) exp(a Y), where Y mixes the factors and dY = dZ - P dt.
//
// Itô's formula turns the stochastic integral of vol against Z into an integral over time: with G = (exp(a Y) - 1) / a,
// exp(a Y) dZ = dG + exp(a Y) (P - a / 2) dt. The trapezoid rule then has weak order 2, and the result hardly depends
// on the fine increments of the path, which is what Sobol points need.
import { type Int, lanes } from '@surr/kernel';
import type { Integrator } from '../../core/integrator.ts';
import { LEVELS, TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { alignMotions } from './align-motions.ts';
import { MODEL, NODE } from './factor-fields.ts';

/** The coarsest level that each of four successive nodes belongs to. */
const COARSEST_LEVELS = [0, 1, 0, 2];

/** `factors` is [0] or [0, 1]. With two, the spot also loads on a Brownian motion across Z. The state is the factors. */
export function createFactorIntegrator(factors: number[]): Integrator {
  const hasTwoFactors = factors.length === 2;

  return ({ table: model, stepCount, motions, state, keepsState, levels }, report) => {
    const nodes = model.subarray(MODEL.size);
    const acrossMotion = motions.subarray((stepCount + 1) * TILE_SIZE);
    const a = model[MODEL.a];
    const inverseA = 1 / a;
    const weighFactors = (field: number, x: number[]): number =>
      hasTwoFactors ? model[field] * x[0] + model[field + 1] * x[1] : model[field] * x[0];
    const getExcess = (x: number[]): number => Math.expm1(a * (hasTwoFactors ? weighFactors(MODEL.mix, x) : x[0]));
    const getIntegrand = (node: Float32Array, x: number[], excess: number, growth: number): number =>
      node[NODE.scaleDecayRate] * inverseA * excess + growth * (weighFactors(MODEL.reversion, x) - 0.5 * a);

    if (hasTwoFactors && !keepsState) alignMotions(model, stepCount, motions, state);
    for (const path of lanes(0, TILE_SIZE, hasTwoFactors ? 2 : 4)) {
      const x = factors.map((f) => (keepsState ? state[path + f * TILE_SIZE] : 0));
      const startExcess = keepsState ? getExcess(x) : 0;
      let growth = 1 + startExcess;
      // Trapezoid sums, each node under the coarsest level that has it.
      const createSums = (firstTerm: number): number[] => LEVELS.map((level) => (level === 2 ? firstTerm : 0));
      const drive = createSums(nodes[NODE.volWeight] * getIntegrand(nodes, x, startExcess, growth));
      const variance = createSums(nodes[NODE.varianceWeight] * (growth * growth));
      const volSteps = createSums(nodes[NODE.volStepWeight] * growth);
      const varianceSteps = createSums(nodes[NODE.varianceStepWeight] * (growth * growth));
      const acrossDrive = createSums(0);
      let boundaryTerms = nodes[NODE.scaleJump] * startExcess;

      for (let first = 0; first < stepCount; first += 4) {
        const growths = [growth, 0, 0, 0, 0];
        const getAcross = (k: Int): number => acrossMotion[path + (first + k) * TILE_SIZE];
        const getNode = (k: Int): Float32Array => nodes.subarray((first + k) * NODE.size);
        for (const k of [1, 2, 3, 4]) {
          const node = getNode(k);
          const increment = motions[path + (first + k) * TILE_SIZE] - motions[path + (first + k - 1) * TILE_SIZE];
          for (const f of factors) {
            const factorIncrement = hasTwoFactors
              ? model[MODEL.fromAlong + f] * increment + model[MODEL.fromAcross + f] * (getAcross(k) - getAcross(k - 1))
              : increment;
            x[f] = node[NODE.decay + f] * x[f] + node[NODE.load + f] * factorIncrement;
          }
          const excess = getExcess(x);
          growth = 1 + excess;
          growths[k] = growth;

          const coarsest = COARSEST_LEVELS[k - 1];
          drive[coarsest] += node[NODE.volWeight] * getIntegrand(node, x, excess, growth);
          variance[coarsest] += node[NODE.varianceWeight] * (growth * growth);
          if (k === 4) boundaryTerms += node[NODE.scaleJump] * excess;
          if (hasTwoFactors) {
            volSteps[coarsest] += node[NODE.volStepWeight] * growth;
            varianceSteps[coarsest] += node[NODE.varianceStepWeight] * (growth * growth);
            for (const level of LEVELS.slice(0, coarsest + 1)) {
              const start = k - 2 ** level;
              const vols = getNode(start + 1)[NODE.scaleAtStart] * growths[start] + node[NODE.scaleAtEnd] * growth;
              acrossDrive[level] += 0.5 * vols * (getAcross(k) - getAcross(start));
            }
          }
        }
      }
      if (keepsState) for (const f of factors) state[path + f * TILE_SIZE] = x[f];

      const [along, across] = [model[MODEL.along], model[MODEL.across]];
      for (const level of levels) {
        const total = getLevelIntegral(variance, level);
        let logForward = along * (inverseA * boundaryTerms + getLevelIntegral(drive, level));
        let explained = along * along * total;
        if (hasTwoFactors) {
          // The trapezoid sum across Z omits the Lévy areas, whose variance stays in Black's formula.
          const omitted = 0.25 * a * a * 2 ** level * getLevelIntegral(varianceSteps, level);
          const drift = model[MODEL.acrossDrift] * 2 ** level * getLevelIntegral(volSteps, level);
          logForward += across * (acrossDrive[level] + drift);
          explained += across * across * (total - omitted);
        }
        report(level, path, {
          logForward: logForward - 0.5 * explained,
          totalVariance: total - explained,
          diffusionVariance: total,
          varianceSlope: 2 * a * along * Math.sqrt(total * nodes[stepCount * NODE.size + NODE.time]),
          getEndVariance: () => model[MODEL.endVarianceScale] * (growth * growth),
        });
      }
    }
  };
}

/** A level takes its own nodes and those of the coarser levels, at its own longer step. */
function getLevelIntegral(sums: number[], level: number): number {
  let total = sums[level];
  for (const sum of sums.slice(level + 1)) total += sum;
  return 2 ** level * total;
}
