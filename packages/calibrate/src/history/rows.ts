import { computeChecksum } from '@surr/data/files';
import {
  checkFields,
  checkValue,
  createInputError,
  type FieldSchemas,
  isInputError,
  requireBoolean,
  requireChoice,
  requireMatch,
  requireString,
} from '@surr/kernel';
import type { Snapshot } from '@surr/market';
import type { ChainFit } from '../chain/chain-fit.ts';
import type { LeverageFields } from '../chain/leverage/leverage-fit.ts';
import type { SurfaceFit } from '../chain/local-vol/surface-fit.ts';
import type { SeriesOutcome } from '../series/calibrate-series.ts';

/**
 * A snapshot's outcome as flat data. Every row has `status` and `message`. All but those of unreadable input have `time`,
 * `underlying` and `stale`. Unless its `status` is `failed`, a row also has the `model`, its parameters and its errors.
 */
export type HistoryRow = Record<string, string | number | boolean | undefined>;

const STOP_REASONS: Record<ChainFit['stopReason'], true> = {
  converged: true,
  onBound: true,
  workLimit: true,
  cancelled: true,
  maxIterations: true,
  stalled: true,
  domainEdge: true,
  undetermined: true,
  infeasible: true,
};

/** An entry as one flat row of a history, with an entry of a curve or an array as `forwardVariance0` and so on. */
export function historyRow<Params>(entry: SeriesOutcome<ChainFit<Params> | SurfaceFit>): HistoryRow {
  const { snapshot, stale, fit, rolled, error } = entry;
  const { valuation, underlying } = snapshot;
  const isAnonymous = valuation.basis === 'nominal' || underlying === 'unnamed';
  const common = { time: valuation.instant, underlying, spot: fit?.spot ?? snapshot.spot, stale };
  const identity = isAnonymous && { quotesId: hashQuotes(snapshot) };
  if (!fit) return { ...common, status: 'failed', ...identity, message: error.message };
  const { status, ...fields } = 'surface' in fit ? summarizeSurface(fit) : summarizeModelFit(fit);
  const { model, quotes, rmseBp } = fit;
  const expiries = fit.expiries.map(({ date }) => date).join(' ');
  return { ...common, status, ...identity, model, rolled, expiries, quotes, rmseBp, ...fields };
}

function summarizeModelFit<Params>(fit: ChainFit<Params>): HistoryRow {
  const parameters = Object.entries(fit.params as object).flatMap(([name, value]) =>
    typeof value === 'number'
      ? [[name, value]]
      : Array.from(Array.isArray(value) ? value : value.values, (entry, i) => [`${name}${i}`, entry]),
  );
  const { stopReason: status, surrogateRmseBp, derived, budget, message, vix } = fit;
  const vixFields = vix && { vixRmseBp: vix.rmseBp, vixInsideSpread: vix.insideSpread, futuresRmse: vix.futuresRmse };
  return { status, surrogateRmseBp, ...Object.fromEntries(parameters), ...derived, ...budget, ...vixFields, message };
}

function summarizeSurface(fit: SurfaceFit & Pick<LeverageFields, 'stopReason'>): HistoryRow {
  const { stopReason: status = 'converged', derived, halfSpreadBp, insideSpread, outsideQuotes } = fit;
  const message =
    insideSpread === undefined
      ? 'The quotes have no spreads.'
      : `Quotes outside their spread: ${outsideQuotes.length}.`;
  return {
    status,
    ...derived,
    halfSpreadBp,
    insideSpread,
    message,
  };
}

/** Identifies a snapshot that has no date or no ticker. Single precision hides the last digits, which vary by CPU. */
function hashQuotes({ expiries }: Snapshot): string {
  const columns = expiries.flatMap(({ years, quotes }) => [[years], quotes.strike, quotes.vol]);
  return computeChecksum(...columns.map((column) => Float32Array.from(column))).slice(0, 16);
}

export function hasFit(row: HistoryRow): boolean {
  return row.status !== 'failed';
}

type RequiredFields = Pick<HistoryRow, 'status' | 'message' | 'time' | 'underlying' | 'stale' | 'model'>;

function isInstant(value: unknown): boolean {
  return typeof value === 'string' && /^\d{4}-\d\d-\d\dT/.test(value) && !Number.isNaN(Date.parse(value));
}

function describeOutcomeFields(): FieldSchemas<Pick<RequiredFields, 'status' | 'message'>> {
  return { status: requireChoice([...Object.keys(STOP_REASONS), 'failed']), message: requireString() };
}

function describeSnapshotFields(): FieldSchemas<Pick<RequiredFields, 'time' | 'underlying' | 'stale'>> {
  return { time: requireMatch('an ISO 8601 time', isInstant), underlying: requireString(), stale: requireBoolean() };
}

/** Any other field is data, such as a model's parameter or a user's note. An error has the row's `index`. */
export function checkHistoryRow(row: HistoryRow, index?: number): void {
  const { status, message, time, underlying, stale, model } = row ?? {};
  try {
    checkFields('row', { status, message }, describeOutcomeFields);
    if (hasFit(row) || time !== undefined) checkFields('row', { time, underlying, stale }, describeSnapshotFields);
    if (hasFit(row)) checkValue('model', model, requireString());
  } catch (error) {
    if (!isInputError(error)) throw error;
    throw createInputError(error instanceof RangeError ? RangeError : TypeError, error.field, error.reason, index);
  }
}

export function checkHistoryRows(name: string, rows: readonly HistoryRow[]): void {
  checkValue(name, rows, requireMatch('an array', Array.isArray)).forEach(checkHistoryRow);
}
