// The spot Greeks of calls at every strike, for a diffusion whose only state is the spot. Dupire's equation is linear and
// holds for any initial spot, so a call's delta and gamma solve it too, each from its own initial condition.
import type { SpotDiffusion } from '../../core/spot-diffusion.ts';

/** Undiscounted calls of one expiry, at each strike. The spot and the strikes are relative to the forward. */
export type CallGreeks = Readonly<Record<'price' | 'delta' | 'gamma', Float64Array>>;

/** The strikes on each side of the forward. */
const SIDE_COUNT = 100;
/** The strikes are even within this many deviations of the earliest smile, and geometric beyond. */
const CORE_DEVIATIONS = 0.5;
/** The outermost |ln(strike)|: a constant, and a multiple of the deviation at the last time. */
const [MIN_RANGE, RANGE_DEVIATIONS] = [0.5, 8];
/** Time steps grow by this factor, from this fraction of the earliest smile's expiry. */
const [STEP_RATIO, FIRST_STEP_FRACTION] = [1.2, 2e-3];

/** The calls that expire at each of `times`, which are increasing calendar years. */
export function solveCallGreeks(
  diffusion: SpotDiffusion,
  times: readonly number[],
): { strikes: Float64Array; calls: CallGreeks[] } {
  const { stepTimes = [] } = diffusion;
  const [firstTime, horizon] = [Math.min(times[0], stepTimes[0] ?? Infinity), times[times.length - 1]];
  const [firstDeviation, lastDeviation] = [firstTime, horizon].map((time) =>
    Math.sqrt(diffusion.getTotalVariance(time)),
  );
  const core = CORE_DEVIATIONS * firstDeviation;
  const spacing = Math.asinh((MIN_RANGE + RANGE_DEVIATIONS * lastDeviation) / core) / SIDE_COUNT;
  const logStrikes = Float64Array.from(
    { length: 2 * SIDE_COUNT + 1 },
    (_, i) => core * Math.sinh(spacing * (i - SIDE_COUNT)),
  );
  const strikes = logStrikes.map(Math.exp);
  const [below, above] = [1 - strikes[SIDE_COUNT - 1], strikes[SIDE_COUNT + 1] - 1];
  let greeks: CallGreeks = {
    price: strikes.map((strike) => Math.max(1 - strike, 0)),
    delta: strikes.map((strike) => Number(strike < 1)).with(SIDE_COUNT, below / (below + above)),
    gamma: new Float64Array(strikes.length).with(SIDE_COUNT, 2 / (below + above)),
  };

  const ends = new Set([...times, ...stepTimes.filter((time) => time < horizon)]);
  for (let time = FIRST_STEP_FRACTION * firstTime; time < horizon; time *= STEP_RATIO) ends.add(time);
  const calls: CallGreeks[] = [];
  let start = 0;
  for (const end of Float64Array.from(ends).sort()) {
    if (end - start > Number.EPSILON ** 0.5 * end) {
      const vols = diffusion.getLocalVols?.(start, end, logStrikes) ?? strikes.map(() => 1);
      const variances = vols.map((vol) => vol * vol * (end - start));
      const [price, delta, gamma] = Object.values(greeks).map((values) => advanceValues(strikes, variances, values));
      [greeks, start] = [{ price, delta, gamma }, end];
    }
    if (end === times[calls.length]) calls.push(greeks);
  }
  return { strikes, calls };
}

/** Extrapolates from one implicit step and two half steps, which is of second order and damps a singular start. */
function advanceValues(strikes: Float64Array, variances: Float64Array, values: Float64Array): Float64Array {
  const coarse = solveImplicitStep(strikes, variances, 1, values);
  const fine = solveImplicitStep(strikes, variances, 0.5, solveImplicitStep(strikes, variances, 0.5, values));
  for (let i = 0; i < fine.length; i++) fine[i] = 2 * fine[i] - coarse[i];
  return fine;
}

/** Thomas's algorithm for `fraction` of a step. The outermost values are constant. */
function solveImplicitStep(
  strikes: Float64Array,
  variances: Float64Array,
  fraction: number,
  values: Float64Array,
): Float64Array {
  const [solution, couplings] = [values.slice(), new Float64Array(values.length)];
  for (let i = 1; i < values.length - 1; i++) {
    const scale = (fraction * variances[i] * strikes[i] * strikes[i]) / (strikes[i + 1] - strikes[i - 1]);
    const lower = scale / (strikes[i] - strikes[i - 1]);
    const upper = scale / (strikes[i + 1] - strikes[i]);
    const pivot = 1 + upper + lower * (1 - couplings[i - 1]);
    couplings[i] = upper / pivot;
    solution[i] = (solution[i] + lower * solution[i - 1]) / pivot;
  }
  for (let i = values.length - 2; i > 0; i--) solution[i] += couplings[i] * solution[i + 1];
  return solution;
}
