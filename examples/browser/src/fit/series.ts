// Fits every snapshot, the selected one first, and says which fit is selected.
import { formatValuation } from '../quotes/fields.ts';
import type { SnapshotSummary } from '../quotes/tasks.ts';
import { Activity } from '../ui/activity.ts';
import { downloadFile, getElement } from '../ui/dom.ts';
import { formatCount, formatElapsedTime } from '../ui/format.ts';
import { runTask } from '../worker/client.ts';
import type { Problem, Progress, TaskContext } from '../worker/worker.ts';
import type { FitSummary, ModelChoice } from './tasks.ts';

/** It has neither `fit` nor `problem` until its turn has come. */
export interface Entry {
  readonly snapshot: SnapshotSummary;
  fit?: FitSummary;
  problem?: Problem;
}

export interface Series {
  setSnapshots(snapshots: readonly SnapshotSummary[]): void;
  setModel(choice: ModelChoice): void;
  /** In order of time. */
  listFits(): FitSummary[];
}

interface Listeners {
  /** The selection has changed, or has been fitted. */
  onSelect(entry: Entry | undefined): void;
  /** Fitting has started or ended, or there are now enough fits for a history. */
  onFitsChange(): void;
}

export function mountSeries({ onSelect, onFitsChange }: Listeners): Series {
  const activity = new Activity(getElement('fit-status'));
  const [select, slider] = [getElement<HTMLSelectElement>('snapshot'), getElement<HTMLInputElement>('snapshot-slider')];
  let entries: Entry[] = [];
  let choice: ModelChoice;
  let currentSignal: AbortSignal | undefined;
  const isPending = (entry?: Entry): boolean => entry !== undefined && !entry.fit && !entry.problem;
  const getSelectedEntry = (): Entry | undefined => entries[select.selectedIndex];
  const listFits = (): FitSummary[] => entries.flatMap(({ fit }) => fit ?? []);

  function selectEntry(index: number): void {
    select.selectedIndex = index;
    Object.assign(slider, { value: index, ariaValueText: select.value });
    updateButtons();
    onSelect(getSelectedEntry());
  }

  function updateButtons(): void {
    getElement('resume').hidden = !currentSignal?.aborted || !entries.some(isPending);
    getElement<HTMLButtonElement>('download-fit').disabled = !getSelectedEntry()?.fit;
    getElement('download-series').hidden = listFits().length < 2;
  }

  function restartFitting(snapshots: readonly SnapshotSummary[], selectedIndex: number): void {
    entries = snapshots.map((snapshot) => ({ snapshot }));
    select.replaceChildren(...labelSnapshots(snapshots).map((label) => new Option(label)));
    Object.assign(slider, { max: entries.length - 1, hidden: entries.length < 2 });
    getElement('snapshot-bar').hidden = entries.length === 0;
    selectEntry(selectedIndex);
    onFitsChange();
    if (entries.length > 0) fitPendingEntries();
    else activity.clear();
  }

  async function fitPendingEntries(): Promise<void> {
    await activity.run('Fitting…', async (context) => {
      const startTime = performance.now();
      currentSignal = context.signal;
      while (entries.some(isPending)) {
        updateButtons();
        await fitEntry([getSelectedEntry(), ...entries.toReversed()].find(isPending) as Entry, context);
      }
      const fitCount = listFits().length;
      const total = `${fitCount < entries.length ? `${fitCount} of ` : ''}${formatCount(entries.length, 'snapshot')}`;
      return fitCount > 0 ? `Fitted ${total} in ${formatElapsedTime(startTime)}.` : '';
    });
    updateButtons();
    onFitsChange();
  }

  async function fitEntry(entry: Entry, { signal, reportProgress }: TaskContext): Promise<void> {
    const doneCount = entries.length - entries.filter(isPending).length;
    const title = `Fitting ${choice.model}${entries.length > 1 ? `, ${doneCount + 1} of ${entries.length}` : ''}`;
    const fraction = entries.length > 1 ? doneCount / entries.length : undefined;
    const context = {
      signal,
      reportProgress: ({ text }: Progress) => reportProgress({ text: `${title}: ${text}`, fraction }),
    };
    reportProgress({ text: title, fraction });
    try {
      entry.fit = await runTask('fit', 'fitSnapshot', { id: entry.snapshot.id, choice }, context);
    } catch (problem) {
      signal.throwIfAborted();
      entry.problem = problem as Problem;
      select.options[entries.indexOf(entry)].text += ' (no fit)';
    }
    if (entry === getSelectedEntry()) onSelect(entry);
    if (entry.fit && listFits().length === 2) onFitsChange();
  }

  async function downloadFits(fits: readonly FitSummary[], suffix: string): Promise<void> {
    const name = `${fits[0].underlying}-${fits[0].model}-${suffix}`.replace(/[^\w.]+/g, '-');
    downloadFile(await runTask('fit', 'saveFits', { ids: fits.map(({ id }) => id), name }));
  }

  select.onchange = () => selectEntry(select.selectedIndex);
  slider.oninput = () => selectEntry(slider.valueAsNumber);
  getElement('resume').onclick = fitPendingEntries;
  getElement('download-series').onclick = () => downloadFits(listFits(), 'series.jsonl');
  getElement('download-fit').onclick = () => {
    const fit = getSelectedEntry()?.fit as FitSummary;
    downloadFits([fit], `${formatValuation(fit)}.json`);
  };
  return {
    listFits,
    setSnapshots(snapshots) {
      const getInstant = ({ valuation }: SnapshotSummary): number => Date.parse(valuation.instant);
      const sorted = snapshots.toSorted((a, b) => getInstant(a) - getInstant(b));
      restartFitting(sorted, sorted.length - 1);
    },
    setModel(newChoice) {
      choice = newChoice;
      const snapshots = entries.map(({ snapshot }) => snapshot);
      restartFitting(snapshots, select.selectedIndex);
    },
  };
}

/** A file's name is added if there are several files. */
function labelSnapshots(snapshots: readonly SnapshotSummary[]): string[] {
  const hasSeveralFiles = new Set(snapshots.map(({ fileName }) => fileName)).size > 1;
  return snapshots.map((snapshot) =>
    [snapshot.underlying, formatValuation(snapshot), ...(hasSeveralFiles ? [snapshot.fileName] : [])].join(' · '),
  );
}
