import type { Box } from '@surr/data';
import { decodeTensorFile, encodeTensorFile } from '@surr/data/files';
import { checkNumber, createIntegerRule } from '@surr/kernel';
import { type Point, readOutcome } from './labeller.ts';

const FORMAT = { name: 'surr-labels', version: 1 };
/** Further reasons are counted together, since a message may hold its point's numbers. */
const MAX_REASON_COUNT = 10;
/** Inputs and outputs together: half a gigabyte. */
const MAX_ELEMENT_COUNT = 2 ** 26;
const MAX_OUTPUT_COUNT = 4096;

/** Labels that were excluded for one reason. */
export interface LabelFailure {
  /** Why the function gave no label. */
  readonly reason: string;
  /** The number of points that failed for this reason. */
  count: number;
  /** The first point at which it happened. */
  readonly example: Point;
}

export function describeFailures(failures: readonly LabelFailure[]): string {
  return failures
    .map(({ reason, count, example }) => `${count} ${reason}, as at ${JSON.stringify(example)}`)
    .join('; ');
}

/** Points, and the function's result at each. */
export class LabelledRows {
  readonly box: Box;
  inputs: number[] = [];
  /** The indices of the rows that have a label. `outputs` and `stdErrors` hold these rows only, in this order. */
  labelled: number[] = [];
  outputs: number[] = [];
  stdErrors?: number[];
  outputCount = 0;
  /** Whether labels are numbers, not arrays. */
  scalar = true;
  /** The hash of the source text of the function that gave the labels. */
  sourceHash?: string;
  /** By row index, in ascending order. */
  private readonly failureReasons = new Map<number, string>();
  private readonly distinctReasons = new Set<string>();

  constructor(box: Box) {
    this.box = box;
  }

  get count(): number {
    return this.inputs.length / this.box.names.length;
  }

  /** The maximum row count, as far as the output count is known. */
  get capacity(): number {
    return Math.floor(MAX_ELEMENT_COUNT / (this.box.names.length + this.outputCount));
  }

  /** Throws early if `rowCount` labelled rows would exceed the size limits. */
  checkCapacity(rowCount: number): void {
    checkNumber('the number of outputs', this.outputCount, createIntegerRule(0, MAX_OUTPUT_COUNT));
    checkNumber('rows', rowCount, createIntegerRule(0, this.capacity));
  }

  getPoint(row: number): number[] {
    const inputCount = this.box.names.length;
    return this.inputs.slice(row * inputCount, (row + 1) * inputCount);
  }

  getPoints(rows: readonly number[]): Float64Array {
    return Float64Array.from(rows.flatMap((row) => this.getPoint(row)));
  }

  /** Those of `rows` that hold the minimum or the maximum of an input. */
  findExtremeRows(rows: readonly number[]): number[] {
    const inputCount = this.box.names.length;
    return this.box.names.flatMap((_, i) => findExtremes(rows, (row) => this.inputs[row * inputCount + i]));
  }

  /** Appends a row, and returns whether its outcome was a label. */
  addRow(point: ArrayLike<number>, outcome: unknown): boolean {
    this.inputs.push(...Array.from(point));
    return this.setOutcome(this.count - 1, outcome);
  }

  /** Records the outcome of a row that has no label yet, and returns whether it was a label. */
  setOutcome(row: number, outcome: unknown): boolean {
    const label = readOutcome(outcome, this.outputCount);
    if (typeof label === 'string') {
      if (this.distinctReasons.size < MAX_REASON_COUNT) this.distinctReasons.add(label);
      this.failureReasons.set(row, this.distinctReasons.has(label) ? label : 'failed in other ways');
      return false;
    }
    if (this.outputCount === 0) [this.outputCount, this.scalar] = [label.length, typeof outcome === 'number'];
    this.failureReasons.delete(row);
    this.labelled.push(row);
    this.outputs.push(...label);
    return true;
  }

  /** The indices below `rowCount` of the rows that have no label. */
  listFailedRows(rowCount: number = this.count): number[] {
    return [...this.failureReasons.keys().filter((row) => row < rowCount)];
  }

  /** The failures among the first `rowCount` rows, by reason. */
  summarizeFailures(rowCount: number = this.count): LabelFailure[] {
    const groups = Map.groupBy(this.listFailedRows(rowCount), (row) => this.failureReasons.get(row) as string);
    return Array.from(groups, ([reason, rows]) => ({
      reason,
      count: rows.length,
      example: this.box.named(this.inputs, rows[0]),
    }));
  }

  encode(): Uint8Array {
    const { box, count, inputs, labelled, outputs, outputCount, scalar, sourceHash } = this;
    return encodeTensorFile(FORMAT, {
      description: { domain: box.domain, scalar, failures: this.summarizeFailures(), sourceHash },
      tensors: {
        inputs: { shape: [count, box.names.length], values: Float64Array.from(inputs) },
        labelled: { shape: [labelled.length], values: Int32Array.from(labelled) },
        outputs: { shape: [labelled.length, outputCount], values: Float64Array.from(outputs) },
      },
    });
  }

  static decode(box: Box, bytes: Uint8Array): LabelledRows {
    const { description, tensors } = decodeTensorFile(FORMAT, bytes);
    const { domain, scalar, sourceHash } = description as Pick<LabelledRows, 'scalar' | 'sourceHash'> & Box;
    if (JSON.stringify(domain) !== JSON.stringify(box.domain)) {
      throw new RangeError(`labels must be for this domain, but were saved for ${JSON.stringify(domain)}`);
    }
    const [inputs, labelled, outputs] = ['inputs', 'labelled', 'outputs'].map((name) =>
      Array.from(tensors[name].values),
    );
    const outputCount = tensors.outputs.shape[1];
    const rows = Object.assign(new LabelledRows(box), { inputs, labelled, outputs, outputCount, scalar, sourceHash });
    const labelledSet = new Set(labelled);
    for (let row = 0; row < rows.count; row++) {
      if (!labelledSet.has(row)) rows.failureReasons.set(row, 'failed in an earlier build');
    }
    return rows;
  }
}

/** The items with the minimum and the maximum key. */
export function findExtremes(items: readonly number[], getKey: (item: number) => number): number[] {
  return [-1, 1].map((sign) => items.reduce((best, item) => (sign * getKey(item) > sign * getKey(best) ? item : best)));
}
