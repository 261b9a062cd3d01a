// Runs `surr calibrate` over its files, and writes the results.

import { basename } from 'node:path';
import type { HistoryRow, SeriesOutcome } from '@surr/calibrate';
import type { Snapshot } from '@surr/market';
import type { FitEntry } from '@surr/report';
import { describeSnapshot, readChainFile, reportSnapshotWarnings } from './chain-input.ts';
import type { AnyFit } from './fit-input.ts';
import { describeFit } from './fit-output.ts';
import { FitProgress } from './fit-progress.ts';
import { formatMessage } from './flag-names.ts';
import { formatHistoryTable } from './history-table.ts';
import { isLeverageFit } from './leverage-calibration.ts';
import { printJson, printLines, reportFailure } from './output.ts';
import { saveReport } from './report-output.ts';
import { type CalibrateFlags, createSeriesFitter } from './series-fitters.ts';
import { runWithCleanup } from './signals.ts';
import { describeSurface, reportSurfaceWarnings } from './surface-calibration.ts';

/** The accumulated results of a series. */
interface SeriesResults {
  readonly rows: HistoryRow[];
  readonly failures: Error[];
  /** Filled only for a report. */
  readonly reportEntries: FitEntry[];
  latest?: SeriesOutcome<AnyFit> & { fit: AnyFit };
  readMs: number;
}

/** Limits the failures listed in a report's header. The viewer shows the error of every failed snapshot. */
const MAX_REPORT_FAILURE_COUNT = 5;

export async function calibrateFiles(files: string[], flags: CalibrateFlags): Promise<void> {
  const progress = new FitProgress();
  const results: SeriesResults = { rows: [], failures: [], reportEntries: [], readMs: 0 };
  const [fitSeries, historyWriter] = await Promise.all([
    createSeriesFitter(flags, progress, (error) => recordFailure(results, error)),
    flags.history?.createWriter(),
  ]);
  const { rows, failures } = results;
  let [queuedRowCount, reportedFailureCount] = [0, 0];
  const reportNewFailures = (): void => {
    for (const failure of failures.slice(reportedFailureCount)) reportFailure(failure);
    reportedFailureCount = failures.length;
  };
  // A run without a fit leaves every output file unchanged.
  const queueNewRows = (): void => {
    if (!results.latest) return;
    // A cancelled fit must not replace a finished one.
    for (const row of rows.slice(queuedRowCount)) if (row.status !== 'cancelled') historyWriter?.add(row);
    queuedRowCount = rows.length;
  };

  async function runSeries(signal?: AbortSignal): Promise<void> {
    for await (const { fit, stale, rolled } of recordOutcomes(
      fitSeries(readSnapshots(files, flags, results), signal),
      flags,
      results,
    )) {
      queueNewRows();
      if (!flags.json || !fit) continue;
      // Before printing, which exits the process if the pipe is closed and there is no file to save.
      reportNewFailures();
      await printJson({ ...fit, stale, rolled });
    }
  }
  await runWithCleanup(
    async (signal) => {
      await runSeries(signal);
      // The process ends with its signal as soon as this returns.
      if (progress.stopSignal.aborted) await writeResults(files, flags, results, reportNewFailures);
    },
    async () => {
      progress.endFit();
      queueNewRows();
      await historyWriter?.flush().catch(reportFailure);
    },
    () => progress.requestStop(),
  );
  if (!progress.stopSignal.aborted) await writeResults(files, flags, results, reportNewFailures);
}

async function writeResults(
  files: string[],
  flags: CalibrateFlags,
  results: SeriesResults,
  reportNewFailures: () => void,
): Promise<void> {
  const { rows, failures, reportEntries, latest, readMs } = results;
  if (rows.length === 0) throw new Error(`no snapshot matches --at ${flags.at}`);
  if (!latest && new Set(rows.map(({ message }) => message)).size === 1) throw failures[0];
  reportNewFailures();
  if (latest) {
    await flags.out?.saveContent(`${JSON.stringify(latest.fit)}\n`);
    const { fit } = latest;
    const forwardSmiles = flags.report && rows.length === 1 && isLeverageFit(fit) ? [await fit.getForwardSmile()] : [];
    await saveReport(flags.report, ({ fitFigures, forwardSmileFigure }) => ({
      title: `${latest.fit.model} fitted to ${basename(files[0])}${files.length > 1 ? ` and ${files.length - 1} more` : ''}`,
      notes: failures
        .slice(0, MAX_REPORT_FAILURE_COUNT)
        .map(({ message }, i) => `Failure ${i + 1} of ${failures.length}: ${message}`),
      // After the viewer and the leverage function.
      figures: fitFigures(reportEntries).toSpliced(2, 0, ...forwardSmiles.map(forwardSmileFigure)),
    }));
  }
  if (flags.json) return;
  if (latest && rows.length === 1) {
    await printLines(
      describeSnapshot({ ...latest.snapshot, spot: latest.fit.spot }),
      '',
      'surface' in latest.fit ? describeSurface(latest.fit) : describeFit(latest.fit, readMs),
    );
  } else await printLines(formatHistoryTable(rows, latest ? listScalarNames(latest.fit) : []));
}

/** Yields each snapshot's outcome after recording it in `results`. */
async function* recordOutcomes(
  outcomes: AsyncIterable<SeriesOutcome<AnyFit>>,
  flags: CalibrateFlags,
  results: SeriesResults,
): AsyncGenerator<SeriesOutcome<AnyFit>> {
  const { historyRow } = await import('@surr/calibrate');
  for await (const entry of outcomes) {
    reportSnapshotWarnings(entry.snapshot);
    if (entry.fit && 'surface' in entry.fit) reportSurfaceWarnings(entry.fit);
    const { underlying, valuation, remarks } = entry.snapshot;
    const warnings = entry.snapshot.warningDetails.map(formatMessage);
    const spot = entry.fit?.spot ?? entry.snapshot.spot;
    results.rows.push(historyRow(entry));
    if (entry.fit && results.latest && flags.out) {
      throw new Error('--out saves one fit, and there are several; select one with --at, or save the lines of --json');
    }
    if (flags.report)
      results.reportEntries.push({ ...entry, snapshot: { underlying, valuation, spot, remarks, warnings } });
    if (entry.fit) results.latest = entry;
    else
      results.failures.push(
        new Error(`${underlying} at ${valuation.instant}: ${formatMessage(entry.error)}`, { cause: entry.error }),
      );
    yield entry;
  }
}

/** A `FileError` is recorded in `results`, and reading continues. Any other error ends the series. */
async function* readSnapshots(
  files: readonly string[],
  flags: CalibrateFlags,
  results: SeriesResults,
): AsyncGenerator<Snapshot> {
  const { FileError } = await import('@surr/market');
  // Most of the time to read a file of many dates goes to building its snapshots.
  const date = flags.at?.match(/^\d{4}-\d\d-\d\d/)?.[0];
  for (const file of files) {
    let startedAt = performance.now();
    try {
      for await (const snapshot of readChainFile(file, flags, (error) => recordFailure(results, error), date)) {
        results.readMs += performance.now() - startedAt;
        yield snapshot;
        startedAt = performance.now();
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      recordFailure(results, error);
    }
  }
}

function recordFailure({ failures, rows }: SeriesResults, error: Error): void {
  failures.push(error);
  rows.push({ status: 'failed', message: formatMessage(error) });
}

function listScalarNames(fit: AnyFit): string[] {
  const scalars = 'surface' in fit ? { insideSpread: fit.insideSpread } : (fit.params as object);
  const names = Object.entries({ ...scalars, ...fit.derived }).flatMap(([name, value]) =>
    typeof value === 'number' ? [name] : [],
  );
  return 'vix' in fit ? ['vixRmseBp', 'vixInsideSpread', 'futuresRmse', ...names] : names;
}
