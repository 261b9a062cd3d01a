// The quote files: how each was read, or why it was not, and a form to correct that.
import type { ReadChainsOptions } from '@surr/market';
import { Activity } from '../ui/activity.ts';
import { acceptFiles, createElement, getElement } from '../ui/dom.ts';
import { createFileForm } from '../ui/file-form.ts';
import { parseFields } from '../ui/form.ts';
import { formatCount } from '../ui/format.ts';
import { createAlert } from '../ui/notices.ts';
import { runTask } from '../worker/client.ts';
import type { Problem, TaskContext } from '../worker/worker.ts';
import { formatValuation, listQuoteFields } from './fields.ts';
import type { SnapshotSummary } from './tasks.ts';

interface QuoteFile {
  readonly file: File;
  readonly element: HTMLElement;
  texts: Record<string, string>;
  options: ReadChainsOptions;
  /** Absent until the file has been read, and empty if that failed. */
  snapshots?: SnapshotSummary[];
}

interface Listeners {
  /** The user chose other files. */
  onNewFiles(): void;
  /** Called with none as soon as a file is to be read, and then with those of every file. */
  onSnapshots(snapshots: readonly SnapshotSummary[]): void;
}

const SAMPLE_CHAIN_URL = new URL('../../../data/synthetic-chain.csv', import.meta.url);
const SAMPLE_SERIES_URL = new URL('../../../data/synthetic-panel.csv.gz', import.meta.url);

export function mountFileList({ onNewFiles, onSnapshots }: Listeners): void {
  const activity = new Activity(getElement('read-status'));
  let quoteFiles: QuoteFile[] = [];
  const listSnapshots = (): SnapshotSummary[] => quoteFiles.flatMap(({ snapshots = [] }) => snapshots);

  function openFiles(files: readonly File[], texts: Record<string, string> = {}): void {
    const options = parseFields<ReadChainsOptions>(listQuoteFields(), texts);
    quoteFiles = files.map((file) => ({ file, element: createElement('li'), texts, options }));
    getElement('files').replaceChildren(...quoteFiles.map(({ element }) => element));
    onNewFiles();
    readPendingFiles();
  }

  function readPendingFiles(): void {
    onSnapshots([]);
    const pendingFiles = quoteFiles.filter(({ snapshots }) => !snapshots);
    for (const quoteFile of pendingFiles) showFile(quoteFile);
    activity.run('Reading…', async (context) => {
      const retainedIds = listSnapshots().map(({ id }) => id);
      await runTask('quotes', 'retainSnapshots', retainedIds, context);
      for (const quoteFile of pendingFiles) await readFile(quoteFile, context);
      onSnapshots(listSnapshots());
      return '';
    });
  }

  async function readFile(quoteFile: QuoteFile, context: TaskContext): Promise<void> {
    const { file, options } = quoteFile;
    try {
      quoteFile.snapshots = await runTask('quotes', 'readQuotes', { file, options }, context);
      showFile(quoteFile);
    } catch (problem) {
      context.signal.throwIfAborted();
      quoteFile.snapshots = [];
      showFile(quoteFile, problem as Problem);
    }
  }

  function showFile(quoteFile: QuoteFile, problem?: Problem): void {
    const { file, element, texts, snapshots } = quoteFile;
    const fields = listQuoteFields(snapshots?.at(-1), problem);
    const createAction = (targets: readonly QuoteFile[]) => (newTexts: Record<string, string>) => {
      const options = parseFields(fields, newTexts);
      for (const target of targets) Object.assign(target, { texts: newTexts, options, snapshots: undefined });
      readPendingFiles();
    };
    const actions = {
      Apply: createAction([quoteFile]),
      ...(quoteFiles.length > 1 && { 'Apply to all files': createAction(quoteFiles) }),
    };
    const summary = createElement(
      'summary',
      {},
      createElement('b', {}, file.name),
      createElement('small', {}, problem ? 'Could not be read' : describeSnapshots(snapshots)),
    );
    const details = createElement('details', {}, summary);
    // The form is created when it is first opened, since its preview reads the file again.
    details.ontoggle = () => {
      details.ontoggle = null;
      details.append(createFileForm({ file, fields, texts, problem, primaryFieldCount: 4, actions }));
    };
    // On a narrow screen the form would push the results out of view.
    const isBesideResults = snapshots && quoteFiles.length === 1 && matchMedia('(width >= 900px)').matches;
    details.open = problem ? !hasOpenForm() : Boolean(isBesideResults);
    element.replaceChildren(...(problem ? [createAlert(problem, fields)] : []), details);
  }

  const openSample = (url: URL, name: string, texts?: Record<string, string>) => () =>
    activity.run('Loading the sample…', async ({ signal }) => {
      openFiles([new File([await (await fetch(url, { signal })).blob()], name)], texts);
      return '';
    });
  getElement('sample-chain').onclick = openSample(SAMPLE_CHAIN_URL, 'synthetic-chain.csv');
  getElement('sample-series').onclick = openSample(SAMPLE_SERIES_URL, 'synthetic-panel.csv', {
    underlying: 'SPX',
    rate: '0%',
  });
  const target = document.documentElement;
  acceptFiles({ target, button: getElement('choose-quotes'), input: getElement('quote-input') }, openFiles);
}

function hasOpenForm(): boolean {
  return getElement('files').querySelector('li > details[open]') !== null;
}

function describeSnapshots(snapshots?: readonly SnapshotSummary[]): string {
  if (!snapshots) return 'Not read yet';
  const underlyings = [...new Set(snapshots.map(({ underlying }) => underlying))];
  const quoteCount = snapshots.reduce((count, snapshot) => count + snapshot.quoteCount, 0);
  return [
    underlyings.length > 1 ? formatCount(underlyings.length, 'underlying') : underlyings[0],
    snapshots.length > 1 ? formatCount(snapshots.length, 'snapshot') : formatValuation(snapshots[0]),
    formatCount(quoteCount, 'quote'),
  ].join(' · ');
}
