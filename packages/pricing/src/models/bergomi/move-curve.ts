// A lognormal forward variance has d ln ξ(u) = g(u) dB + ..., where B drives the spot: d ln S = √ξ(0) dB. So the regression
// of the forward vol √ξ(u) on ln S has the slope √ξ(u) g(u) / (2 √ξ(0)).
import { averageSteps } from '../../core/steps.ts';
import { type CurveParams, checkForwardVariance } from './forward-variance.ts';

/** In years. The moved curve has a step at each factor of √2 from 6 hours to 31 years. */
const [FIRST_KNOT, KNOT_COUNT] = [0.25 / 365, 32];
/** A large rise in the spot would take a linear vol below 0. */
const MIN_VOL_RATIO = 0.1;

/** The parameters after `logReturn`. `integrateLoading` is the integral of g from 0. The knots do not depend on the move. */
export function moveForwardVariance<Params extends CurveParams>(
  params: Params,
  logReturn: number,
  integrateLoading: (time: number) => number,
): Params {
  const curve = checkForwardVariance(params.forwardVariance);
  const knots = Array.from({ length: KNOT_COUNT }, (_, i) => FIRST_KNOT * Math.SQRT2 ** i);
  const times = [...new Set([...knots, ...curve.times])].sort((a, b) => a - b);
  const increment = logReturn / Math.sqrt(curve.values[0]);
  const values = averageSteps(curve, times).map((variance, i) => {
    const start = times[i - 1] ?? 0;
    const loading = (integrateLoading(times[i]) - integrateLoading(start)) / (times[i] - start);
    return variance * Math.max(1 + (loading * increment) / 2, MIN_VOL_RATIO) ** 2;
  });
  return { ...params, forwardVariance: { times, values } };
}
