// The options and notes of every command that reads a book.
import type { InputError } from '@surr/kernel';
import type { BookFile, BookOptions, ColumnUsage, Results, SkippedRow } from '@surr/market';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseNumberArgument, resolveFileArgument } from '../arguments.ts';
import type { AnyFit } from '../fit-input.ts';
import { continueAfterStdoutCloses, printDiagnostic } from '../output.ts';
import { hasField, type OutputFlags, printResultRows } from '../row-output.ts';

export interface BookInputFlags
  extends OutputFlags,
    Pick<BookOptions, 'columns' | 'ignoreColumns' | 'sheet' | 'dateOrder' | 'multiplier'> {
  readonly underlying?: string;
}

/** The rows skipped for one reason, and the first few of their names. */
interface SkippedGroup {
  count: number;
  readonly names: Set<string>;
}

const MAX_LISTED_NAME_COUNT = 8;
const SKIP_DESCRIPTIONS: Readonly<Record<SkippedRow['reason'], string>> = {
  cash: 'of cash',
  total: 'of totals',
  text: 'with no position',
  lot: 'of tax lots, which other rows add up',
  otherUnderlying: 'of other underlyings',
  otherTable: 'of tables that do not hold positions',
};

export function addBookInputOptions(command: Command): Command {
  return command
    .option('--underlying <ticker>', "take its fit from a series, and skip the book's rows that it cannot value")
    .option(
      '--multiplier <units>',
      "units of the underlying in one option (default: the exchange's for a listed symbol, or else 1)",
      parseNumberArgument,
    )
    .addOption(
      new Option('--date-order <order>', "for the book's dates, such as 01/02/2024 or 24-03-28").choices([
        'dayFirst',
        'monthFirst',
        'yearFirst',
      ]),
    )
    .option(
      '--convention <name>',
      'what is fixed when the spot moves: stickyStrike, stickyMoneyness or model (default: stickyStrike)',
      parseConvention,
    )
    .option('--totals', 'print the totals to standard output, and no rows');
}

/** Also accepts `sticky-strike`. The library validates the name. */
function parseConvention(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return text.replace(/-(\w)/g, (_, letter) => letter.toUpperCase());
}

/** Prints each row of a book with its results, and then notes on how the book was read. */
export async function printBookRows(
  file: string,
  fit: AnyFit,
  valuesVix: boolean,
  flags: BookInputFlags,
  batchSize: number,
  computeResults: (batch: BookFile) => Promise<Results>,
): Promise<ColumnUsage> {
  const { readBookBatches } = await import('@surr/market');
  const { columns, ignoreColumns, sheet, dateOrder, multiplier } = flags;
  const underlying = flags.underlying !== undefined && valuesVix ? [flags.underlying, 'VIX'] : flags.underlying;
  const { source, name } = resolveFileArgument(file);
  const skipped = new Map<SkippedRow['reason'], SkippedGroup>();
  const batches = readBookBatches(source, {
    ...{ name, columns, ignoreColumns, sheet, dateOrder, multiplier, underlying, batchSize },
    valuationDate: fit.valuation.basis === 'nominal' ? undefined : fit.valuation.instant.slice(0, 10),
    onSkippedRow({ reason, label }) {
      const group = skipped.getOrInsert(reason, { count: 0, names: new Set() });
      group.count++;
      if (label && group.names.size <= MAX_LISTED_NAME_COUNT) group.names.add(label);
    },
  });
  // The totals and warnings are printed after the rows, even if `| head` closes the pipe.
  continueAfterStdoutCloses();
  const usage = await printResultRows(
    batches,
    (batch) => computeResults(batch).catch((error) => Promise.reject(adviseUnderlying(error, fit, flags))),
    flags,
  );
  for (const [reason, group] of skipped) printDiagnostic(`note: ${describeSkippedRows(reason, group)}`);
  if (!hasField(usage, 'quantity')) printDiagnostic('note: there is no quantity column, so each row counts as one');
  return usage;
}

function adviseUnderlying(error: InputError & { code?: string }, fit: AnyFit, flags: BookInputFlags): unknown {
  if (error?.code !== 'otherUnderlying' || flags.underlying !== undefined) return error;
  return Object.assign(error, { reason: `${error.reason}; give --underlying ${fit.underlying} to skip such rows` });
}

function describeSkippedRows(reason: SkippedRow['reason'], { count, names }: SkippedGroup): string {
  const listed = [...names].map((name, index) => (index < MAX_LISTED_NAME_COUNT ? name : '...'));
  const examples = listed.length > 0 ? ` (${listed.join(', ')})` : '';
  return `skipped ${count} row${count > 1 ? 's' : ''} ${SKIP_DESCRIPTIONS[reason]}${examples}`;
}
