import type { Numbers } from '@surr/kernel';
import type { Interval, Parameter } from '@surr/pricing';
import type { SearchBox } from '../methods/method.ts';

/** A parameter that the fit may move. */
export interface FreeParameter extends Parameter {
  /** Its index in the model's vector. */
  readonly index: number;
  /** Its scale, if that is less than the width of its starting region. */
  readonly unit?: number;
}

/** Memory and time grow as the square and the cube of this. */
const MAX_FREE_PARAMETER_COUNT = 1000;
/** About the cube root of epsilon, which suits a central difference. */
const WITHIN_STEP = 6e-6;

/** The box that a method searches, and its map onto a model's vector: log scales, `within` and fixed entries. */
export class SearchSpace implements SearchBox {
  readonly free: readonly FreeParameter[];
  /** Theirs in the model's vector. */
  readonly freeIndices: readonly number[];
  readonly low: Float64Array;
  readonly high: Float64Array;
  readonly scale: Float64Array;
  readonly #startLow: Float64Array;
  readonly #startWidth: Float64Array;
  readonly #fixedVector: Float64Array;
  readonly #isCoupled: boolean;

  /** `held` is a whole vector, which supplies the entries that are not free. */
  constructor(free: readonly FreeParameter[], fixedVector: Float64Array) {
    if (free.length > MAX_FREE_PARAMETER_COUNT) {
      throw new RangeError(`a fit takes at most ${MAX_FREE_PARAMETER_COUNT} free parameters, got ${free.length}`);
    }
    const mapEnds = (getEnd: (parameter: Parameter) => number): Float64Array =>
      new Float64Array(free.map((parameter) => toSearchScale(parameter, getEnd(parameter))));
    this.free = free;
    this.freeIndices = free.map(({ index }) => index);
    this.low = mapEnds(({ bounds }) => bounds[0]);
    this.high = mapEnds(({ bounds }) => bounds[1]);
    this.#startLow = mapEnds(({ start }) => start[0]);
    this.#startWidth = mapEnds(({ start }) => start[1]).map((startHigh, j) => startHigh - this.#startLow[j]);
    this.scale = this.#startWidth.map((width, j) => Math.min(width, free[j].unit ?? Infinity));
    this.#fixedVector = fixedVector;
    this.#isCoupled = free.some(({ within }) => within !== undefined);
  }

  /** The position at this share of the way across the starting region, or at one share for each coordinate. */
  getStart(shares: Numbers): Float64Array {
    return this.#startLow.map((low, j) => {
      const share = typeof shares === 'number' ? shares : shares[j];
      return Math.min(Math.max(low + share * this.#startWidth[j], this.low[j]), this.high[j]);
    });
  }

  isOnBound(position: Float64Array, j: number): boolean {
    return position[j] <= this.low[j] || position[j] >= this.high[j];
  }

  /** The size against which a change in coordinate j is large or small. */
  getMagnitude(position: Float64Array, j: number): number {
    return this.free[j].scale === 'log' ? this.scale[j] : Math.max(this.scale[j], Math.abs(position[j]));
  }

  /** An entry is NaN where the ones before it leave it no range. */
  toVector(position: Float64Array, vector: Float64Array = new Float64Array(this.#fixedVector.length)): Float64Array {
    vector.set(this.#fixedVector);
    for (let j = 0; j < position.length; j++) {
      const parameter = this.free[j];
      const range = parameter.within?.(vector) ?? parameter.bounds;
      const warped = parameter.within ? this.#mapToRange(j, position[j], range) : position[j];
      // The ends are met exactly, which the exponential of their logarithm would not do.
      if (!(range[0] <= range[1])) vector[parameter.index] = Number.NaN;
      else if (position[j] <= this.low[j]) vector[parameter.index] = range[0];
      else if (position[j] >= this.high[j]) vector[parameter.index] = range[1];
      else vector[parameter.index] = parameter.scale === 'log' ? Math.exp(warped) : warped;
    }
    return vector;
  }

  /** The inverse of `toVector`, clipped to the box. */
  toPosition(vector: Float64Array): Float64Array {
    return this.low.map((low, j) => {
      const parameter = this.free[j];
      let warped = toSearchScale(parameter, vector[parameter.index]);
      if (parameter.within) {
        const [from, to] = parameter.within(vector).map((end) => toSearchScale(parameter, end));
        warped = low + (to > from ? (warped - from) / (to - from) : 0) * (this.high[j] - low);
      }
      return Math.min(Math.max(warped, low), this.high[j]);
    });
  }

  /** Writes the slope of the vector's entry i in coordinate j at `j * vector.length + i`. */
  computeTangents(position: Float64Array, vector: Float64Array, tangents: Float64Array): void {
    const width = vector.length;
    for (let j = 0; j < position.length; j++) {
      const { index, scale } = this.free[j];
      if (!this.#isCoupled) {
        tangents[j * width + index] = scale === 'log' ? vector[index] : 1;
        continue;
      }
      // `within` comes without derivatives.
      const middle = position[j];
      const step = WITHIN_STEP * this.scale[j];
      const [from, to] = [Math.max(middle - step, this.low[j]), Math.min(middle + step, this.high[j])];
      const [below, above] = [from, to].map((end) => this.toVector(position.with(j, end)));
      for (let i = 0; i < width; i++) tangents[j * width + i] = (above[i] - below[i]) / (to - from) || 0;
    }
  }

  #mapToRange(j: number, coordinate: number, [from, to]: Interval): number {
    const share = (coordinate - this.low[j]) / (this.high[j] - this.low[j]);
    return (1 - share) * toSearchScale(this.free[j], from) + share * toSearchScale(this.free[j], to);
  }
}

function toSearchScale({ scale }: Parameter, value: number): number {
  return scale === 'log' ? Math.log(value) : value;
}
