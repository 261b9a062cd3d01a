import { positive } from '@surr/kernel';
import type { AtmTermStructure, Interval, ParameterDefinition } from '../../core/parameters.ts';
import { averageSteps, type CheckedSteps, checkSteps, type Steps } from '../../core/steps.ts';

export type ForwardVariance = number | Steps;

/** An interval of time over which the forward variance is constant. */
export interface Piece {
  readonly from: number;
  readonly to: number;
  readonly variance: number;
}

export interface CurveParams {
  /** The forward variance curve ξ₀, per year: 0.04 is a vol of 20%. A number is a flat curve. */
  readonly forwardVariance: ForwardVariance;
}

/** Vol of variance lowers the at-the-money vol, so a fit starts from a curve this much above it. */
const VARIANCE_OVER_ATM = 1.4;
const DEFAULT_CURVE: Steps = { times: [1], values: [0.05] };

function estimateCurve({ expiries, vols }: AtmTermStructure): Steps {
  let [time, total] = [0, 0];
  const values = expiries.map((expiry, i) => {
    const level = VARIANCE_OVER_ATM * vols[i] ** 2;
    const forward = (level * expiry - total) / (expiry - time);
    // Close expiries make the forward variance noisy, or even negative.
    const variance = Math.min(Math.max(forward, level / 2, 1e-5), 2 * level + 1e-5, 50);
    total += variance * (expiry - time);
    time = expiry;
    return variance;
  });
  return { times: expiries, values };
}

export const FORWARD_VARIANCE: ParameterDefinition = {
  description: "today's expectation of the variance at each time",
  kind: 'curve',
  range: { above: 0 },
  bounds: [1e-6, 100],
  start: (quotes, times) =>
    averageSteps(quotes ? estimateCurve(quotes) : DEFAULT_CURVE, times).map(
      (variance): Interval => [variance / 1.2, variance * 1.2],
    ),
  scale: 'log',
};

export function checkForwardVariance(forwardVariance: ForwardVariance): CheckedSteps {
  return checkSteps('forwardVariance', forwardVariance, positive);
}

/** The curve from 0 to `expiry`. Piece i holds `values[i]`. */
export function listPieces({ times, values }: Steps, expiry: number): Piece[] {
  const pieces: Piece[] = [];
  for (let i = 0, from = 0; from < expiry; i++) {
    const to = i < times.length - 1 ? Math.min(times[i], expiry) : expiry;
    pieces.push({ from, to, variance: values[i] });
    from = to;
  }
  return pieces;
}

export function integrateCurve(curve: Steps, time: number): number {
  return time * averageSteps(curve, [time])[0];
}

export function getMeanVariance(pieces: readonly Piece[]): number {
  const span = pieces[pieces.length - 1].to - pieces[0].from;
  return pieces.reduce((sum, { from, to, variance }) => sum + ((to - from) / span) * variance, 0);
}

/** The parameters under which the spot's vol is `factor` times as large. */
export function scaleForwardVariance<Params extends CurveParams>(params: Params, factor: number): Params {
  const { times, values } = checkForwardVariance(params.forwardVariance);
  return { ...params, forwardVariance: { times, values: values.map((variance) => variance * factor ** 2) } };
}
