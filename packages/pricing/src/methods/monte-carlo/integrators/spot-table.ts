// A vol that depends on the spot, for an integrator: a `STEP` for each time step of each level, from the finest level.

/** Point i of a step is at the x = ln(spot / forward) + `shift` where x / (`scale` + |x|) is i / `CENTER_POINT` - 1. */
export const CENTER_POINT = 40;
export const POINT_COUNT: number = 2 * CENTER_POINT + 1;

export const STEP = {
  scale: 0,
  /** 1 / √(the step). */
  inverseDeviation: 1,
  /** ln(the forward over that which the surface was calibrated to). */
  shift: 2,
  /** The local vol times √(the step), at each point. */
  deviations: 3,
  size: 3 + POINT_COUNT,
};

/** The step's deviation at `logSpot`, and its slope there. */
export function interpolateDeviation(step: Float32Array, logSpot: number): { deviation: number; slope: number } {
  const logMoneyness = logSpot + step[STEP.shift];
  const inverseWidth = 1 / (step[STEP.scale] + Math.abs(logMoneyness));
  const position = CENTER_POINT + CENTER_POINT * logMoneyness * inverseWidth;
  // A constant comes first, so that even NaN gives an index in range.
  const point = Math.min(POINT_COUNT - 2, Math.max(0, Math.floor(position)));
  const index = point | 0;
  const [left, right] = [0, 1].map((offset) => step[index + (STEP.deviations + offset)]);
  return {
    deviation: left + (position - point) * (right - left),
    slope: (right - left) * (CENTER_POINT * step[STEP.scale]) * (inverseWidth * inverseWidth),
  };
}
