import {
  checkAndBroadcast,
  checkNumber,
  createInputError,
  finite,
  formatValue,
  getBroadcastLength,
  isMisspelling,
  type Numbers,
} from '@surr/kernel';

export type Points<Name extends string> = Readonly<Record<Name, Numbers>>;

const MAX_CACHED_KEY_COUNT = 1000;
/** Shorter names, such as `x1`, are one edit away from too many others. */
const MIN_MISSPELT_NAME_LENGTH = 3;

/** Converts named inputs to rows. Other fields are accepted, unless they are a misspelling of an input. */
export class PointReader {
  private readonly names: readonly string[];
  /** Caches the test for misspellings, which would cost more than the network. */
  private readonly acceptedKeys: Set<string>;

  constructor(names: readonly string[]) {
    this.names = names;
    this.acceptedKeys = new Set(names);
  }

  /** One row, from a number for each input. */
  private readPoint(inputs: Points<string>): Float64Array {
    const { names } = this;
    this.checkKeys(inputs);
    const point = new Float64Array(names.length);
    for (let i = 0; i < names.length; i++) point[i] = checkNumber(names[i], inputs[names[i]], finite);
    return point;
  }

  /** Rows, from a number or an array for each input. */
  readPoints(inputs: Points<string>): Float64Array {
    const { names } = this;
    if (names.every((name) => typeof inputs?.[name] === 'number')) return this.readPoint(inputs);
    this.checkKeys(inputs);
    const rowCount = getBroadcastLength(Object.fromEntries(names.map((name) => [name, inputs[name]])));
    const points = new Float64Array(rowCount * names.length);
    for (const [i, name] of names.entries()) {
      const column = checkAndBroadcast(name, inputs[name], rowCount, finite);
      for (let row = 0; row < rowCount; row++) points[row * names.length + i] = column[row];
    }
    return points;
  }

  private checkKeys(inputs: Points<string>): void {
    if (typeof inputs !== 'object' || inputs === null) {
      throw createInputError(TypeError, 'point', `must be an object, got ${formatValue(inputs)}`);
    }
    for (const key in inputs) {
      if (this.acceptedKeys.has(key) || inputs[key] === undefined) continue;
      const input = this.names.find((name) => name.length >= MIN_MISSPELT_NAME_LENGTH && isMisspelling(key, name));
      if (input) throw createInputError(TypeError, key, `is not a known field: did you mean ${input}?`);
      if (this.acceptedKeys.size < MAX_CACHED_KEY_COUNT) this.acceptedKeys.add(key);
    }
  }
}
