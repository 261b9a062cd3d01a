import { buildNormalEquations } from '@surr/kernel';
import type { Evaluation, PreparedEngine } from '@surr/pricing';
import { estimateCostNoise, type Point } from '../methods/method.ts';
import { computePenalty, linearizePenalty, type Penalty } from './prior.ts';
import type { SearchSpace } from './search-space.ts';

export interface Targets {
  readonly values: Float64Array;
  /** The square root of each weight. Absent when all are 1. */
  readonly rootWeights?: Float64Array;
  /** The RMS error of the values that they are compared with, where that is known: a surrogate's. */
  readonly engineError?: number;
  readonly penalty?: Penalty;
}

/** A change in the residuals under this share of them has fewer than four good digits. */
const MIN_RELATIVE_CHANGE = 1e-12;
const STEP_MULTIPLIERS = [1, 1e4, 1e8, 1e12];
/** Measured: a step takes about this times the targets times (the parameters + 10)², with a surrogate's strikes. */
const SECONDS_PER_PRODUCT = 3.5e-10;
/** A point with no value takes no normal equations, and little of a surrogate's time. */
const FAILED_STEP_SHARE = 0.3;

/** The weighted sum of squared differences between an engine's values and the targets, over a search space. */
export class Objective {
  readonly space: SearchSpace;
  /** The engine's values at the last point linearised. */
  readonly values: Float64Array;
  /** The sum of the weights, and how many are above 0. */
  readonly totalWeight: number;
  readonly count: number;
  /** The root mean square of the weighted targets. */
  readonly targetSize: number;
  /** The engine's own error, in a residual of average weight. */
  readonly engineError: number;
  evaluationCount = 0;
  /** In nominal seconds. */
  work = 0;

  readonly #engine: PreparedEngine;
  readonly #targets: Targets;
  readonly #noise: number;
  // These three belong to the last position costed.
  #evaluation?: Evaluation;
  readonly #vector: Float64Array;
  readonly #residuals: Float64Array;
  // Scratch. The slope and the curvature are in the model's vector, before the chain rule.
  readonly #slope: Float64Array;
  readonly #curvature: Float64Array;
  readonly #tangents: Float64Array;
  readonly #image: Float64Array;
  #differences?: Float64Array;

  constructor(engine: PreparedEngine, space: SearchSpace, targets: Targets) {
    const { length } = targets.values;
    this.space = space;
    this.#engine = engine;
    this.#targets = targets;
    this.#noise = Math.max(engine.noise ?? 0, Number.EPSILON);
    this.values = new Float64Array(length).fill(Number.NaN);
    this.#residuals = new Float64Array(length);
    this.#vector = space.toVector(space.low);
    const width = this.#vector.length;
    this.#slope = new Float64Array(width);
    this.#curvature = new Float64Array(width * width);
    this.#tangents = new Float64Array(space.free.length * width);
    this.#image = new Float64Array(width);

    let [totalWeight, count, squares] = [0, 0, 0];
    for (let i = 0; i < length; i++) {
      const weight = targets.rootWeights ? targets.rootWeights[i] ** 2 : 1;
      totalWeight += weight;
      squares += weight * targets.values[i] ** 2;
      if (weight > 0) count++;
    }
    this.totalWeight = totalWeight;
    this.count = count;
    this.targetSize = Math.sqrt(squares / count);
    this.engineError = (targets.engineError ?? 0) * Math.sqrt(totalWeight / count);
  }

  /** The curvature that the engine's errors alone give any direction, per squared width of the starting region. */
  get curvatureNoise(): number {
    // A difference over √noise has an error of √noise, from each of its two ends.
    const rounding = this.targetSize ** 2 * (this.#differences ? 2 * this.#noise : this.#noise ** 2);
    return this.count * (rounding + this.engineError ** 2);
  }

  /** Infinite if any contract has no value. The Jacobian is asked for too, since most steps are accepted. */
  computeCost(position: Float64Array, computeJacobian = true): number | Promise<number> {
    const vector = this.space.toVector(position, this.#vector);
    if (vector.includes(Number.NaN)) return Infinity;
    this.evaluationCount++;
    const result = this.#engine.evaluate(vector, computeJacobian);
    const penalty = this.computePenalty(position);
    return 'values' in result
      ? this.#computeResidualCost(result) + penalty
      : result.then((evaluation) => this.#computeResidualCost(evaluation) + penalty);
  }

  /** The part of the cost that is not the residuals'. */
  computePenalty(position: Float64Array): number {
    const { penalty } = this.#targets;
    return penalty ? this.totalWeight * computePenalty(penalty, position) : 0;
  }

  /** Moves `point` to the last position costed. Call it before anything else can run the engine. */
  linearize(point: Point, position: Float64Array, cost: number): Promise<void> | undefined {
    const { values, jacobian } = this.#evaluation as Evaluation;
    point.position.set(position);
    point.cost = cost;
    point.costNoise = estimateCostNoise(point, this.#noise * this.targetSize);
    this.values.set(values);
    const pending = jacobian ? undefined : this.#engine.differentiate?.(this.#vector, this.space.freeIndices);
    if (!pending) return this.#applyJacobian(point, jacobian);
    return pending.then((slopes) => {
      this.work += slopes.work ?? 0;
      return this.#applyJacobian(point, slopes.jacobian);
    });
  }

  /** Takes differences if the Jacobian is missing or not finite. */
  #applyJacobian(point: Point, jacobian: Float64Array | undefined): Promise<void> | undefined {
    const { penalty, rootWeights } = this.#targets;
    const addPenalty = (): undefined => void (penalty && linearizePenalty(penalty, this.totalWeight, point));
    if (jacobian) {
      buildNormalEquations(jacobian, this.#residuals, this.#curvature, this.#slope, rootWeights);
      if (this.#applyChainRule(point)) return addPenalty();
    }
    return this.#linearizeByDifferences(point).then(addPenalty);
  }

  #computeResidualCost(evaluation: Evaluation): number {
    const { values, status } = evaluation;
    const { values: targets, rootWeights } = this.#targets;
    const residuals = this.#residuals;
    if (values.length !== targets.length) {
      throw new RangeError(`expected ${targets.length} values, one for each target, got ${values.length}`);
    }
    this.#evaluation = evaluation;
    let cost = 0;
    let failed = 0;
    for (let i = 0; i < residuals.length; i++) {
      const residual = rootWeights ? rootWeights[i] * (values[i] - targets[i]) : values[i] - targets[i];
      residuals[i] = residual;
      cost += residual * residual;
      failed |= status[i];
    }
    const stepWork = SECONDS_PER_PRODUCT * values.length * (this.#vector.length + 10) ** 2;
    this.work += (evaluation.work ?? 0) + (failed === 0 ? 1 : FAILED_STEP_SHARE) * stepWork;
    return failed === 0 && cost < Infinity ? cost : Infinity;
  }

  /** Carries the slope and the curvature from the model's vector to the search's coordinates. False if not finite. */
  #applyChainRule({ position, slope, curvature }: Point): boolean {
    const size = position.length;
    const image = this.#image;
    const width = image.length;
    const tangents = this.#tangents;
    const { free } = this.space;
    this.space.computeTangents(position, this.#vector, tangents);
    // Only free entries take part: the engine need not give a fixed parameter a finite slope.
    let trace = 0;
    for (let a = 0; a < size; a++) {
      image.fill(0);
      slope[a] = 0;
      for (let i = free[a].index; i < width; i++) {
        const tangent = tangents[a * width + i];
        if (tangent === 0) continue;
        slope[a] += tangent * this.#slope[i];
        for (let k = 0; k < width; k++) image[k] += tangent * this.#curvature[i * width + k];
      }
      for (let b = a; b < size; b++) {
        let sum = 0;
        for (let c = b; c < size; c++) sum += tangents[b * width + free[c].index] * image[free[c].index];
        curvature[a * size + b] = sum;
        curvature[b * size + a] = sum;
      }
      trace += curvature[a * size + a];
    }
    return trace < Infinity;
  }

  async #linearizeByDifferences({ position, cost, slope, curvature }: Point): Promise<void> {
    const base = this.#residuals.slice();
    this.#differences ??= new Float64Array(position.length * base.length);
    for (let j = 0; j < position.length; j++) {
      const column = this.#differences.subarray(j * base.length, (j + 1) * base.length).fill(0);
      // The scale is only an estimate, so a step below the residuals' rounding error is retried with a larger size.
      for (const multiplier of STEP_MULTIPLIERS) {
        const stepSize = multiplier * Math.sqrt(this.#noise) * this.space.getMagnitude(position, j);
        const step = await this.#evaluateOffset(position, j, stepSize);
        if (step === 0) break;
        let squares = 0;
        for (let i = 0; i < base.length; i++) {
          const change = this.#residuals[i] - base[i];
          column[i] = change / step;
          squares += change ** 2;
        }
        if (squares >= MIN_RELATIVE_CHANGE ** 2 * cost) break;
      }
    }
    buildNormalEquations(this.#differences, base, curvature, slope);
  }

  /** Costs a step in coordinate j, to whichever side the bounds and the engine allow. Returns it, or 0 if neither. */
  async #evaluateOffset(position: Float64Array, j: number, stepSize: number): Promise<number> {
    const { low, high } = this.space;
    const direction = high[j] - position[j] >= Math.min(stepSize, position[j] - low[j]) ? 1 : -1;
    for (const sign of [direction, -direction]) {
      const end = Math.min(Math.max(position[j] + sign * stepSize, low[j]), high[j]);
      if (end !== position[j] && (await this.computeCost(position.with(j, end), false)) < Infinity)
        return end - position[j];
    }
    return 0;
  }
}
