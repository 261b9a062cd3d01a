// In the worker: values a book under a fit.
import { type BookValue, type Convention, canValueVix, tabulateMarks, valuePositions } from '@surr/calibrate';
import { adviseOption, composeMessage } from '@surr/kernel';
import {
  type BookFile,
  type BookOptions,
  FileError,
  locateRowError,
  type Results,
  readBook,
  resultHeader,
  resultLines,
  splitResults,
} from '@surr/market';
import type { Figure } from '@surr/report';
import { formatCount } from '../ui/format.ts';
import { getFit } from '../worker/store.ts';
import type { TaskContext } from '../worker/worker.ts';
import { createMarkTable, createRiskFigures, SPOT_SHOCKS, VOL_SHOCKS } from './figures.ts';

export interface BookSettings extends Omit<BookOptions, 'underlying'> {
  readonly underlying?: string;
  readonly convention?: Convention;
}

export interface BookReport extends Pick<BookValue, 'totals' | 'convention' | 'warningDetails'> {
  readonly usedColumns: BookFile['usedColumns'];
  readonly rowCount: number;
  /** What was assumed, and which rows were skipped. */
  readonly notes: readonly string[];
  readonly figures: readonly Figure[];
}

/** The latest valuation. Its text is written only if it is downloaded. */
let latestMarks: { book: BookFile; results: Results };

export async function valueBook(
  { id, file, settings }: { id: number; file: File; settings: BookSettings },
  { signal, reportProgress }: TaskContext,
): Promise<BookReport> {
  const fit = getFit(id);
  const { convention, underlying, ...options } = settings;
  const book = await readBook(file, {
    ...options,
    underlying: underlying && canValueVix(fit) ? [underlying, 'VIX'] : underlying,
    valuationDate: fit.valuation.basis === 'nominal' ? undefined : fit.valuation.instant.slice(0, 10),
    signal,
    onProgress: ({ rows }) => reportProgress({ text: `Reading ${file.name}: ${formatCount(rows, 'row')}` }),
  });
  const rowCount = book.rows.length;
  const text = `Valuing ${formatCount(rowCount, 'position')}`;
  reportProgress({ text });
  const bookValue = await valuePositions(fit, book.contracts, {
    ...{ convention, spotShocks: SPOT_SHOCKS, volShocks: VOL_SHOCKS, signal },
    onProgress: ({ done, total }) => reportProgress({ text, fraction: done / total }),
  }).catch((error) => Promise.reject(explainBookError(book, error)));
  signal.throwIfAborted();
  latestMarks = { book, results: tabulateMarks(fit, book, { ...bookValue, scenarios: [] }) };
  const fitMessages = new Set(fit.warnings);
  return {
    rowCount,
    usedColumns: book.usedColumns,
    totals: bookValue.totals,
    convention: bookValue.convention,
    warningDetails: bookValue.warningDetails.filter(({ message }) => !fitMessages.has(message)),
    notes: listNotes(book, bookValue),
    figures: [...createRiskFigures(bookValue), createMarkTable(book, bookValue)],
  };
}

/** The book's own rows with their marks, as `surr price --fit` prints them. A cell that is a formula is escaped. */
export function saveMarks(name: string): File {
  const { book, results } = latestMarks;
  const parts = splitResults(book, results).map((part) => `${resultLines(...part).join('\n')}\n`);
  return new File([`${resultHeader(book, results)}\n`, ...parts], name, { type: 'text/csv' });
}

/** Names the row, and for a row of another underlying the option that skips it. */
function explainBookError(book: BookFile, error: { code?: string }): unknown {
  const located = locateRowError(book, error);
  if (error.code !== 'otherUnderlying' || !(located instanceof FileError)) return located;
  return composeMessage`${located}; give ${adviseOption('underlying')} to skip such rows`;
}

function listNotes(book: Awaited<ReturnType<typeof readBook>>, { multipliers }: BookValue): string[] {
  const hasColumn = (name: string): boolean => book.usedColumns.some(({ field }) => field === name);
  const skipped = [...Map.groupBy(book.skippedRows, ({ reason }) => reason)];
  return [
    ...skipped.map(([reason, rows]) => `Skipped ${formatCount(rows.length, 'row')} (${reason}).`),
    ...(hasColumn('quantity') ? [] : ['There is no quantity column, so each row counts as one.']),
    ...(hasColumn('multiplier') ? [] : [`Multipliers: ${[...new Set(multipliers)].join(', ')}.`]),
  ];
}
