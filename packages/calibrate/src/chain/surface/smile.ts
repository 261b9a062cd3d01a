// One expiry's smile between its sampled strikes: a cubic spline of ln(vol).

/** Vols at consecutive nodes, where node n has ln(K / F) = `scale` x sinh(n x `step`). */
export interface SmileSamples {
  /** The time to expiry, in years. */
  readonly expiry: number;
  /** The scale of the nodes in ln(K / F). */
  readonly scale: number;
  /** The spacing of the nodes in asinh(ln(K / F) / `scale`). */
  readonly step: number;
  /** The node of `vols[0]`. It is negative. */
  readonly firstNode: number;
  /** The implied vol at each node, as a decimal. */
  readonly vols: readonly number[];
  /** The standard error of each vol. Absent if the engine reports none. */
  readonly stdErrors?: readonly number[];
}

/** ln(vol), its derivatives in ln(K / F), and the vol's standard error. */
export interface SmilePoint {
  readonly logVol: number;
  readonly slope: number;
  readonly curvature: number;
  readonly stdError: number;
}

export interface Smile extends Omit<SmileSamples, 'vols' | 'stdErrors'> {
  readonly lastNode: number;
  /** The range of ln(K / F) that the samples span. */
  readonly low: number;
  readonly high: number;
  evaluate(logMoneyness: number): SmilePoint;
}

/** On each side of the money. The spline needs five nodes. */
export const MIN_NODE_COUNT = 2;
const DENSITY_CHECKS_PER_NODE = 4;

export function getNodeLogMoneyness({ scale, step }: Pick<SmileSamples, 'scale' | 'step'>, node: number): number {
  return scale * Math.sinh(node * step);
}

/** The second derivatives of the not-a-knot cubic spline through `values` at unit spacing. */
function solveSpline(values: readonly number[]): number[] {
  const last = values.length - 1;
  const moments = values.map((value, i) => values[i - 1] - 2 * value + values[i + 1]);
  const pivots = values.map(() => 0);
  for (let i = 2; i < last - 1; i++) {
    pivots[i] = 1 / (4 - pivots[i - 1]);
    moments[i] = (6 * moments[i] - moments[i - 1]) * pivots[i];
  }
  for (let i = last - 2; i >= 2; i--) moments[i] -= pivots[i] * moments[i + 1];
  moments[0] = 2 * moments[1] - moments[2];
  moments[last] = 2 * moments[last - 1] - moments[last - 2];
  return moments;
}

export function createSmile(samples: SmileSamples): Smile {
  const { expiry, scale, step, firstNode, vols, stdErrors } = samples;
  const logVols = vols.map(Math.log);
  const moments = solveSpline(logVols);
  const lastNode = firstNode + vols.length - 1;
  const [low, high] = [firstNode, lastNode].map((node) => getNodeLogMoneyness(samples, node));

  function evaluate(logMoneyness: number): SmilePoint {
    const position = Math.asinh(logMoneyness / scale) / step - firstNode;
    const i = Math.min(Math.max(Math.floor(position), 0), vols.length - 2);
    const right = position - i;
    const left = 1 - right;
    const cubicTerm = (left * (left * left - 1) * moments[i] + right * (right * right - 1) * moments[i + 1]) / 6;
    const cubicTermSlope = ((3 * right * right - 1) * moments[i + 1] - (3 * left * left - 1) * moments[i]) / 6;
    const radiusSquared = scale * scale + logMoneyness * logMoneyness;
    const positionSlope = 1 / (step * Math.sqrt(radiusSquared));
    const slope = (logVols[i + 1] - logVols[i] + cubicTermSlope) * positionSlope;
    return {
      logVol: left * logVols[i] + right * logVols[i + 1] + cubicTerm,
      slope,
      curvature:
        (left * moments[i] + right * moments[i + 1]) * positionSlope ** 2 - (slope * logMoneyness) / radiusSquared,
      stdError: stdErrors ? left * stdErrors[i] + right * stdErrors[i + 1] : 0,
    };
  }
  return { expiry, scale, step, firstNode, lastNode, low, high, evaluate };
}

/** Durrleman's condition for no butterfly arbitrage. */
function hasPositiveDensity(smile: Smile, logMoneyness: number): boolean {
  const { logVol, slope, curvature } = smile.evaluate(logMoneyness);
  const variance = Math.exp(2 * logVol) * smile.expiry;
  return (1 - logMoneyness * slope) ** 2 + variance * (curvature + slope ** 2) > (variance * slope) ** 2 / 4;
}

/** How many nodes from the money, in `direction`, pass `accepts` without a gap. */
export function countNodes(direction: number, accepts: (node: number) => boolean): number {
  let nodeCount = 0;
  while (accepts(direction * (nodeCount + 1))) nodeCount++;
  return nodeCount;
}

export function sliceSamples(samples: SmileSamples, putCount: number, callCount: number): SmileSamples {
  const { firstNode, vols, stdErrors } = samples;
  const range = [-putCount - firstNode, callCount - firstNode + 1];
  return {
    ...samples,
    firstNode: -putCount,
    vols: vols.slice(...range),
    ...(stdErrors && { stdErrors: stdErrors.slice(...range) }),
  };
}

/** Drops the outer nodes from the first strike at which noise makes the spline's density negative. */
export function trimArbitrage(samples: SmileSamples): SmileSamples {
  const smile = createSmile(samples);
  const { firstNode, vols } = samples;
  const isValid = (node: number): boolean => {
    if (node < firstNode || node >= firstNode + vols.length) return false;
    for (let i = 0; i < DENSITY_CHECKS_PER_NODE; i++) {
      const position = node - (Math.sign(node) * i) / DENSITY_CHECKS_PER_NODE;
      if (!hasPositiveDensity(smile, getNodeLogMoneyness(samples, position))) return false;
    }
    return true;
  };
  const [putCount, callCount] = [-1, 1].map((direction) => Math.max(countNodes(direction, isValid), MIN_NODE_COUNT));
  return putCount + callCount + 1 === vols.length ? samples : trimArbitrage(sliceSamples(samples, putCount, callCount));
}
