import type { LeverageFit } from '@surr/calibrate';
import { createInputError } from '@surr/kernel';
import type { Figure } from '../report.ts';
import { createDetailFigures } from './details.ts';
import { type FitEntry, type FitSummary, isSurface } from './entries.ts';
import { createFitViewer } from './frames.ts';
import { createHistoryFigures } from './histories.ts';
import { createLeverageFigures } from './leverage-details.ts';
import { createSurfaceFigures } from './surface-details.ts';
import { createVixFigures } from './vix-figures.ts';

/** Each has its own viewer and about eight charts. */
const MAX_UNDERLYING_COUNT = 20;

/**
 * For each underlying, the fit viewer, and under it the histories of a series or the details of a single fit.
 * It takes the results of `calibrateChain` or `calibrateSurface`, or the entries of `calibrateSeries`, in any order.
 */
export function fitFigures(results: readonly (FitSummary | FitEntry)[]): Figure[] {
  if (!Array.isArray(results))
    throw createInputError(TypeError, 'results', `must be an array of fits, got ${typeof results}`);
  const entries = results.map((result, i): FitEntry => {
    if (result?.snapshot) return result;
    if (result?.expiries?.[0]?.smile) return { ...result, snapshot: result, fit: result };
    throw createInputError(
      TypeError,
      'results',
      `must come from calibrateChain, calibrateSurface or calibrateSeries, got ${typeof result}`,
      i,
    );
  });
  const unloadedIndex = entries.findIndex(({ fit }) => fit && isSurface(fit) && !fit.getLocalVols);
  if (unloadedIndex >= 0) {
    throw createInputError(TypeError, 'results', 'is a saved surface, which loadFit must open first', unloadedIndex);
  }
  const getInstant = ({ snapshot }: FitEntry): number => Date.parse(snapshot.valuation.instant);
  entries.sort((a, b) => getInstant(a) - getInstant(b));
  const groups = [...Map.groupBy(entries, ({ snapshot }) => snapshot.underlying).values()];
  if (groups.length > MAX_UNDERLYING_COUNT) {
    throw new RangeError(`a report can show ${MAX_UNDERLYING_COUNT} underlyings at most, got ${groups.length}`);
  }
  return groups.flatMap((group) => {
    const [{ fit }] = group;
    const viewer = createFitViewer(group, group.length / entries.length);
    const latest = group.findLast((entry) => entry.fit)?.fit;
    const vixFigures = latest && !isSurface(latest) && latest.vix ? createVixFigures(latest.vix) : [];
    if (group.length > 1 || !fit) return [viewer, ...vixFigures, ...createHistoryFigures(group)];
    if (!isSurface(fit)) return [viewer, ...vixFigures, ...createDetailFigures(fit)];
    return [
      viewer,
      ...('leverage' in fit ? createLeverageFigures(fit as LeverageFit) : []),
      ...createSurfaceFigures(fit),
    ];
  });
}
