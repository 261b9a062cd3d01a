import { getMeanDecay, integrateDecay } from '../../core/decay.ts';
import type { Discretization, GridOptions, Scheme, Tilt } from '../../core/integrator.ts';
import type { Steps } from '../../core/steps.ts';
import { createTimeGrid, mayOmitKnots } from '../../methods/monte-carlo/integrators/time-grid.ts';
import { MODEL, NODE } from './factor-fields.ts';
import { getMeanVariance, integrateCurve, listPieces, type Piece } from './forward-variance.ts';
import { mergePieces } from './merge-pieces.ts';

/** An Ornstein-Uhlenbeck factor, with its Brownian motion in terms of Z and the motion across Z. */
export interface Factor {
  readonly kappa: number;
  readonly mix: number;
  readonly along: number;
  readonly across: number;
}

/** Log variance is `omega` times the mix of the factors, whose Brownian motions mix to the unit motion Z. */
export interface FactorModel {
  readonly omega: number;
  readonly factors: readonly Factor[];
  /** The spot's correlations with Z and with the motion across it. */
  readonly along: number;
  readonly across: number;
}

/** A correlation of 0 has a rounding error below this, of either sign, once the motions are rotated. */
const MAX_ROUNDING_ERROR = 1e-12;

export function mayLoseForward(model: FactorModel): boolean {
  const { omega, factors } = model;
  const slowest = factors.reduce((a, b) => (b.kappa < a.kappa ? b : a));
  const slowCovariance = slowest.mix * (slowest.along * model.along + slowest.across * model.across);
  return omega > 0 && Math.max(model.along, slowCovariance) > MAX_ROUNDING_ERROR;
}

export function discretizeFactorModel(model: FactorModel, curve: Steps): Discretization {
  const { omega, factors } = model;
  const maxKappa = Math.max(...factors.map(({ kappa }) => kappa));
  return {
    mayLoseForward: mayLoseForward(model),
    getMeanTotalVariance: (time) => integrateCurve(curve, time),
    maxStepCount: 4096,
    estimateStepCount(expiry, tolerance) {
      // Measured: this step count leaves a bias of 2e-4 of the mean vol, and it falls like stepCount^-3.5.
      const stepCount = 6 + (2.2 * maxKappa + 0.35 * omega ** 2) * expiry;
      const bias = 2e-4 * Math.sqrt(getMeanVariance(listPieces(curve, expiry)));
      return stepCount * (bias / (tolerance / 4)) ** (1 / 3.5);
    },
    createSchemes: (options) =>
      options.times.map((end, i) => createScheme(model, curve, options.times[i - 1] ?? 0, end, options)),
  };
}

function createScheme(model: FactorModel, curve: Steps, start: number, end: number, options: GridOptions): Scheme {
  const exactPieces = listPieces(curve, end).filter(({ to }) => to > start);
  exactPieces[0] = { ...exactPieces[0], from: start };
  const pieces = mayOmitKnots(options, curve.times.length) ? mergePieces(exactPieces, options.tolerance) : exactPieces;
  const times = createTimeGrid([start, ...pieces.map(({ to }) => to)], options);
  const table = createTable(model, times, pieces, exactPieces[exactPieces.length - 1].variance);
  const factorCount = model.factors.length;
  const spotCorrelations = [model.along, model.across].slice(0, factorCount);
  const scheme: Scheme = {
    times,
    motionCount: factorCount,
    spotCorrelations,
    stateRowCount: factorCount,
    errorOrders: [2, 2, 3],
    table,
  };
  if (factorCount === 1 || options.keepsState) return scheme;
  return { ...scheme, stateRowCount: times.length, stepCost: 1.45, tilts: selectTilts(model, end) };
}

/** For the three sources of `alignMotions`. Far options pay where vol rises, and where the spot's own noise is large. */
function selectTilts({ factors, along, across }: FactorModel, expiry: number): Tilt[] {
  const [first] = factors;
  const rotateVector = (vector: Pick<Factor, 'along' | 'across'>): number[] => [
    vector.along * first.along + vector.across * first.across,
    vector.across * first.along - vector.along * first.across,
  ];
  const loadings = [0, 1].map((motion) =>
    factors.reduce((sum, f) => sum + f.mix * rotateVector(f)[motion] * getMeanDecay((f.kappa * expiry) / 2), 0),
  );
  const [fast, slow] = loadings.map((loading) => loading / Math.hypot(...loadings) || 0);
  const spotShare = rotateVector({ along, across })[1] ** 2;
  // If the spot has little noise of its own, calls pay only where vol falls, and a shift would starve them of paths.
  const shiftShare = Math.min(2 * Math.sqrt(Math.max(1 - along ** 2 - across ** 2, 0)), 1);
  return [
    { shift: fast, scale: fast ** 2 },
    { shift: slow * shiftShare, scale: Math.max(slow ** 2, spotShare) },
    { shift: 0, scale: spotShare * fast ** 2 },
  ];
}

/** The ends of `pieces` are among `times`. The loop over nodes allocates nothing, since it runs for every smile. */
function createTable(
  model: FactorModel,
  times: Float64Array,
  pieces: readonly Piece[],
  endVariance: number,
): Float32Array {
  const { factors } = model;
  // Below this the vol is constant to single precision, and 1 / a stays finite.
  const a = Math.max(model.omega / 2, 1e-10);
  const table = new Float32Array(MODEL.size + NODE.size * times.length);
  table.set([a, model.along, model.across], MODEL.a);
  for (const [f, { kappa, mix, along, across }] of factors.entries()) {
    table[MODEL.mix + f] = mix;
    table[MODEL.reversion + f] = mix * kappa;
    table[MODEL.fromAlong + f] = along;
    table[MODEL.fromAcross + f] = across;
    table[MODEL.acrossDrift] += (a * mix * kappa * across) / 4;
  }

  // The length and forward vol of the steps on each side of a node, which are 0 outside the interval.
  let stepBefore = 0;
  let volBefore = 0;
  let previousEnvelope = 1;
  let pieceIndex = 0;
  for (let j = 0; j < times.length; j++) {
    const node = MODEL.size + NODE.size * j;
    const isLast = j === times.length - 1;
    while (!isLast && pieces[pieceIndex].to < times[j + 1]) pieceIndex++;
    const stepAfter = isLast ? 0 : times[j + 1] - times[j];
    const volAfter = isLast ? 0 : Math.sqrt(pieces[pieceIndex].variance);
    const { variance, slope } = getMixVariance(factors, times[j]);
    const envelope = Math.exp(-a * a * variance);
    for (let f = 0; f < factors.length; f++) {
      table[node + NODE.decay + f] = Math.exp(-factors[f].kappa * stepBefore);
      table[node + NODE.load + f] = Math.sqrt(getMeanDecay(2 * factors[f].kappa * stepBefore));
    }
    const before = envelope * volBefore * stepBefore;
    const after = envelope * volAfter * stepAfter;
    table[node + NODE.time] = times[j] - times[0];
    table[node + NODE.scaleAtStart] = volBefore * previousEnvelope;
    table[node + NODE.scaleAtEnd] = volBefore * envelope;
    table[node + NODE.scaleJump] = (volBefore - volAfter) * envelope;
    table[node + NODE.scaleDecayRate] = a * a * slope;
    table[node + NODE.volWeight] = (before + after) / 2;
    table[node + NODE.varianceWeight] = (envelope * (before * volBefore + after * volAfter)) / 2;
    table[node + NODE.volStepWeight] = (before * stepBefore + after * stepAfter) / 2;
    table[node + NODE.varianceStepWeight] = (before * before + after * after) / 2;
    stepBefore = stepAfter;
    volBefore = volAfter;
    previousEnvelope = envelope;
  }
  table[MODEL.endVarianceScale] = endVariance * previousEnvelope ** 2;
  return table;
}

/** The variance of the mix of the factors, and its rate of change. */
export function getMixVariance(factors: readonly Factor[], time: number): { variance: number; slope: number } {
  let variance = 0;
  let slope = 0;
  for (const first of factors) {
    for (const second of factors) {
      const covariance = first.mix * second.mix * (first.along * second.along + first.across * second.across);
      variance += covariance * integrateDecay(first.kappa + second.kappa, time);
      slope += covariance * Math.exp(-(first.kappa + second.kappa) * time);
    }
  }
  return { variance, slope };
}
