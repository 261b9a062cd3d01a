// `surr price --fit`.
import type { Command } from 'commander';
import { addBookInputOptions, type BookInputFlags, printBookRows } from './books/book-input.ts';
import {
  addToSummary,
  type BookSummary,
  createSummary,
  describeRows,
  formatSummary,
  formatVegaTable,
  selectDistinctScenarios,
} from './books/book-summary.ts';
import { addRiskOptions, hasVegaTable, type RiskFlags, readRiskOptions } from './books/risk-options.ts';
import { printSwaptionBook } from './books/swaption-book.ts';
import { addWarnings, printTotals, type WarningIndex } from './books/totals-output.ts';
import { addEngineOptions } from './engines.ts';
import { type FitFlags, isSwaptionFit, openSavedFit } from './fit-input.ts';
import { printDiagnostic } from './output.ts';
import { hasField } from './row-output.ts';

export interface BookFlags extends FitFlags, BookInputFlags, RiskFlags {
  readonly fit?: string;
}

/** Rows times scenarios in one call of `valuePositions`. */
const MAX_BATCH_CELL_COUNT = 2 ** 18;
/** A batch of this size is collected in the young generation. */
export const MAX_BATCH_SIZE = 4096;

/** Adds the options that need `--fit`, and returns their attribute names. */
export function addBookOptions(command: Command): string[] {
  const firstIndex = command.options.length;
  command
    .optionsGroup('A book under a saved fit:')
    .option('--fit <file>', 'what `surr calibrate` wrote with --out or --json; FILE is then a book of positions')
    .option('--at <when>', 'the fit to take from a series, as 2024-01-05 or "2024-01-05 15:45"');
  addRiskOptions(addEngineOptions(addBookInputOptions(command)));
  return command.options.slice(firstIndex).map((option) => option.attributeName());
}

export async function printBook(file: string, fitFile: string, flags: BookFlags): Promise<void> {
  const { canValueVix, countScenarios, describeGreeks, tabulateMarks, valuePositions } = await import(
    '@surr/calibrate'
  );
  const options = await readRiskOptions(flags);
  const batchSize = Math.min(MAX_BATCH_SIZE, Math.ceil(MAX_BATCH_CELL_COUNT / countScenarios(options)));
  const fit = await openSavedFit(fitFile, flags);
  if (isSwaptionFit(fit)) return printSwaptionBook(file, fit, flags);
  const warnings: WarningIndex = new Map();
  let sums: BookSummary | undefined;
  const usage = await printBookRows(file, fit, canValueVix(fit), flags, batchSize, async (batch) => {
    const { scenarios, ...result } = await valuePositions(fit, batch.contracts, options);
    const bookValue = { ...result, scenarios: selectDistinctScenarios(scenarios) };
    sums ??= createSummary(bookValue);
    addToSummary(sums, bookValue);
    addWarnings(warnings, bookValue);
    return tabulateMarks(fit, batch, bookValue);
  });

  const summary = sums as BookSummary;
  printDiagnostic(`note: ${describeRows(summary)}`);
  if (!hasField(usage, 'multiplier') && flags.multiplier === undefined) {
    const rule = "the exchange's for a row with a listed symbol, and otherwise 1";
    printDiagnostic(`note: there is no multiplier column or --multiplier, so the multiplier is ${rule}`);
  }
  const { model, underlying, valuation, spot, rmseBp } = fit;
  const lines = [
    ...formatSummary(fit, summary, describeGreeks(summary.convention)),
    ...(hasVegaTable(flags) ? formatVegaTable(summary) : []),
  ];
  await printTotals(lines, { model, underlying, valuation, spot, rmseBp, ...summary }, warnings, flags);
}
