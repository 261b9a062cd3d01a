// A book's marks and risk under the selected fit.
import { drawFigures, formatNumber } from '@surr/report';
import type { FitSummary } from '../fit/tasks.ts';
import { DATE_ORDER_FIELD, SHEET_FIELD } from '../quotes/fields.ts';
import { Activity } from '../ui/activity.ts';
import { acceptFiles, createElement, downloadFile, getElement, showTiles, type Tile } from '../ui/dom.ts';
import { createFileForm, describeColumnField } from '../ui/file-form.ts';
import { type Field, parseFields, parseNumber, splitList } from '../ui/form.ts';
import { formatAmount, formatCount, formatElapsedTime } from '../ui/format.ts';
import { createWarnings } from '../ui/notices.ts';
import type { Panel } from '../ui/tabs.ts';
import { runTask } from '../worker/client.ts';
import type { Problem } from '../worker/worker.ts';
import { createSampleBook } from './sample-book.ts';
import type { BookReport, BookSettings } from './tasks.ts';

const COLUMN_KEYS = 'symbol type strike expiry days years quantity side multiplier underlying exercise'.split(' ');

function listBookFields(report?: BookReport): Field[] {
  const findColumnName = (key: string): string | undefined =>
    report?.usedColumns.find(({ field }) => field === key)?.name;
  return [
    {
      name: 'convention',
      label: 'Convention',
      choices: ['stickyStrike', 'stickyMoneyness', 'model'],
      hint: 'What is fixed when the spot moves',
    },
    { name: 'multiplier', label: 'Multiplier', hint: 'For a file with no such column', parse: parseNumber },
    { name: 'underlying', label: 'Underlying', hint: 'Rows of any other ticker are skipped' },
    { name: 'ignoreColumns', label: 'Ignored columns', hint: 'Names, separated by commas', parse: splitList },
    DATE_ORDER_FIELD,
    SHEET_FIELD,
    ...COLUMN_KEYS.map((key) => describeColumnField(key, findColumnName(key))),
  ];
}

/** The book is kept for other days and models, until `closeBook`. */
export function mountBookPanel(): { showFit: Panel<FitSummary>; closeBook(): void } {
  const activity = new Activity(getElement('book-status'));
  let fit: FitSummary | undefined;
  let book: { file: File; texts: Record<string, string> } | undefined;

  function openBook(newBook: typeof book): void {
    book = newBook;
    getElement('book-options').replaceChildren();
    valueBook();
  }

  async function valueBook(): Promise<void> {
    activity.clear();
    showReport(undefined);
    if (!fit || !book) return;
    const [{ id }, { file, texts }, fields] = [fit, book, listBookFields()];
    const job: Parameters<Activity['run']>[1] = async (context) => {
      const startTime = performance.now();
      const settings = parseFields<BookSettings>(fields, texts);
      const report = await runTask('book', 'valueBook', { id, file, settings }, context);
      const outcome = `Valued ${formatCount(report.rowCount, 'position')} in ${formatElapsedTime(startTime)}.`;
      showOptions(file, texts, report);
      await showReport(report);
      return [outcome, ...report.notes].join(' ');
    };
    const problem = await activity.run(`Reading ${file.name}…`, job, fields);
    if (problem) showOptions(file, texts, undefined, problem);
  }

  function showOptions(file: File, texts: Record<string, string>, report?: BookReport, problem?: Problem): void {
    const actions = { Apply: (newTexts: Record<string, string>) => openBook({ file, texts: newTexts }) };
    const form = createFileForm({
      file,
      fields: listBookFields(report),
      texts,
      problem,
      primaryFieldCount: 3,
      actions,
    });
    const summary = createElement('summary', {}, createElement('b', {}, file.name), ': convention and options');
    getElement('book-options').replaceChildren(createElement('details', { open: !!problem }, summary, form));
  }

  const openFile = ([file]: readonly File[]): void => openBook({ file, texts: {} });
  acceptFiles(
    { target: getElement('book'), button: getElement('choose-book'), input: getElement('book-input') },
    (files) => {
      if (files.length === 1) return openFile(files);
      openBook(undefined);
      activity.run('', () => Promise.reject(new Error(`A book is one file, but ${files.length} were dropped.`)));
    },
  );
  getElement('sample-book').onclick = () => openFile([createSampleBook(fit as FitSummary)]);
  getElement('download-marks').onclick = async () =>
    downloadFile(await runTask('book', 'saveMarks', `${book?.file.name.split('.')[0]}-marks.csv`));
  return {
    closeBook: () => openBook(undefined),
    showFit(newFit) {
      fit = newFit;
      valueBook();
    },
  };
}

function showReport(report: BookReport | undefined): Promise<void> {
  getElement('download-marks').hidden = !report;
  showTiles(getElement('book-totals'), report ? listTiles(report) : []);
  getElement('book-warnings').replaceChildren(...createWarnings(report?.warningDetails ?? []));
  return drawFigures(getElement('book-figures'), report?.figures ?? []);
}

function listTiles({ totals, convention }: BookReport): Tile[] {
  const tiles: Tile[] = [
    ['Value', formatAmount(totals.value)],
    ['Delta', formatNumber(totals.delta, 5), `units, ${convention}`],
    ['Gamma', formatNumber(totals.gamma, 5), 'units per point'],
    ['Vega', formatAmount(totals.vega / 100), 'per vol point'],
    ['Theta', formatAmount(totals.theta / 365), 'per day'],
    ['Rho', formatAmount(totals.rho / 1e4), 'per bp'],
  ];
  if (totals.vixDelta) tiles.push(['VIX delta', formatNumber(totals.vixDelta, 5), 'per VIX point']);
  if (totals.vixVega) tiles.push(['VIX vega', formatAmount(totals.vixVega / 100), 'per vol point']);
  return tiles;
}
