import type { StopReason } from '../methods/method.ts';
import type { Identifiability } from './identifiability.ts';

/** A point that a search moved to. Iteration 0 is the start, and a rejected step leaves a gap in the count. */
export interface TraceStep<Params> {
  /** The number of steps tried before this point. */
  readonly iteration: number;
  /** The parameters at this point. */
  readonly params: Params;
  /** The weighted sum of squared residuals, with the prior's penalty. */
  readonly cost: number;
  /** The derivative of the cost in each free parameter, or in its logarithm on a log scale. */
  readonly gradient: Readonly<Record<string, number>>;
}

export interface Minimum<Params> {
  /** The parameters at this point. */
  readonly params: Params;
  /** The weighted RMS residual, in the unit of the quotes. */
  readonly rmse: number;
  /** How many starts ended here. */
  readonly starts: number;
}

/** The result of every fit. It describes the best start, but for `minima` and `evaluations`. */
export interface Fit<Params> {
  /**
   * The fitted parameters. The free ones are NaN if the fit is `undetermined`, and the first start if it is
   * `infeasible`.
   */
  readonly params: Params;
  /** Why the search ended. */
  readonly stopReason: StopReason;
  /** The stop reason and any warnings about the parameters, in words. */
  readonly message: string;
  /** The weighted sum of squared residuals, with the prior's penalty. */
  readonly cost: number;
  /** The cost at the start. */
  readonly firstCost: number;
  /** The root of the weighted mean squared residual. */
  readonly rmse: number;
  /** The model's value of each contract at `params`. */
  readonly values: Float64Array;
  /** Value less target, unweighted. */
  readonly residuals: Float64Array;
  /** Steps tried. */
  readonly iterations: number;
  /** Calls of the function, from all starts. */
  readonly evaluations: number;
  /** What they cost, in the unit of `maxWork`. */
  readonly work: number;
  /** How well the quotes determine each parameter. */
  readonly identifiability: Identifiability;
  /** The distinct minima at which starts converged, the best first. */
  readonly minima: readonly Minimum<Params>[];
  /** The points that the best start moved to. Present with `trace: true`. */
  readonly trace?: readonly TraceStep<Params>[];
}

/** The stop reason of a market's fit, in which a minimum with a parameter on a bound is not `converged`. */
export function getOutcome({
  stopReason,
  identifiability,
}: Pick<Fit<unknown>, 'stopReason' | 'identifiability'>): StopReason | 'onBound' {
  return stopReason === 'converged' && identifiability.onBound.length > 0 ? 'onBound' : stopReason;
}

const ADVICE: Readonly<Record<StopReason, string>> = {
  converged: 'Converged.',
  maxIterations: "Ran out of iterations before converging. Raise the method's maxIterations, or start nearer.",
  stalled:
    'No step lowers the cost, although its slope says that one should. Check the Jacobian, and for noise or kinks.',
  domainEdge: 'Stopped at the edge of the region that has values. A better fit may lie beyond it.',
  undetermined: 'The values do not respond to any free parameter, so they say nothing about them.',
  workLimit: 'Reached the limit on work before converging. Raise maxWork.',
  cancelled: 'Cancelled, with the best parameters found so far.',
  infeasible: 'Found no start at which every value exists.',
};

const MAX_LISTED_NAME_COUNT = 8;

function formatNames(names: readonly string[]): string {
  const more = names.length > MAX_LISTED_NAME_COUNT ? ` and ${names.length - MAX_LISTED_NAME_COUNT} more` : '';
  return names.slice(0, MAX_LISTED_NAME_COUNT).join(', ') + more;
}

/** `detail` is the engine's account of why it has no value. */
export function describeFit(stopReason: StopReason, identifiability: Identifiability, detail?: string): string {
  const { onBound, notIdentified } = identifiability;
  const isOnBound = getOutcome({ stopReason, identifiability }) === 'onBound';
  const sentences = [
    isOnBound ? 'Stopped at a minimum within the bounds, and a better fit may lie beyond them.' : ADVICE[stopReason],
  ];
  if (detail) sentences.push(detail);
  if (stopReason === 'infeasible') return sentences.join(' ');
  if (onBound.length > 0) sentences.push(`On a bound: ${formatNames(onBound)}.`);
  if (notIdentified.length > 0) sentences.push(`Not identified: ${formatNames(notIdentified)}.`);
  return sentences.join(' ');
}
