import type { Discretization, GridOptions, Scheme } from '../../core/integrator.ts';
import { averageSteps, type CheckedSteps } from '../../core/steps.ts';
import { LEVELS } from '../../methods/monte-carlo/batch.ts';
import { createTimeGrid } from '../../methods/monte-carlo/integrators/time-grid.ts';
import { getMeanVariance, integrateCurve, listPieces } from '../bergomi/forward-variance.ts';
import { CELL, GROUP, MEAN_CELL, MODEL } from './rough-fields.ts';

export interface RoughModel {
  readonly eta: number;
  readonly hurst: number;
  readonly rho: number;
  readonly curve: CheckedSteps;
}

/** The coarsest level still has groups of four steps. */
const STEP_MULTIPLE = 16;

export function discretizeRoughModel(model: RoughModel): Discretization {
  return {
    mayLoseForward: model.eta > 0 && model.rho > 0,
    getMeanTotalVariance: (time) => integrateCurve(model.curve, time),
    maxStepCount: 1024,
    estimateStepCount(expiry, tolerance) {
      const meanVol = Math.sqrt(getMeanVariance(listPieces(model.curve, expiry)));
      // Measured: after extrapolation, the bias is about this over the step count.
      const biasScale = 0.02 * meanVol * Math.min(getLogVolVariance(model, expiry), 1.5);
      return Math.max(biasScale / (tolerance / 2), 2 * STEP_MULTIPLE);
    },
    createSchemes: (options) =>
      options.keepsState ? createPathSchemes(model, options) : [createUniformScheme(model, options)],
  };
}

function getLogVolVariance({ eta, hurst }: RoughModel, time: number): number {
  return (eta / 2) ** 2 * time ** (2 * hurst);
}

/**
 * The order of the error in the step. The skew that a step omits is of order H + 1/2, times a function of the
 * variance u of log vol within it. That function is fitted as u exp(-2 u); the tests measure the order.
 */
function getErrorOrder(model: RoughModel, timeStep: number): number {
  return model.hurst + 0.5 + 2 * model.hurst * (1 - 2 * Math.min(getLogVolVariance(model, timeStep), 1.25));
}

/** The Volterra kernel of log vol, integrated once or twice from a lag of 0. */
function integrateKernel({ eta, hurst }: RoughModel, order: 1 | 2): (lag: number) => number {
  const scale = ((eta / 2) * Math.sqrt(2 * hurst)) / (hurst + 0.5) / (order === 2 ? hurst + 1.5 : 1);
  return (lag) => (lag > 0 ? scale * lag ** (hurst - 0.5 + order) : 0);
}

function describeScheme(model: RoughModel, times: Float64Array, stateRowCount: number): Omit<Scheme, 'table'> {
  const [fine, coarse] = [1, 2].map((node) => getErrorOrder(model, times[node] - times[0]));
  const stepCost = 1 + stateRowCount / 16;
  return {
    times,
    motionCount: 1,
    spotCorrelations: [model.rho],
    stateRowCount,
    hasVarianceNoise: true,
    stepCost,
    errorOrders: [fine, coarse, 1],
  };
}

/** From time 0 on a uniform grid, where the weights depend on the lag alone. */
function createUniformScheme(model: RoughModel, options: GridOptions): Scheme {
  const [expiry] = options.times;
  const stepCount = STEP_MULTIPLE * Math.ceil(options.stepCount / STEP_MULTIPLE);
  const table = new Float32Array(MODEL.size + 2 * stepCount * (CELL.size + MEAN_CELL.size));
  const integrateTwice = integrateKernel(model, 2);
  const createNodes = (count: number): Float64Array => new Float64Array(count + 1).map((_, j) => expiry * (j / count));
  let cells = table.subarray(MODEL.size);
  for (const level of LEVELS) {
    const count = stepCount >> level;
    const timeStep = expiry / count;
    const nodes = createNodes(count);
    const integrals = nodes.map(integrateTwice);
    const weights: number[] = [];
    const drawnVariances: number[] = [];
    for (let lag = 0; lag < count; lag++) {
      const weight = (integrals[lag + 1] - 2 * integrals[lag] + (lag > 0 ? integrals[lag - 1] : 0)) / timeStep ** 2;
      weights[lag] = weight;
      drawnVariances.push((lag > 0 ? drawnVariances[lag - 1] : 0) + weight ** 2 * timeStep);
    }
    writeCells(cells, model, nodes, drawnVariances);
    writeMeanCells(cells, weights, timeStep);
    cells = cells.subarray(count * (CELL.size + MEAN_CELL.size));
  }
  table[MODEL.rho] = model.rho;
  const scheme = describeScheme(model, createNodes(stepCount), stepCount);
  return { ...scheme, table, hasInnovations: true, stepCost: 3.3 + stepCount / 105 };
}

/** Writes a level's `MEAN_CELL`s after its cells. `weights` are by lag. */
function writeMeanCells(cells: Float32Array, weights: readonly number[], timeStep: number): void {
  // The variance of log vol that the pairs' differences draw, at even and at odd steps.
  const variances = [0, 0];
  for (const [j, weight] of weights.entries()) {
    const [cell, meanCell] = [j * CELL.size, weights.length * CELL.size + j * MEAN_CELL.size];
    const previous = weights[j - 1] ?? 0;
    variances[j % 2] += ((weight - previous) ** 2 * timeStep) / 2;
    const ownCovariance = ((j % 2 === 0 ? weights[0] : weights[0] - weights[1]) * timeStep) / 2;
    cells[meanCell + MEAN_CELL.logOffset] = cells[cell + CELL.logOffset] + variances[j % 2] / 2;
    cells[meanCell + MEAN_CELL.ownDrift] = cells[cell + CELL.ownDrift] - ownCovariance;
    cells[meanCell + MEAN_CELL.convexity] = Math.exp(variances[j % 2]);
    cells[meanCell + MEAN_CELL.sumWeight] = weight + previous;
    cells[meanCell + MEAN_CELL.differenceWeight] = weight - previous;
  }
}

/** Each interval, with a weight for each pair of steps. Those of a daily schedule take seconds, so tables are lazy. */
function createPathSchemes(model: RoughModel, options: GridOptions): Scheme[] {
  const grids = options.times.map((end, i) => createTimeGrid([options.times[i - 1] ?? 0, end], options));
  const nodes = Float64Array.from([0, ...grids.flatMap((grid) => [...grid.subarray(1)])]);
  const levels = LEVELS.slice(0, options.levelCount ?? 1);
  const levelNodes = levels.map((level) => nodes.filter((_, i) => i % (1 << level) === 0));
  const levelRowCount = nodes.length - 1;
  const createTable = (times: Float64Array, historyCount: number): Float32Array => {
    const totalCount = historyCount + times.length - 1;
    const parts = [
      createEndTable(model, nodes.subarray(0, totalCount + 1)),
      ...levels.map((level) =>
        createLevelTable(model, levelNodes[level].subarray(0, (totalCount >> level) + 1), historyCount >> level),
      ),
    ];
    const table = new Float32Array(parts.reduce((sum, { length }) => sum + length, 0));
    let offset = 0;
    for (const part of parts) {
      table.set(part, offset);
      offset += part.length;
    }
    table[MODEL.rho] = model.rho;
    table[MODEL.historyCount] = historyCount;
    table[MODEL.levelRowCount] = levelRowCount;
    for (const level of levels) {
      table[MODEL.varianceSlope + level] = getVarianceSlope(model, times[times.length - 1] - times[0], 2 ** level);
    }
    return table;
  };
  let stepCount = 0;
  return grids.map((times) => {
    const historyCount = stepCount;
    stepCount += times.length - 1;
    let table: Float32Array | undefined;
    return {
      ...describeScheme(model, times, levels.length * levelRowCount),
      get table() {
        table ??= createTable(times, historyCount);
        return table;
      },
    };
  });
}

/**
 * The slope that gives a Markov model the third cumulant of this one, over the `intervalCount` intervals that a level
 * joins for a continuous barrier. It is each interval's share, over the root of its variance.
 */
function getVarianceSlope(model: RoughModel, duration: number, intervalCount: number): number {
  const span = intervalCount * duration;
  return (4 * model.rho * integrateKernel(model, 2)(span)) / (span * intervalCount * Math.sqrt(duration));
}

/** Stores the kernel's mean over each step, given its integrals from `nodes`, and returns the variance that they draw. */
function writeWeights(
  nodes: Float64Array,
  getIntegral: (node: number) => number,
  weights: Float32Array,
  stride: number,
): number {
  let drawnVariance = 0;
  let integral = getIntegral(nodes[0]);
  for (let i = 0; i + 1 < nodes.length; i++) {
    const duration = nodes[i + 1] - nodes[i];
    const nextIntegral = getIntegral(nodes[i + 1]);
    const weight = (integral - nextIntegral) / duration || 0;
    weights[i * stride] = weight;
    drawnVariance += weight ** 2 * duration;
    integral = nextIntegral;
  }
  return drawnVariance;
}

/** The model's fields and the end weights. `nodes` run from time 0 to the interval's end. */
function createEndTable(model: RoughModel, nodes: Float64Array): Float32Array {
  const table = new Float32Array(MODEL.size + nodes.length - 1);
  const end = nodes[nodes.length - 1];
  const integrateOnce = integrateKernel(model, 1);
  // The weights are those of log variance, which is twice log vol.
  const drawnVariance = writeWeights(nodes, (node) => 2 * integrateOnce(end - node), table.subarray(MODEL.size), 1);
  const logVolVariance = getLogVolVariance(model, end);
  const pieces = listPieces(model.curve, end);
  table[MODEL.endOffset] = Math.log(pieces[pieces.length - 1].variance) - 2 * logVolVariance;
  table[MODEL.endDeviation] = Math.sqrt(Math.max(4 * logVolVariance - drawnVariance, 0));
  return table;
}

/** One level's cells and weights. `nodes` are the level's, from time 0 to the interval's end. */
function createLevelTable(model: RoughModel, nodes: Float64Array, historyCount: number): Float32Array {
  const stepCount = nodes.length - 1 - historyCount;
  const paddedCount = GROUP.length * Math.ceil(stepCount / GROUP.length);
  const totalCount = historyCount + paddedCount;
  const cells = new Float32Array(paddedCount * (CELL.size + totalCount));
  const weights = cells.subarray(paddedCount * CELL.size);
  const [integrateOnce, integrateTwice] = [integrateKernel(model, 1), integrateKernel(model, 2)];
  const drawnVariances = Array.from({ length: stepCount }, (_, j) => {
    const [from, to] = nodes.subarray(historyCount + j);
    // At long lags the difference quotient cancels, and the midpoint rule is exact to single precision.
    const getIntegral = (node: number): number =>
      from - node >= 300 * (to - from)
        ? integrateOnce((from + to) / 2 - node)
        : (integrateTwice(to - node) - integrateTwice(from - node)) / (to - from);
    const member = j % GROUP.length;
    return writeWeights(nodes, getIntegral, weights.subarray((j - member) * totalCount + member), GROUP.length);
  });
  writeCells(cells, model, nodes.subarray(historyCount), drawnVariances);
  return cells;
}

/** `drawnVariances` has, for each step between `nodes`, the variance of log vol that the increments determine. */
function writeCells(cells: Float32Array, model: RoughModel, nodes: Float64Array, drawnVariances: number[]): void {
  const { curve, hurst } = model;
  // The first means are those up to `nodes[0]`.
  const [variances, vols] = [curve.values, curve.values.map(Math.sqrt)].map((values) =>
    averageSteps({ times: curve.times, values }, [...nodes]).slice(1),
  );
  const integrals = nodes.map((time) => (time * getLogVolVariance(model, time)) / (2 * hurst + 1));
  const integrateTwice = integrateKernel(model, 2);
  for (const [j, drawnVariance] of drawnVariances.entries()) {
    const timeStep = nodes[j + 1] - nodes[j];
    if (timeStep === 0) continue;
    const ownWeight = integrateTwice(timeStep) / timeStep ** 2;
    const undrawnVariance = (integrals[j + 1] - integrals[j]) / timeStep - drawnVariance;
    const loading = vols[j] * Math.exp(-undrawnVariance / 2);
    const start = j * CELL.size;
    cells[start + CELL.logOffset] = -drawnVariance;
    cells[start + CELL.loading] = loading;
    cells[start + CELL.ownDrift] = ownWeight * timeStep;
    cells[start + CELL.varianceWeight] = variances[j] * timeStep;
    cells[start + CELL.explainedWeight] = loading ** 2 * timeStep * (1 + ownWeight ** 2 * timeStep);
  }
}
