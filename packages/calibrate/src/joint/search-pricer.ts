// Both markets' values and their slopes, cheaply: SPX on a few fixed paths at a few strikes, and VIX by its quadrature.
import { isInputError } from '@surr/kernel';
import {
  createSmileSampler,
  type ModelDefinition,
  priceVixSmile,
  type SearchPaths,
  type SmileRequest,
  type SmileSampler,
  VIX_WINDOW,
} from '@surr/pricing';
import { type JointProblem, listCurveIndices } from './joint-problem.ts';

const BASE_STEP_COUNT = 12;
/** Relative to a parameter or its starting region. Paths are in single precision. */
const DIFFERENCE_STEP = 1e-3;

interface SpxSmile extends Omit<SmileRequest<unknown>, 'params'> {
  readonly from: number;
}

/** One parameter vector. `skips` has the smiles, SPX first, whose entries of `values` are already right. */
interface Variant {
  readonly vector: Float64Array;
  readonly values: Float64Array;
  readonly skips: ReadonlySet<number>;
}

export class SearchPricer<Params> {
  readonly #problem: JointProblem<Params>;
  readonly #sampleSmiles: SmileSampler<Params>;
  readonly #spxSmiles: readonly SpxSmile[];
  /** The range of each smile in the values. */
  readonly #ranges: readonly { from: number; to: number }[];
  readonly #valueCount: number;
  readonly #curveIndices: ReadonlySet<number>;
  /** By parameter index: the smiles that an entry of a curve was found not to affect. */
  readonly #unaffectedSmiles = new Map<number, Set<number>>();
  #latestSlopes?: { key: string; slopes: Float64Array[] };

  constructor(problem: JointProblem<Params>, { stepsPerYear, ...paths }: SearchPaths & { stepsPerYear: number }) {
    const { model, spx, vix } = problem;
    const spxCount = spx.columns.vol.length;
    this.#problem = problem;
    this.#sampleSmiles = createSmileSampler(model, paths);
    this.#spxSmiles = spx.slices.map(({ expiry, from, to }) => ({
      expiry: expiry.years,
      logStrikes: spx.columns.moneyness.slice(from, to).map(Math.log),
      stepCount: BASE_STEP_COUNT + stepsPerYear * expiry.years,
      from,
    }));
    this.#ranges = [...spx.slices, ...vix.slices.map(({ from, to }) => ({ from: spxCount + from, to: spxCount + to }))];
    this.#valueCount = spxCount + vix.columns.vol.length + vix.slices.length;
    this.#curveIndices = new Set(listCurveIndices(problem).flat());
  }

  /** All NaN for parameters that the model rejects. */
  computeValues(vector: Float64Array): Float64Array {
    const values = new Float64Array(this.#valueCount);
    this.#priceVariants([{ vector, values, skips: new Set() }]);
    return values;
  }

  /** The slopes of the values in each parameter of `indices`, by forward differences. */
  computeSlopes(vector: Float64Array, indices: readonly number[]): Float64Array[] {
    // A stage starts where the one before it ended.
    const key = `${vector} ${indices}`;
    if (this.#latestSlopes?.key !== key) this.#latestSlopes = { key, slopes: this.#takeDifferences(vector, indices) };
    return this.#latestSlopes.slopes;
  }

  #takeDifferences(vector: Float64Array, indices: readonly number[]): Float64Array[] {
    const base = this.computeValues(vector);
    const variants = indices.map((index): Variant => {
      const { scale, start, bounds } = this.#problem.layout.parameters[index];
      const size = DIFFERENCE_STEP * Math.max(Math.abs(vector[index]), scale === 'log' ? 0 : start[1] - start[0]);
      const bumped = vector[index] + (vector[index] + size > bounds[1] ? -size : size);
      const skips = this.#unaffectedSmiles.get(index) ?? new Set();
      return { vector: vector.with(index, bumped), values: base.slice(), skips };
    });
    if (!this.#priceVariants(variants)) for (const variant of variants) this.#priceVariants([variant]);
    return variants.map(({ vector: bumped, values }, j) => {
      const index = indices[j];
      if (this.#curveIndices.has(index) && !this.#unaffectedSmiles.has(index)) {
        const isUnaffected = ({ from, to }: { from: number; to: number }): boolean =>
          values.subarray(from, to).every((value, i) => value === base[from + i] && value > 0);
        const smiles = this.#ranges.flatMap((range, smile) => (isUnaffected(range) ? [smile] : []));
        this.#unaffectedSmiles.set(index, new Set(smiles));
      }
      const step = bumped[index] - vector[index];
      for (let i = 0; i < values.length; i++) values[i] = (values[i] - base[i]) / step || 0;
      return values;
    });
  }

  /** Returns false if the model rejects some variant. A lone variant's values are then NaN. */
  #priceVariants(variants: readonly Variant[]): boolean {
    const paramSets = variants.map(({ vector }) => this.#problem.layout.toParams(vector));
    const requests = variants.flatMap(({ values, skips }, j) =>
      this.#spxSmiles.flatMap((smile, i) => (skips.has(i) ? [] : [{ ...smile, params: paramSets[j], values }])),
    );
    try {
      const { smiles } = this.#sampleSmiles(requests, () => {
        for (const [j, variant] of variants.entries()) this.#priceVix(paramSets[j], variant);
      });
      for (const [i, { from, values }] of requests.entries()) values.set(smiles[i], from);
      return true;
    } catch (error) {
      if (!isInputError(error)) throw error;
      if (variants.length === 1) variants[0].values.fill(Number.NaN);
      return false;
    }
  }

  #priceVix(params: Params, { values, skips }: Variant): void {
    const { model, vix } = this.#problem;
    const { createVarianceLaw } = model as Required<ModelDefinition<Params>>;
    for (const [i, { expiry, from, to }] of vix.slices.entries()) {
      const smile = this.#spxSmiles.length + i;
      if (skips.has(smile)) continue;
      const law = createVarianceLaw.call(model, params, expiry.years, VIX_WINDOW);
      const { future, vols } = priceVixSmile(law, expiry.years, vix.columns.strike.subarray(from, to));
      // An option with no time value has a vol of 0.
      for (let row = 0; row < vols.length; row++) values[this.#ranges[smile].from + row] = vols[row] || 0;
      values[values.length - vix.slices.length + i] = future;
    }
  }
}
