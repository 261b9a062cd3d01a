import { type Box, permutation, randomStream } from '@surr/data';
import {
  acceptAny,
  checkNumber,
  checkValue,
  createInputError,
  createIntegerRule,
  type FieldSchemas,
  finite,
  getBroadcastLength,
  nonNegative,
  optional,
  requireArray,
  requireFields,
  requireNumberArray,
  requireRecord,
} from '@surr/kernel';
import type { Constraint } from './design.ts';
import { LabelledRows } from './labelled-rows.ts';

/** Rows that are already labelled. */
export interface LabelTable<Name extends string = string> {
  /** A column of values for each input. */
  readonly inputs: Readonly<Record<Name, ArrayLike<number>>>;
  /** The outputs of each row in turn. */
  readonly outputs: ArrayLike<number>;
  /** The standard error of each output, if the labels are noisy. By default the labels are taken to be exact. */
  readonly stdErrors?: ArrayLike<number>;
}

export function describeTable(): FieldSchemas<LabelTable> {
  // An element that is not a finite number is a failed label.
  const outputs = requireArray(acceptAny(), () => -1);
  return { inputs: requireRecord(acceptAny()), outputs, stdErrors: optional(outputs) };
}

/** The table in random order, since a row's index decides whether it is held out. */
export function readTable(
  box: Box,
  { inputs, outputs, stdErrors }: LabelTable,
  seed: number,
  constraint?: Constraint,
): LabelledRows {
  const columns = Object.fromEntries(box.names.map((name) => [name, requireNumberArray(finite)]));
  checkValue('table.inputs', inputs, requireFields(columns, {}));
  const rowCount = getBroadcastLength(
    Object.fromEntries(box.names.map((name) => [`table.inputs.${name}`, inputs[name]])),
  );
  const outputCount = checkNumber(
    `table.outputs.length / ${rowCount} rows`,
    outputs.length / rowCount,
    createIntegerRule(1),
  );
  getBroadcastLength({ 'table.outputs': outputs, 'table.stdErrors': stdErrors });
  const rows = new LabelledRows(box);
  if (stdErrors) rows.stdErrors = [];
  for (const row of permutation(rowCount, randomStream(seed, 'table'))) {
    const point = box.names.map((name) => inputs[name][row]);
    if (!box.contains(point) || (constraint && !constraint(box.named(point)))) {
      throw createInputError(
        RangeError,
        'table',
        `must lie in the domain, got ${JSON.stringify(box.named(point))}`,
        row,
      );
    }
    const indices = Array.from({ length: outputCount }, (_, o) => row * outputCount + o);
    const isLabelled = rows.addRow(point, outputCount === 1 ? outputs[row] : indices.map((index) => outputs[index]));
    if (isLabelled && rows.labelled.length === 1) rows.checkCapacity(rowCount);
    if (isLabelled && stdErrors) {
      rows.stdErrors?.push(
        ...indices.map((index) => checkNumber('table.stdErrors', stdErrors[index], nonNegative, index)),
      );
    }
  }
  return rows;
}
