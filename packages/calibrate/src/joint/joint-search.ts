// The stages of a joint fit: a short search from each start, a full one from the best, and a repricing on fresh paths.
// Before a start is compared or finished, the reference engine measures the search pricer's bias, which is then removed.
import { createPacer } from '@surr/kernel';
import { createEngine, type Evaluation, evaluateEngine, type PreparedEngine, Status } from '@surr/pricing';
import type { ChainProgress, Stage } from '../chain/refine-options.ts';
import type { MarketWeights } from '../chain/residuals.ts';
import { computeWeightedRms } from '../chain/weighted-rms.ts';
import { computeIdentifiability, type Identifiability } from '../fit/identifiability.ts';
import { type Minimization, minimizeObjective } from '../fit/minimize.ts';
import { Objective } from '../fit/objective.ts';
import { createPenalty, type Penalty } from '../fit/prior.ts';
import type { SearchSpace } from '../fit/search-space.ts';
import { runUntilStopped } from '../fit/stop-signal.ts';
import { levenbergMarquardt } from '../methods/levenberg-marquardt.ts';
import { JointLoss, SPX_UNIT } from './joint-loss.ts';
import type { JointOptions } from './joint-options.ts';
import type { JointProblem } from './joint-problem.ts';
import { SearchPricer } from './search-pricer.ts';

export interface SearchResult<Params> {
  readonly params: Params;
  readonly stopReason: Minimization['stopReason'];
  readonly identifiability: Identifiability;
  /** The SPX vols by the reference engine, on paths that no search or correction used. */
  readonly repriced: Evaluation;
  readonly tolerance: number;
  readonly weights: Required<MarketWeights>;
  readonly corrections: number;
  readonly milliseconds: Readonly<Record<Stage, number>>;
}

interface StageResult extends Minimization {
  readonly objective: Objective;
  readonly corrections: number;
}

interface RepricedPoint extends StageResult {
  readonly repriced: Evaluation;
  readonly searchValues: Float64Array;
  /** The loss with the repriced SPX vols, which a search cannot lower by fitting the noise of its own paths. */
  readonly cost: number;
}

/** The steps to try. Each start takes the first two stages, and the best start takes the others. */
const ITERATION_COUNTS = { plain: 4, spread: 8, corrected: 8, final: 24 };
/** A stage stops once no step is predicted to lower the loss by this share of it. */
const LOSS_TOLERANCE = 4e-3;
/** A search that took its values from as few paths as its slopes would fit their noise, which heavy tails make large. */
const SAMPLING = {
  slopes: { pathCount: 1024, stepsPerYear: 48 },
  values: { pathCount: 4096, stepsPerYear: 96 },
};
/** If the repriced loss is above the search's by this share, the bias has moved, and the fit is corrected once more. */
const MAX_COST_SURPRISE = 0.1;
/** In vol, and in nominal seconds of one core. */
const REPRICING = { tolerance: 5e-4, pilotWork: 0.1, finalWork: 0.6 };
/** The parameters that are differenced between two yields to the event loop. */
const CHUNK_SIZE = 32;

export class JointSearch<Params> {
  readonly #problem: JointProblem<Params>;
  readonly #space: SearchSpace;
  readonly #options: JointOptions<unknown>;
  readonly #loss: JointLoss;
  readonly #penalty?: Penalty;
  readonly #valuePricer: SearchPricer<Params>;
  readonly #slopePricer: SearchPricer<Params>;
  readonly #pause: () => Promise<void> | undefined;
  readonly #milliseconds = { fit: 0, fitOnEngine: 0, reprice: 0, correct: 0 };
  #repricingCount = 0;
  #rmseBp?: number;

  constructor(problem: JointProblem<Params>, space: SearchSpace, options: JointOptions<unknown>) {
    this.#problem = problem;
    this.#space = space;
    this.#options = options;
    this.#loss = new JointLoss(problem, options.weights ?? {});
    const { seed = 0, prior } = options;
    // An objective multiplies a penalty by its count of residuals, and this one counts as a squared SPX residual.
    const unit = SPX_UNIT * Math.sqrt(this.#loss.residualCount);
    this.#penalty = prior && createPenalty(problem.layout, options, { ...prior, penalty: prior.penalty / unit });
    this.#valuePricer = new SearchPricer(problem, { ...SAMPLING.values, seed });
    this.#slopePricer = new SearchPricer(problem, { ...SAMPLING.slopes, seed });
    this.#pause = createPacer(options.signal);
  }

  async findFit(starts: Iterable<Float64Array>): Promise<SearchResult<Params>> {
    const { stopSignal, tolerance } = this.#options;
    let best: RepricedPoint | undefined;
    for (const start of starts) {
      const result = await this.#runStart(start);
      if (result && !(best && best.cost <= result.cost)) best = result;
      if (best && stopSignal?.aborted) break;
    }
    if (!best) {
      throw new RangeError(
        'Found no start at which every SPX quote has a vol. Narrow the deviations, or give a start.',
      );
    }
    const finalWork = tolerance === undefined ? REPRICING.finalWork : Infinity;
    this.#balanceWeights(best);
    const corrected = await this.#runCorrection(best, ITERATION_COUNTS.corrected);
    const pilot = await this.#repricePoint(corrected, REPRICING.tolerance, REPRICING.pilotWork);
    this.#balanceWeights(pilot);
    const final = await this.#runCorrection(pilot, ITERATION_COUNTS.final);
    best = await this.#repricePoint(final, tolerance ?? REPRICING.tolerance, finalWork);
    if (best.cost > (1 + MAX_COST_SURPRISE) * final.point.cost && !stopSignal?.aborted) {
      const retried = await this.#runCorrection(best, ITERATION_COUNTS.corrected);
      const next = await this.#repricePoint(retried, tolerance ?? REPRICING.tolerance, finalWork);
      if (next.cost < best.cost) best = next;
    }
    const { repriced } = best;
    if (repriced.status.some((code) => code !== Status.ok)) {
      throw new RangeError('The reference engine cannot reprice every SPX quote at the fit. Narrow the deviations.');
    }
    // The slopes have the noise of their paths, so near a minimum they always predict a small decrease that no step finds.
    const stopReason = best.stopReason === 'stalled' ? 'converged' : best.stopReason;
    return {
      params: this.#problem.layout.toParams(this.#space.toVector(best.point.position)),
      stopReason: stopSignal?.aborted ? 'cancelled' : stopReason,
      identifiability: computeIdentifiability(best.objective, best.point, []),
      repriced,
      tolerance: tolerance ?? REPRICING.tolerance,
      weights: this.#loss.weights,
      corrections: best.corrections,
      milliseconds: this.#milliseconds,
    };
  }

  async #runStart(start: Float64Array): Promise<RepricedPoint | undefined> {
    this.#loss.clearCorrection();
    this.#loss.favorsSpread = false;
    const plain = await this.#minimize('fit', start, ITERATION_COUNTS.plain);
    this.#loss.favorsSpread = true;
    const spread = plain && (await this.#minimize('fit', plain.point.position, ITERATION_COUNTS.spread));
    return spread && this.#repricePoint(spread, REPRICING.tolerance, REPRICING.pilotWork);
  }

  #balanceWeights({ searchValues, repriced }: RepricedPoint): void {
    if (!this.#options.weights) this.#loss.balanceWeights(searchValues, repriced.values);
  }

  async #runCorrection(current: RepricedPoint, maxIterations: number): Promise<StageResult> {
    if (this.#options.stopSignal?.aborted) return current;
    this.#loss.correctSpx(current.searchValues, current.repriced.values);
    const corrected = await this.#minimize('correct', current.point.position, maxIterations);
    return corrected ? { ...corrected, corrections: current.corrections + 1 } : current;
  }

  async #repricePoint(result: StageResult, tolerance: number, maxWork: number): Promise<RepricedPoint> {
    const vector = this.#space.toVector(result.point.position);
    const repriced = await this.#reprice(vector, tolerance, maxWork);
    const searchValues = this.#valuePricer.computeValues(vector);
    this.#loss.correctSpx(searchValues, repriced.values);
    const { residuals } = this.#loss.computeResiduals(vector, searchValues);
    const penalty = result.objective.computePenalty(result.point.position);
    const cost = residuals.reduce((sum, residual) => sum + residual ** 2, penalty);
    return { ...result, repriced, searchValues, cost };
  }

  async #minimize(stage: Stage, start: Float64Array, maxIterations: number): Promise<StageResult | undefined> {
    const targets = { values: new Float64Array(this.#loss.residualCount), penalty: this.#penalty };
    const objective = new Objective(this.#createResidualEngine(stage), this.#space, targets);
    const context = {
      objective,
      method: levenbergMarquardt({ maxIterations, tolerance: LOSS_TOLERANCE }),
      pause: this.#pause,
      findStopReason: () => (this.#options.stopSignal?.aborted ? ('cancelled' as const) : undefined),
    };
    const result = await this.#timeStage(stage, () => minimizeObjective(context, start));
    return result && { ...result, objective, corrections: 0 };
  }

  #createResidualEngine(stage: Stage): PreparedEngine {
    const [loss, pricer] = [this.#loss, this.#valuePricer];
    const status = new Uint8Array(loss.residualCount);
    let latest: { values: Float64Array; gains: Float64Array };
    return {
      evaluate(vector) {
        const values = pricer.computeValues(vector);
        const { residuals, gains } = loss.computeResiduals(vector, values);
        latest = { values, gains };
        return { values: residuals, status };
      },
      differentiate: async (vector, indices) => {
        const { values, gains } = latest;
        const spxErrors = this.#problem.spx.columns.vol.map((_, i) => values[i] - loss.targets[i]);
        this.#rmseBp = 1e4 * computeWeightedRms(spxErrors);
        this.#reportProgress(stage);
        const slopes: Float64Array[] = [];
        for (let first = 0; first < indices.length; first += CHUNK_SIZE) {
          slopes.push(...this.#slopePricer.computeSlopes(vector, indices.slice(first, first + CHUNK_SIZE)));
          await this.#pause();
        }
        return { jacobian: loss.computeJacobian(vector, gains, indices, slopes) };
      },
    };
  }

  /** Once `stopSignal` is aborted, a repricing is a pilot. */
  async #reprice(vector: Float64Array, tolerance: number, maxWork: number): Promise<Evaluation> {
    const { model, layout, spx } = this.#problem;
    const { seed = 0, stopSignal } = this.#options;
    const { expiry, moneyness } = spx.columns;
    const engine = createEngine(model);
    const sampling = {
      ...{ tolerance, seed: seed + ++this.#repricingCount },
      maxWork: stopSignal?.aborted ? REPRICING.pilotWork : maxWork,
      onProgress: (): void => this.#reportProgress('reprice'),
    };
    const repriced = await this.#timeStage('reprice', () =>
      runUntilStopped(this.#options, (signal) =>
        evaluateEngine(
          engine,
          layout.toParams(vector),
          { expiry, moneyness },
          engine.capabilities?.sampling ? { ...sampling, signal } : {},
        ),
      ),
    );
    return repriced ?? this.#reprice(vector, tolerance, maxWork);
  }

  #reportProgress(stage: ChainProgress['stage']): void {
    this.#options.onProgress?.({ stage, ...(this.#rmseBp !== undefined && { rmseBp: this.#rmseBp }) });
  }

  async #timeStage<Result>(stage: Stage, task: () => Promise<Result>): Promise<Result> {
    const startTime = performance.now();
    const result = await task();
    this.#milliseconds[stage] += performance.now() - startTime;
    return result;
  }
}
