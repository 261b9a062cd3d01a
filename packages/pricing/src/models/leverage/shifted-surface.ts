// A surface's local vol after a small change in its implied vols, by Dupire's formula in total variance w.
import { CENTER_POINT } from '../../methods/monte-carlo/integrators/spot-table.ts';
import { getPointScales, type TabulatedSurface } from '../local-vol/step-table.ts';

/** A change in implied vol. */
export interface VolShift {
  /** The calendar times at which its slope in the expiry steps. */
  readonly knots: readonly number[];
  /** The change at each ln(K / F) of one expiry, or undefined if there is none near that expiry. */
  selectExpiry(expiry: number): ((logMoneyness: number) => number) | undefined;
}

/** Relative to the expiry. */
const TIME_BUMP = 1e-6;
/** Far in a wing the density is too small for any shift. Local variance changes by at most this fraction there. */
const MAX_VARIANCE_CHANGE = 0.75;

/** Dupire's denominator at the second of three log strikes. */
function computeDenominator([left, k, right]: readonly number[], [wLeft, w, wRight]: readonly number[]): number {
  const [leftSlope, rightSlope] = [(w - wLeft) / (k - left), (wRight - w) / (right - k)];
  const slope = (leftSlope * (right - k) + rightSlope * (k - left)) / (right - left);
  const halfCurvature = (rightSlope - leftSlope) / (right - left);
  return (1 - (k * slope) / (2 * w)) ** 2 - (slope ** 2 / 4) * (1 / w + 1 / 4) + halfCurvature;
}

/** Differences span the neighbouring points of an integrator's table, whose interpolation then conserves them. */
function listStencil(scale: number, logMoneyness: number): number[] {
  const position = logMoneyness / (scale + Math.abs(logMoneyness));
  return [-1, 0, 1].map((offset) => {
    const neighbour = position + offset / CENTER_POINT;
    return (scale * neighbour) / Math.max(1 - Math.abs(neighbour), 0.1 / CENTER_POINT);
  });
}

/** Updates `localVols`, which are those of `logMoneyness` at one `time`. */
function shiftLocalVols(
  surface: TabulatedSurface,
  shift: VolShift,
  time: number,
  logMoneyness: Float64Array,
  localVols: Float64Array,
): void {
  const [getEarlierShift, getShift, getLaterShift] = [-1, 0, 1].map((sign) =>
    shift.selectExpiry(time * (1 + sign * TIME_BUMP)),
  );
  if (!getShift) return;
  const [scale] = getPointScales(surface, Float64Array.of(time));
  const stencils = Array.from(logMoneyness, (k) => listStencil(scale, k));
  const allVols = surface.getVols(new Float64Array(3 * stencils.length).fill(time), Float64Array.from(stencils.flat()));
  for (const [row, stencil] of stencils.entries()) {
    const shifts = stencil.map(getShift);
    if (shifts.every((value) => value === 0)) continue;
    const vols = [0, 1, 2].map((i) => allVols[3 * row + i]);
    const [before, after] = [0, 1].map((weight) =>
      computeDenominator(
        stencil,
        vols.map((vol, i) => time * (vol + weight * shifts[i]) ** 2),
      ),
    );
    if (!(before > 0)) continue;
    // w = T σ², so its slope in T is σ² + 2 σ T σ'.
    const [vol, volShift] = [vols[1], shifts[1]];
    const timeSlope = localVols[row] ** 2 * before;
    const shiftSlope = ((getLaterShift?.(stencil[1]) ?? 0) - (getEarlierShift?.(stencil[1]) ?? 0)) / (2 * TIME_BUMP);
    const shiftedSlope = (vol + volShift) * (volShift + timeSlope / vol + 2 * shiftSlope);
    const ratio = (shiftedSlope / timeSlope) * (before / Math.max(after, before * Number.EPSILON));
    localVols[row] *= Math.sqrt(1 + Math.min(Math.max(ratio - 1 || 0, -MAX_VARIANCE_CHANGE), MAX_VARIANCE_CHANGE));
  }
}

/** `getVols` is unchanged, so that the points of every table are too. */
export function shiftSurface(surface: TabulatedSurface, shift: VolShift): TabulatedSurface {
  return {
    clock: surface.clock,
    expiries: [...new Set([...surface.expiries, ...shift.knots])].sort((a, b) => a - b),
    getVols: surface.getVols,
    getLocalVols(times, logMoneyness) {
      const localVols = surface.getLocalVols(times, logMoneyness);
      for (let from = 0, to = 1; to <= times.length; to++) {
        if (times[to] === times[from]) continue;
        shiftLocalVols(surface, shift, times[from], logMoneyness.subarray(from, to), localVols.subarray(from, to));
        from = to;
      }
      return localVols;
    },
  };
}
