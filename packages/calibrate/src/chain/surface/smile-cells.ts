// A smile as a polynomial in each cell between two nodes, so that a tail costs no more than the spline.
import { createPowerTail, evaluatePowerTail } from './power-tail.ts';
import { getNodeLogMoneyness, type Smile, type SmilePoint } from './smile.ts';

/** A quintic in the fraction of the cell for ln(total vol / scale), then a line for the standard error. */
export const CELL_SIZE = 8;
export const POLYNOMIAL_SIZE = 6;
/** Beyond this many deviations, ln(vol) is linear in the node, as it is in the limit. */
const TAIL_END = 2000;

export interface SmileCells extends Pick<Smile, 'expiry' | 'scale' | 'step' | 'low' | 'high'> {
  /** The node at which the first cell starts. */
  readonly firstNode: number;
  readonly cells: Float64Array;
}

/** ln(total vol / scale), its derivatives in the node, and the vol's standard error. */
type NodePoint = SmilePoint;

function convertToNode(smile: Smile, node: number, evaluate: Smile['evaluate']): NodePoint {
  const { scale, step } = smile;
  const logMoneyness = getNodeLogMoneyness(smile, node);
  const { logVol, slope, curvature, stdError } = evaluate(logMoneyness);
  const rate = step * Math.hypot(scale, logMoneyness);
  return {
    logVol: logVol - Math.log(scale / Math.sqrt(smile.expiry)),
    slope: slope * rate,
    curvature: curvature * rate * rate + slope * logMoneyness * step * step,
    stdError,
  };
}

/** The quintic Hermite interpolant. It reproduces the spline's cubics, and matches a tail to about 1e-8. */
function createCell(left: NodePoint, right: NodePoint): number[] {
  const valueGap = right.logVol - left.logVol - left.slope - left.curvature / 2;
  const slopeGap = right.slope - left.slope - left.curvature;
  const curvatureGap = (right.curvature - left.curvature) / 2;
  return [
    left.logVol,
    left.slope,
    left.curvature / 2,
    10 * valueGap - 4 * slopeGap + curvatureGap,
    -15 * valueGap + 7 * slopeGap - 2 * curvatureGap,
    6 * valueGap - 3 * slopeGap + curvatureGap,
    left.stdError,
    right.stdError - left.stdError,
  ];
}

function createCells(points: readonly NodePoint[]): number[][] {
  return points.slice(1).map((right, i) => createCell(points[i], right));
}

/** The cells beyond `endNode`, by increasing node. The outermost is linear, so that it can be extrapolated. */
function tabulateTail(smile: Smile, endNode: number): number[][] {
  const direction = Math.sign(endNode);
  const rootTime = Math.sqrt(smile.expiry);
  const end = getNodeLogMoneyness(smile, endNode);
  const { logVol, slope: endSlope, stdError } = smile.evaluate(end);
  const totalVol = Math.exp(logVol) * rootTime;
  const tail = createPowerTail(Math.abs(end), totalVol, direction * endSlope * totalVol);
  const evaluateTail = (logMoneyness: number): SmilePoint => {
    const { value, slope, curvature } = evaluatePowerTail(tail, Math.abs(logMoneyness));
    return {
      logVol: Math.log(value / rootTime),
      slope: (direction * slope) / value,
      curvature: curvature / value - (slope / value) ** 2,
      stdError,
    };
  };
  const cellCount = Math.max(Math.ceil(Math.asinh(TAIL_END) / smile.step) - Math.abs(endNode), 1);
  const points = Array.from({ length: cellCount + 1 }, (_, i) =>
    convertToNode(smile, endNode + direction * i, evaluateTail),
  );
  const last = points[cellCount];
  const line = [last.logVol + Math.min(direction, 0) * last.slope, last.slope, 0, 0, 0, 0, stdError, 0];
  return direction < 0 ? [line, ...createCells(points.reverse())] : [...createCells(points), line];
}

/** Without tails, the cells are valid from `low` to `high` only. */
export function tabulateSmile(smile: Smile, hasTails: boolean): SmileCells {
  const { expiry, scale, step, low, high, firstNode, lastNode } = smile;
  const points = Array.from({ length: lastNode - firstNode + 1 }, (_, i) =>
    convertToNode(smile, firstNode + i, smile.evaluate),
  );
  const [putTail, callTail] = [firstNode, lastNode].map((endNode) => (hasTails ? tabulateTail(smile, endNode) : []));
  const cells = new Float64Array([...putTail, ...createCells(points), ...callTail].flat());
  return { expiry, scale, step, low, high, firstNode: firstNode - putTail.length, cells };
}

/** The smile that has the same vol at each deviation, at another expiry. None of its strikes counts as sampled. */
export function moveToExpiry(smile: SmileCells, expiry: number): SmileCells {
  return { ...smile, expiry, scale: smile.scale * Math.sqrt(expiry / smile.expiry), low: Infinity, high: -Infinity };
}
