// Rejects an unassigned column if its cells would change a value.
import { adviseOption, composeMessage, isMisspelling, type Message, splitWords } from '@surr/kernel';
import { createCellError, type RowBatch, type Table } from '../records/table.ts';
import {
  AMBIGUOUS_NAMES,
  type ColumnField,
  DESCRIPTIVE_NAME,
  EXOTIC_CELL,
  POSSIBLE_SYNONYMS,
  SIDE_OR_STYLE_NAME,
  UNSUPPORTED_TERMS,
} from './column-names.ts';
import { isNumeric, matchExercise, matchSide } from './fields.ts';
import type { Layout } from './layout.ts';

/** The error message for a trimmed cell, or false if it is valid. */
type CellCheck = (text: string) => Message | string | false;

/** The fields that may be absent without an error, so that a misnamed column would be silently ignored. */
const OPTIONAL_FIELDS = ['quantity', 'multiplier', 'exercise', 'rate', 'dividend', 'underlying', 'symbol'] as const;

function adviseIgnoring(problem: string): Message {
  return composeMessage`${problem} if the column does not matter, list it in ${adviseOption('ignoreColumns')}`;
}

function explainUnsupported(): Message {
  return adviseIgnoring('would change the value, and is not supported;');
}

/** Returns the check of each batch. `givenFields` have one value for all rows. */
export function createUnusedColumnCheck(
  { names, keys }: Table,
  layout: Layout,
  givenFields: readonly string[],
): (batch: RowBatch) => void {
  const absentFields = layout.fields.filter((field) => !layout.columns[field] && !givenFields.includes(field));
  const checks = layout.unassigned.flatMap((column) => {
    // Beside a fineness, Interactive Brokers' weight is that of a precious metal.
    if (keys[column] === 'weight' && keys.includes('fineness')) return [];
    const check = selectCellCheck(splitWords(names[column]).trim(), keys[column], layout.fields, absentFields);
    return check ? [{ column, check }] : [];
  });
  return (batch) => {
    const { rows } = batch;
    for (let index = 0; index < rows.length; index++) {
      for (const { column, check } of checks) {
        const text = rows[index][column];
        const problem = text !== rows[index - 1]?.[column] && check(text.trim());
        if (problem) throw createCellError(batch, index, column, problem);
      }
    }
  };
}

function selectCellCheck(
  words: string,
  key: string,
  fields: readonly ColumnField[],
  absentFields: readonly ColumnField[],
): CellCheck | undefined {
  const explainSynonym = (field: ColumnField): Message =>
    adviseIgnoring(`may be the ${field}: name the column ${field}, or`);
  if (fields.includes('underlying') && AMBIGUOUS_NAMES.underlying?.split(' ').includes(key)) {
    return (text) => text !== '' && !isNumeric(text) && 'is not a number, as the first cell of its column is';
  }
  const isDescriptive = DESCRIPTIVE_NAME.test(words);
  const term = UNSUPPORTED_TERMS.find(
    ({ name, field, overridesDescriptive }) =>
      name.test(words) && (overridesDescriptive || !isDescriptive) && (!field || fields.includes(field)),
  );
  if (term) return (text) => !term.neutralCell.test(text) && explainUnsupported();

  const synonym = OPTIONAL_FIELDS.find((field) => {
    if (!absentFields.includes(field) || (field === 'underlying' && !absentFields.includes('symbol'))) return false;
    if (isDescriptive && (field === 'rate' || field === 'dividend')) return false;
    // Only a book needs a quantity. In a table with a spot, `volume` is trading volume.
    if (field === 'quantity' && fields.includes('spot')) return isMisspelling(key, field);
    return POSSIBLE_SYNONYMS[field]?.test(words) || isMisspelling(key, field);
  });
  if (synonym) return (text) => text !== '' && explainSynonym(synonym);
  if (isDescriptive && !SIDE_OR_STYLE_NAME.test(words)) return undefined;

  // The name is unrecognized, so check the cells. A single `A` is too common a label to mean American.
  const [isSideMissing, isExerciseMissing] = [absentFields.includes('side'), absentFields.includes('exercise')];
  return (text) => {
    if (!/^[a-z]/i.test(text)) return false;
    if (isSideMissing && matchSide(text) === 'sell') return explainSynonym('side');
    if (isExerciseMissing && text.length > 1 && matchExercise(text) === 'american') return explainSynonym('exercise');
    return EXOTIC_CELL.test(text) && explainUnsupported();
  };
}
