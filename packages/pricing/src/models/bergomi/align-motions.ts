// A change of variables for two factors, which leaves the law of the paths exactly as it is.
//
// Let W drive the first factor, and let U be the motion across W. The spot's noise has the term ∫ vol dU. A fast first
// factor makes the vol oscillate, so this term depends on every fine increment of U, and Sobol points gain nothing.
// But given W and the end of U, the direction ψ = (an estimate of the vol) - (its mean over time) is fixed, and U's
// component along ψ is a standard normal. Replacing it by a Sobol coordinate puts most of the term in two dimensions.
import { type Int, lanes } from '@surr/kernel';
import { TILE_SIZE } from '../../methods/monte-carlo/batch.ts';
import { MODEL, NODE } from './factor-fields.ts';

/** Where ψ² is below this share of the squared vol, it is mostly rounding error, and the replacement fades out. */
const MIN_VARIANCE_SHARE = 1e-3;

/** `motions` holds W, U and one further normal. It is left with Z and the motion across Z. `integrals` is scratch. */
export function alignMotions(
  model: Float32Array,
  stepCount: Int,
  motions: Float32Array,
  integrals: Float32Array,
): void {
  const nodes = model.subarray(MODEL.size);
  const [motionW, motionU, normals] = [0, 1, 2].map((index) => motions.subarray(index * (stepCount + 1) * TILE_SIZE));
  const [cos, sin] = [model[MODEL.fromAlong], model[MODEL.fromAcross]];
  const secondFromW = model[MODEL.fromAlong + 1] * cos + model[MODEL.fromAcross + 1] * sin;
  const secondFromU = model[MODEL.fromAcross + 1] * cos - model[MODEL.fromAlong + 1] * sin;
  const [firstWeight, secondWeight] = [0, 1].map((f) => model[MODEL.a] * model[MODEL.mix + f]);
  const getTime = (node: Int): number => nodes[node * NODE.size + NODE.time];

  for (const path of lanes(0, TILE_SIZE, 4)) {
    const getValue = (rows: Float32Array, node: Int): number => rows[path + node * TILE_SIZE];
    const slopeU = getValue(motionU, stepCount) / getTime(stepCount);
    let first = 0;
    let second = 0;
    let growth = 1;
    let volIntegral = 0;
    let varianceIntegral = 0;
    let noiseIntegral = 0;
    for (let j = 1; j <= stepCount; j++) {
      const node = nodes.subarray(j * NODE.size);
      const timeStep = getTime(j) - getTime(j - 1);
      const increment = getValue(motionW, j) - getValue(motionW, j - 1);
      const secondIncrement = secondFromW * increment + secondFromU * timeStep * slopeU;
      first = node[NODE.decay] * first + node[NODE.load] * increment;
      second = node[NODE.decay + 1] * second + node[NODE.load + 1] * secondIncrement;
      const startVol = node[NODE.scaleAtStart] * growth;
      growth = Math.exp(firstWeight * first + secondWeight * second);
      const vol = startVol + node[NODE.scaleAtEnd] * growth;
      volIntegral += vol * timeStep;
      varianceIntegral += vol * vol * timeStep;
      noiseIntegral += vol * (getValue(motionU, j) - getValue(motionU, j - 1));
      integrals[path + j * TILE_SIZE] = volIntegral;
    }

    const meanVol = volIntegral / getTime(stepCount);
    const squaredNorm = varianceIntegral - meanVol * volIntegral;
    const inverseNorm = 1 / (squaredNorm + MIN_VARIANCE_SHARE * varianceIntegral + 1e-30);
    const component = noiseIntegral - slopeU * volIntegral;
    // This removes the share squaredNorm x inverseNorm of the component, and restores its variance from the normal.
    const multiple = normals[path] * Math.sqrt((2 - squaredNorm * inverseNorm) * inverseNorm) - component * inverseNorm;
    for (let j = 1; j <= stepCount; j++) {
      const w = getValue(motionW, j);
      const u = getValue(motionU, j) + multiple * (getValue(integrals, j) - meanVol * getTime(j));
      motionW[path + j * TILE_SIZE] = cos * w - sin * u;
      motionU[path + j * TILE_SIZE] = sin * w + cos * u;
    }
  }
}
