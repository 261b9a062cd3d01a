// The fit viewer's data: every quote of every snapshot, packed small enough for one file.

import type { FittedExpiry } from '@surr/calibrate';
import { formatPercent } from '@surr/kernel';
import { createRowIndices, selectRows, subtractColumns } from '../charts/columns.ts';
import { formatDownsamplingNote, sampleRows } from '../charts/downsampling.ts';
import { type FitViewer, type Frame, type Smile, VOL_STEP } from '../fit-viewer.ts';
import { formatNumber, joinSentences } from '../text.ts';
import {
  type FitEntry,
  type FitSummary,
  formatExpiry,
  formatTime,
  getParameterSymbol,
  getScalarParameters,
  isSurface,
} from './entries.ts';
import { MAX_CURVE_POINT_COUNT, sampleSurfaceCurves } from './surface-curves.ts';

/** A quote, or a point of a surface's curves, takes about 30 bytes, so these fill 12 MB. A smile's other fields take as much as 7 quotes. */
const MAX_QUOTE_COUNT = 400_000;
const SMILE_OVERHEAD = 7;
const MIN_QUOTES_PER_SMILE = 12;

/** `budgetFraction` is this viewer's part of `MAX_QUOTE_COUNT`. Smiles are downsampled first, then snapshots. */
export function createFitViewer(entries: readonly FitEntry[], budgetFraction: number): FitViewer {
  const quoteBudget = budgetFraction * MAX_QUOTE_COUNT;
  const minSize = estimateSize(entries, MIN_QUOTES_PER_SMILE);
  const stride = Math.max(1, Math.ceil(minSize / quoteBudget));
  const sampledEntries = entries.filter((_, i) => (entries.length - 1 - i) % stride === 0);
  let maxQuotesPerSmile = sampledEntries.reduce(
    (maxCount, { fit }) => Math.max(maxCount, ...(fit?.expiries ?? []).map(({ quotes }) => quotes)),
    MAX_CURVE_POINT_COUNT,
  );
  while (maxQuotesPerSmile > MIN_QUOTES_PER_SMILE && estimateSize(sampledEntries, maxQuotesPerSmile) > quoteBudget)
    maxQuotesPerSmile = Math.floor(0.97 * maxQuotesPerSmile);

  const frames = sampledEntries.map((entry, i) =>
    createFrame(entry, ((entries.length - 1) % stride) + i * stride, maxQuotesPerSmile),
  );
  const smiles = frames.flatMap((frame) => frame.smiles);
  const { underlying } = entries[0].snapshot;
  const caption = joinSentences(
    "Dots are the market's mid vols, with bars from bid to ask where there are any.",
    smiles.some(({ curves }) => curves)
      ? 'The line is the surface, and rings mark the quotes that it leaves outside their spread.'
      : 'The line is the model, as repriced by its reference engine.',
    formatDownsamplingNote(sampledEntries.length, entries.length, 'snapshots', 'evenly spaced ones'),
    formatDownsamplingNote(
      sumValues(smiles.map(({ vol }) => vol.length)),
      sumValues(smiles.map(({ quotes }) => quotes)),
      'quotes',
      "each smile's ends and its worst fitted; every RMSE is over all quotes",
    ),
  );
  return { kind: 'fitViewer', title: `${underlying}: market and model`, caption, underlying, frames };
}

function sumValues(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/**
 * The size in quotes, with each smile capped at `maxQuotesPerSmile`. A frame's own fields count as one more smile's.
 */
function estimateSize(entries: readonly FitEntry[], maxQuotesPerSmile: number): number {
  const estimateFitSize = (fit: FitSummary): number => {
    const curveSize = isSurface(fit) ? Math.min(MAX_CURVE_POINT_COUNT, maxQuotesPerSmile) : 0;
    return sumValues(
      fit.expiries.map(({ quotes }) => SMILE_OVERHEAD + curveSize + Math.min(quotes, maxQuotesPerSmile)),
    );
  };
  return sumValues(entries.map(({ fit }) => SMILE_OVERHEAD + (fit ? estimateFitSize(fit) : 0)));
}

function createFrame(entry: FitEntry, snapshotIndex: number, maxQuotesPerSmile: number): Frame {
  const { snapshot, fit, stale, rolled, error } = entry;
  const { basis, stamp } = snapshot.valuation;
  return {
    snapshotIndex,
    time: formatTime(entry),
    spot: snapshot.spot ?? Number.NaN,
    summary: joinSentences(
      fit ? describeFit(fit) : `No fit. ${error?.message ?? ''}`,
      basis === 'lastClose' && `Stamped ${stamp?.slice(0, 16).replace('T', ' ')}, and valued at the close before.`,
      stale && 'Stale: the market was closed that day.',
      rolled && 'The expiries have rolled.',
      ...(snapshot.warnings ?? []),
      ...(snapshot.remarks ?? []).map((remark) => `The file says: ${remark}`),
    ),
    smiles:
      fit?.expiries.map((expiry) => ({
        label: formatExpiry(fit, expiry),
        ...encodeSmile(expiry, maxQuotesPerSmile),
        ...(isSurface(fit) && {
          curves: sampleSurfaceCurves(fit, expiry, Math.min(MAX_CURVE_POINT_COUNT, maxQuotesPerSmile)),
        }),
      })) ?? [],
  };
}

function describeFit(fit: FitSummary): string {
  const residual = `RMSE ${fit.rmseBp.toFixed(1)} bp over ${fit.quotes} quotes.`;
  if (isSurface(fit)) {
    const inside = fit.insideSpread !== undefined && formatPercent(fit.insideSpread);
    return joinSentences(`${fit.model}: ${residual}`, inside && `${inside} are inside their spread.`);
  }
  const scalars = Object.entries(getScalarParameters(fit)).map(
    ([name, value]) => `${getParameterSymbol(name)} ${formatNumber(value)}`,
  );
  return `${fit.model}: ${scalars.join(', ')}. ${residual} ${fit.message}`;
}

function encodeSmile(
  { date, root, years, forward, rmseBp, quotes, smile }: FittedExpiry,
  maxQuotesPerSmile: number,
): Omit<Smile, 'label'> {
  const { strike, vol, bidVol, askVol, modelVol } = smile;
  const rows =
    vol.length > maxQuotesPerSmile
      ? sampleRows(subtractColumns(modelVol, vol), maxQuotesPerSmile, 1)
      : createRowIndices(vol.length);
  const quantizeVols = (values: readonly number[]): number[] => rows.map((row) => Math.round(values[row] / VOL_STEP));
  const mid = quantizeVols(vol);
  const quantizeOffsets = (values: readonly number[]): number[] =>
    quantizeVols(values).map((value, i) => value - mid[i]);
  const roundValue = (value: number): number => Number(value.toPrecision(8));
  return {
    date,
    root,
    quotes,
    years: roundValue(years),
    forward: roundValue(forward),
    rmseBp: roundValue(rmseBp),
    strike: selectRows(strike, rows).map(roundValue),
    vol: mid,
    model: quantizeOffsets(modelVol),
    ...(bidVol && askVol && { bid: quantizeOffsets(bidVol), ask: quantizeOffsets(askVol) }),
  };
}
