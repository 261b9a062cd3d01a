import { positive } from '@surr/kernel';
import { getMeanDecay } from '../../core/decay.ts';
import type { Discretization, GridOptions, Scheme } from '../../core/integrator.ts';
import { type CheckedSteps, checkSteps, getStepValue } from '../../core/steps.ts';
import { LEVELS } from '../../methods/monte-carlo/batch.ts';
import { createTimeGrid } from '../../methods/monte-carlo/integrators/time-grid.ts';
import { checkForwardVariance, getMeanVariance, integrateCurve, listPieces } from '../bergomi/forward-variance.ts';
import { BLOCK_SIZE, FIRST_RECORDS, MODEL, STEP } from './fields.ts';
import type { QuinticParams } from './params.ts';
import { DEGREE, getMixVariance, getSmoothedCoefficient, scalePolynomial, squarePolynomial } from './polynomial.ts';

export function discretizeQuintic(params: QuinticParams): Discretization {
  const { kappa1, kappa2, rho, alpha } = params;
  const curves = [checkForwardVariance(params.forwardVariance), checkSteps('scale', params.scale ?? 1, positive)];
  const degree = Array.from(alpha).findLastIndex((coefficient) => coefficient !== 0);
  return {
    // The spot is a martingale if it falls as a large vol rises, on both sides.
    mayLoseForward: rho !== 0 && degree > 1 && (degree % 2 === 0 || rho * alpha[degree] > 0),
    getMeanTotalVariance: (time) => integrateCurve(curves[0], time),
    maxStepCount: 4096,
    estimateStepCount(expiry, tolerance) {
      // Measured: this step count leaves a bias of 1e-3 of the mean vol, and it falls like stepCount^-3.
      const stepCount = 24 + 6 * Math.max(kappa1, kappa2) * expiry;
      const bias = 1e-3 * Math.sqrt(getMeanVariance(listPieces(curves[0], expiry)));
      return stepCount * (bias / (tolerance / 4)) ** (1 / 3);
    },
    createSchemes: (options) =>
      options.times.map((end, i) => createScheme(params, curves, options.times[i - 1] ?? 0, end, options)),
  };
}

function createScheme(
  params: QuinticParams,
  curves: CheckedSteps[],
  start: number,
  end: number,
  options: GridOptions,
): Scheme {
  const { rho, theta, kappa1, kappa2, alpha } = params;
  const [forwardVariance, scale] = curves;
  const knots = curves
    .flatMap(({ times }) => Array.from(times.subarray(0, -1)))
    .filter((time) => time > start && time < end);
  const times = createTimeGrid([start, ...new Set(knots.sort((a, b) => a - b)), end], options);
  const mixVariances = times.map((time) => getMixVariance(params, time));
  const polynomials = Array.from(scale.values, (value) => {
    const vol = scalePolynomial(alpha, value);
    return { vol, square: squarePolynomial(vol) };
  });
  const table = new Float32Array(MODEL.size + (BLOCK_SIZE * (times.length - 1)) / 4);
  table.set([rho, theta, kappa1, kappa2]);

  for (let first = 0; first < times.length - 1; first += 4) {
    const block = MODEL.size + (BLOCK_SIZE * first) / 4;
    const variance = getStepValue(forwardVariance, times[first + 2]);
    const { vol, square } = getStepValue({ times: scale.times, values: polynomials }, times[first + 2]);
    const meanSquares = Array.from(mixVariances.subarray(first, first + 5), (mix) =>
      getSmoothedCoefficient(square, mix, 0),
    );
    for (const level of LEVELS) {
      for (let index = 0; index < 4 >> level; index++) {
        const [from, to] = [index << level, (index + 1) << level];
        // The trapezoid rule's mean variance is then the forward variance, whatever the step.
        const factor = Math.sqrt((2 * variance) / (meanSquares[from] + meanSquares[to]));
        const record = block + (FIRST_RECORDS[level] + index) * STEP.size;
        writeStep(table, record, params, vol, factor, times[first + to] - times[first + from]);
      }
    }
    const endFactor = Math.sqrt(variance / meanSquares[4]);
    for (let power = 0; power <= DEGREE; power++) table[MODEL.endVol + power] = endFactor * vol[power];
  }
  return {
    times,
    motionCount: 1,
    spotCorrelations: [rho],
    stateRowCount: 2,
    stepCost: 2,
    errorOrders: [2, 2, 2.5],
    table,
  };
}

function writeStep(
  table: Float32Array,
  record: number,
  { kappa1, kappa2 }: QuinticParams,
  vol: readonly number[],
  factor: number,
  timeStep: number,
): void {
  for (let power = 0; power <= DEGREE + 1; power++) {
    const antiderivative = power > 0 ? vol[power - 1] / power : 0;
    const correction = power < DEGREE ? (timeStep / 4) * (power + 1) * vol[power + 1] : 0;
    if (power <= DEGREE) table[record + STEP.vol + power] = factor * vol[power];
    table[record + STEP.endPotential + power] = factor * (antiderivative - correction);
    table[record + STEP.startPotential + power] = factor * (antiderivative + correction);
  }
  table[record + STEP.halfStep] = timeStep / 2;
  for (let f = 0; f < 2; f++) {
    const decayExponent = (f === 0 ? kappa1 : kappa2) * timeStep;
    table[record + STEP.decay + f] = Math.exp(-decayExponent);
    table[record + STEP.load + f] = Math.sqrt(getMeanDecay(2 * decayExponent));
  }
}
