// The last layer of a market network. For any input vols, the output prices are convex and monotone in the strike and
// increase with the expiry, at every point and not only on a grid. Prices are undiscounted, on a forward of 1.
import { black76ImpliedVols, black76Prices, type OptionType } from '@surr/pricing';
import { SplineAxis } from './spline.ts';

export interface SurfaceDomain {
  /** Strike over forward. */
  readonly moneyness: readonly [low: number, high: number];
  /** The range of the time to expiry, in years. */
  readonly expiry: readonly [low: number, high: number];
}

export interface SurfaceContracts {
  readonly moneyness: Float64Array;
  readonly expiry: Float64Array;
}

/** The spacing of the knots in asinh(deviations) and in ln(expiry). The spline's bias scales with their squares. */
const STRIKE_STEP = 0.04;
const EXPIRY_STEP = 0.08;
/** These keep every price strictly within its two bounds, where it would have no implied vol. */
const MIN_PRICE = 1e-200;
const MAX_TOTAL_VOL = 8;
/** Calls are worthless at this many times the last strike. */
const MAX_STRIKE_FACTOR = 100;

function selectOtmTypes(moneyness: Float64Array): OptionType[] {
  return Array.from(moneyness, (strike) => (strike < 1 ? 'put' : 'call'));
}

/**
 * The intrinsic value at `strike` of the option type that is out of the money at `referenceStrike`. Prices are stored
 * as time values and compared in that type, since the other type would lose the wings to cancellation.
 */
function computeIntrinsicValue(strike: number, referenceStrike: number): number {
  return Math.max(referenceStrike < 1 ? strike - 1 : 1 - strike, 0);
}

/** Lowers time values to the greatest convex prices beneath them, by Andrew's monotone chain. */
function projectOntoConvexHull(strikes: Float64Array, values: Float64Array): void {
  const interpolateChord = (left: number, right: number, index: number): number => {
    const strike = strikes[index];
    const fromLeft = (values[left] + computeIntrinsicValue(strikes[left], strike)) * (strikes[right] - strike);
    const fromRight = (values[right] + computeIntrinsicValue(strikes[right], strike)) * (strike - strikes[left]);
    return (fromLeft + fromRight) / (strikes[right] - strikes[left]);
  };
  const hull = [0];
  for (let next = 1; next < strikes.length; next++) {
    for (
      let top = hull.length - 1;
      top > 0 && values[hull[top]] > interpolateChord(hull[top - 1], next, hull[top]);
      top--
    ) {
      hull.pop();
    }
    hull.push(next);
  }
  for (let i = 1; i < hull.length; i++) {
    for (let index = hull[i - 1] + 1; index < hull[i]; index++)
      values[index] = interpolateChord(hull[i - 1], hull[i], index);
  }
}

/**
 * Changes a table of time values, a row for each expiry, only where it has an arbitrage. Each row is raised to the one
 * before and then lowered to its hull, which cannot undo the raising, because the row before is convex itself.
 */
function removeArbitrage(nodes: Float64Array, table: Float64Array): void {
  // With no time value at either end, a convex price also has a slope between -1 and 0.
  const strikes = Float64Array.from([0, ...nodes, MAX_STRIKE_FACTOR * Math.max(1, nodes[nodes.length - 1])]);
  const row = new Float64Array(strikes.length);
  for (let start = 0; start < table.length; start += nodes.length) {
    for (let i = 0; i < nodes.length; i++) row[i + 1] = Math.max(row[i + 1], table[start + i], MIN_PRICE);
    projectOntoConvexHull(strikes, row);
    table.set(row.subarray(1, -1), start);
  }
}

/** A spline of prices in strike and expiry, whose control points have no arbitrage, and which therefore has none. */
export class PriceSpline {
  private readonly strikes: SplineAxis;
  private readonly expiries: SplineAxis;
  private readonly timeValues: Float64Array;

  /**
   * `typicalVol` only sets the knot spacing. `computeVols` is called once, with nodes slightly beyond the domain too.
   */
  constructor(domain: SurfaceDomain, typicalVol: number, computeVols: (contracts: SurfaceContracts) => Float64Array) {
    const deviation = typicalVol * Math.sqrt(domain.expiry[0]);
    const [low, high] = domain.moneyness.map((strike) => Math.asinh(Math.log(strike) / deviation) / STRIKE_STEP);
    const [first, last] = domain.expiry.map((expiryValue) => Math.log(expiryValue) / EXPIRY_STEP);
    this.strikes = new SplineAxis(low, high, (i) => Math.exp(deviation * Math.sinh(i * STRIKE_STEP)));
    this.expiries = new SplineAxis(first, last, (i) => Math.exp(i * EXPIRY_STEP));

    const [across, down] = [this.strikes.nodes, this.expiries.nodes];
    const moneyness = new Float64Array(across.length * down.length).map((_, i) => across[i % across.length]);
    const expiry = moneyness.map((_, i) => down[Math.floor(i / across.length)]);
    const vol = computeVols({ moneyness, expiry }).map((vol, i) => Math.min(vol, MAX_TOTAL_VOL / Math.sqrt(expiry[i])));
    this.timeValues = black76Prices({ type: selectOtmTypes(moneyness), forward: 1, strike: moneyness, expiry, vol });
    removeArbitrage(across, this.timeValues);
  }

  /** For contracts inside the domain. */
  vols({ moneyness, expiry }: SurfaceContracts): Float64Array {
    const { nodes } = this.strikes;
    const [across, down] = [new Float64Array(4), new Float64Array(4)];
    const price = moneyness.map((strike, i) => {
      const column = this.strikes.computeWeights(strike, across);
      const row = this.expiries.computeWeights(expiry[i], down);
      let sum = 0;
      for (let j = 0; j < 4; j++) {
        let control = computeIntrinsicValue(nodes[column + j], strike);
        for (let k = 0; k < 4; k++) control += down[k] * this.timeValues[(row + k) * nodes.length + column + j];
        sum += across[j] * control;
      }
      return sum;
    });
    return black76ImpliedVols({ type: selectOtmTypes(moneyness), forward: 1, strike: moneyness, expiry, price }).vols;
  }
}
