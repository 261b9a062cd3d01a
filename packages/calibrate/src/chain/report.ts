import { listWarnings, type WarningList } from '@surr/kernel';
import type { DatedDividend, Expiry, Snapshot } from '@surr/market';
import type { Interval, Model } from '@surr/pricing';
import { isInsideSpread } from '../calibrate.ts';
import { describeFit, getOutcome, type Minimum } from '../fit/fit.ts';
import type { Identifiability } from '../fit/identifiability.ts';
import type { StopReason } from '../methods/method.ts';
import type { ListedExpiry } from '../valuation/calendar.ts';
import { collectAccuracyWarnings, collectConvergenceWarnings, collectQuoteWarnings } from './fit-warnings.ts';
import type { ReportedFit } from './refine-fit.ts';
import type { Stage } from './refine-options.ts';
import type { ErrorBudget, FittedExpiry, VixReport } from './residuals.ts';
import type { SelectedQuotes, Weighting } from './select-quotes.ts';
import { selectSnapshotSpot } from './spot.ts';
import type { SurrogateTable } from './surface/surrogate-table.ts';
import { computeWeightedRms } from './weighted-rms.ts';

/** The result of a calibration to a chain, as plain data. Its warnings are the snapshot's, and then its own. */
export interface ChainReport<Params> extends Pick<Snapshot, 'underlying' | 'valuation' | 'exercise'>, WarningList {
  /** The spot of every valuation: the snapshot's if the forwards agree with it, and otherwise the one that they imply. */
  readonly spot: number;
  /** The snapshot's spot. Absent if it has none. */
  readonly quotedSpot?: number;
  /** The cash dividends with a future ex-date, in date order. */
  readonly dividends: readonly DatedDividend[];
  /** The model's name. */
  readonly model: string;
  /** The device that ran the reference engine. */
  readonly device: ReportedFit<Params>['device'];
  /** The fitted parameters. */
  readonly params: Params;
  /** Combinations of the parameters, such as Bergomi's ν = ω / √(2κ). */
  readonly derived: Readonly<Record<string, number>>;
  /** The number of fitted quotes. */
  readonly quotes: number;
  /** The unweighted residual as repriced by the reference engine. */
  readonly rmseBp: number;
  /** The unweighted residual of the surrogate, in basis points of vol. Absent if the final fit used no surrogate. */
  readonly surrogateRmseBp?: number;
  /** The residual, divided among its sources. */
  readonly budget: ErrorBudget;
  /** The residuals and the smile of each fitted expiry. */
  readonly expiries: readonly FittedExpiry[];
  /** Every expiry of the chain, fitted or not, for its forward and discount. */
  readonly curve: readonly ListedExpiry[];
  /** The range of fitted strikes, as ln(K / F) / (ATM vol x √T). */
  readonly deviations: Interval;
  /** How the quotes were weighted. */
  readonly weighting: Weighting;
  /** The RMS error in vol that the repricing was allowed. */
  readonly tolerance: number;
  /** As for `calibrate`, but a minimum with a parameter on a bound is `onBound`, and not `converged`. */
  readonly stopReason: StopReason | 'onBound';
  /** The stop reason and every accuracy warning, as text. */
  readonly message: string;
  /** Refits after a repricing. */
  readonly corrections: number;
  /** How well the quotes determine each parameter. */
  readonly identifiability: Identifiability;
  /** The distinct minima at which starts converged, the best first. */
  readonly minima: readonly Minimum<Params>[];
  /** The elapsed time of each stage, in milliseconds. */
  readonly milliseconds: Readonly<Record<Stage, number>>;
  /** The surrogate's smiles at the fitted parameters. Absent unless a surrogate is accurate enough to value with. */
  readonly surrogate?: SurrogateTable<Params>;
  /** Present in a joint fit. */
  readonly vix?: VixReport;
}

const BP = 1e4;

export function createReport<Params>(
  snapshot: Snapshot,
  model: Model<Params>,
  selected: SelectedQuotes,
  refined: ReportedFit<Params>,
): ChainReport<Params> {
  const { fit, repriced, surrogateVols } = refined;
  const { vol } = selected.columns;
  const modelVol = repriced.values;
  const { quotes, rmseBp, expiries, ...spread } = describeResiduals(selected, modelVol);
  const engineNoiseBp = repriced.stdErrors ? getRmsBp(repriced.stdErrors) : 0;
  const accuracyWarnings = collectAccuracyWarnings(refined);
  const outcome = describeOutcome(refined);
  return {
    model: model.name,
    device: refined.device,
    ...describeMarket(snapshot),
    params: fit.params,
    derived: model.derived?.(fit.params) ?? {},
    quotes,
    rmseBp,
    ...(surrogateVols && { surrogateRmseBp: getRmsBp(subtractColumns(surrogateVols, vol)) }),
    budget: {
      engineNoiseBp,
      ...(surrogateVols && { surrogateDisagreementBp: getRmsBp(subtractColumns(surrogateVols, modelVol)) }),
      modelMisfitBp: Math.sqrt(Math.max(rmseBp ** 2 - engineNoiseBp ** 2, 0)),
      ...spread,
    },
    expiries,
    deviations: selected.deviations,
    weighting: selected.weighting,
    tolerance: refined.tolerance,
    stopReason: outcome.stopReason,
    message: [outcome.message, ...listRemarks(refined), ...accuracyWarnings.map(({ message }) => message)].join(' '),
    ...listWarnings([...collectQuoteWarnings(snapshot), ...collectConvergenceWarnings(outcome), ...accuracyWarnings]),
    corrections: refined.corrections,
    identifiability: fit.identifiability,
    minima: refined.search.minima,
    milliseconds: refined.milliseconds,
  };
}

function describeOutcome({
  fit,
  isCancelled,
}: ReportedFit<unknown>): Pick<ChainReport<unknown>, 'stopReason' | 'message'> {
  if (isCancelled) return { stopReason: 'cancelled', message: describeFit('cancelled', fit.identifiability) };
  return { stopReason: getOutcome(fit), message: fit.message };
}

function listRemarks({ fallbackReason, retreat, isToleranceScaled, tolerance }: ReportedFit<unknown>): string[] {
  const fallback = retreat
    ? 'the surrogate was extrapolated, and checked by the reference engine'
    : 'the fit was finished on the reference engine';
  return [
    ...(fallbackReason ? [`${fallbackReason} So ${fallback}.`] : []),
    ...(isToleranceScaled
      ? [`The repricing's tolerance is ${(BP * tolerance).toFixed(1)} bp, a hundredth of the residual.`]
      : []),
  ];
}

function subtractColumns(a: Float64Array, b: Float64Array): Float64Array {
  const differences = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) differences[i] = a[i] - b[i];
  return differences;
}

/** Several times faster than `Array.from`. */
function copyRange(column: Float64Array, from: number, to: number): number[] {
  const values = new Array<number>(to - from);
  for (let i = from; i < to; i++) values[i - from] = column[i];
  return values;
}

function getRmsBp(values: Float64Array): number {
  return BP * computeWeightedRms(values);
}

/** The fields that every kind of fit takes from its snapshot. */
export type MarketFields = Pick<
  ChainReport<unknown>,
  'underlying' | 'valuation' | 'spot' | 'quotedSpot' | 'exercise' | 'dividends' | 'curve'
>;
export type ResidualFields = Pick<ChainReport<unknown>, 'quotes' | 'rmseBp' | 'expiries'> &
  Pick<ErrorBudget, 'halfSpreadBp' | 'insideSpread'>;

export function describeMarket(snapshot: Snapshot): MarketFields {
  return {
    underlying: snapshot.underlying,
    valuation: snapshot.valuation,
    spot: selectSnapshotSpot(snapshot),
    ...(snapshot.spot !== undefined && { quotedSpot: snapshot.spot }),
    exercise: snapshot.exercise,
    dividends: snapshot.dividends ?? [],
    curve: snapshot.expiries.map(toListedExpiry),
  };
}

export function describeResiduals(
  selected: Pick<SelectedQuotes, 'slices' | 'columns'>,
  modelVol: Float64Array,
): ResidualFields {
  const { strike, vol, bidVol, askVol } = selected.columns;
  const hasSpread = !bidVol.includes(Number.NaN) && !askVol.includes(Number.NaN);
  const summarizeRows = (from: number, to: number): Omit<FittedExpiry, keyof ListedExpiry | 'smile'> => {
    let [sum, squareSum, worst, spreadSquareSum, insideCount] = [0, 0, 0, 0, 0];
    for (let row = from; row < to; row++) {
      const residual = modelVol[row] - vol[row];
      sum += residual;
      squareSum += residual * residual;
      if (Math.abs(residual) > Math.abs(worst)) worst = residual;
      spreadSquareSum += (askVol[row] - bidVol[row]) ** 2;
      if (isInsideSpread(modelVol[row], bidVol[row], askVol[row])) insideCount++;
    }
    const count = to - from;
    return {
      quotes: count,
      rmseBp: BP * Math.sqrt(squareSum / count),
      meanBp: (BP * sum) / count,
      worstBp: BP * worst,
      ...(hasSpread && {
        halfSpreadBp: (BP * Math.sqrt(spreadSquareSum / count)) / 2,
        insideSpread: insideCount / count,
      }),
    };
  };

  const { meanBp, worstBp, ...overall } = summarizeRows(0, vol.length);
  return {
    ...overall,
    expiries: selected.slices.map(({ expiry, from, to }) => {
      const sliceColumn = (column: Float64Array): number[] => copyRange(column, from, to);
      const sides = hasSpread && { bidVol: sliceColumn(bidVol), askVol: sliceColumn(askVol) };
      return {
        ...toListedExpiry(expiry),
        ...summarizeRows(from, to),
        smile: { strike: sliceColumn(strike), vol: sliceColumn(vol), ...sides, modelVol: sliceColumn(modelVol) },
      };
    }),
  };
}

function toListedExpiry({ date, root, settlement, monthly, years, forward, discount }: Expiry): ListedExpiry {
  return { date, root, settlement, monthly, years, forward, discount };
}
