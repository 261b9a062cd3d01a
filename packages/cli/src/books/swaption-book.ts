// `surr price --fit` under a fit to swaptions.
import type { SwaptionFit } from '@surr/calibrate';
import { resolveFileArgument } from '../arguments.ts';
import { continueAfterStdoutCloses, printDiagnostic } from '../output.ts';
import { formatFlags } from '../parameter-options.ts';
import { hasField, printResultRows } from '../row-output.ts';
import type { BookInputFlags } from './book-input.ts';
import { printTotals } from './totals-output.ts';

const SUPPORTED_OPTIONS = ['fit', 'at', 'json', 'totals', 'columns', 'ignoreColumns', 'sheet', 'dateOrder'];

export async function printSwaptionBook(file: string, fit: SwaptionFit, flags: BookInputFlags): Promise<void> {
  const unsupported = Object.keys(flags).filter((name) => !SUPPORTED_OPTIONS.includes(name));
  if (unsupported.length > 0) throw new Error(`a fit to swaptions does not take ${formatFlags(unsupported)}`);
  const { readSwaptionBook } = await import('@surr/market');
  const { source, name } = resolveFileArgument(file);
  const { ignoreColumns, sheet, dateOrder } = flags;
  const { model, date, dayCount, rmseBp } = fit;
  const options = { name, columns: flags.columns, ignoreColumns, sheet, dateOrder, valuationDate: date };
  const book = await readSwaptionBook(source, options);
  const totals = { price: 0, dv01: 0, vega: 0 };
  continueAfterStdoutCloses();
  await printResultRows(
    [book],
    async ({ contracts }) => {
      const valuation = fit.value(contracts);
      for (const name of ['price', 'dv01', 'vega'] as const) totals[name] = valuation[name].reduce((a, b) => a + b, 0);
      return valuation;
    },
    flags,
  );
  if (!hasField(book, 'strike')) printDiagnostic('note: there is no strike column, so each swaption is at the money');
  if (!hasField(book, 'notional')) printDiagnostic('note: there is no notional column, so each notional is 1');
  const lines = [
    `Under ${model} fitted to swaptions${date ? ` on ${date}` : ''}, the book is worth ${formatTotal(totals.price)}.`,
    `  dv01 ${formatTotal(totals.dv01)}, for a basis point on every par rate`,
    `  vega ${formatTotal(totals.vega)}, for a basis point on sigma`,
    `Strikes are ${dayCount}. The fit has a residual of ${rmseBp.toFixed(2)} bp of vol (RMS).`,
  ];
  await printTotals(lines, { model, date, rmseBp, totals }, new Map(), flags);
}

/** Cents, or six digits for notionals of 1. */
function formatTotal(total: number): string {
  return Math.abs(total) >= 1000 ? total.toFixed(2) : total.toPrecision(6);
}
