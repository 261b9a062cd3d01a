import type { Parameter } from '@surr/pricing';
import type { SmilePricer } from './smile-pricers.ts';

/** A model's vector. Each of its curves has an entry for each of `times`, from its index in `curveStarts`. */
export interface VectorLayout {
  readonly parameters: readonly Parameter[];
  readonly times: readonly number[];
  readonly curveStarts: readonly number[];
}

/** A change of the vector: a step in one entry, or in the logarithms of some entries of a curve. */
interface Bump {
  readonly index: number;
  readonly step: number;
  /** For a curve: the entries' share of its integral, and the center of that share. */
  readonly share?: number;
  readonly center?: number;
  bumpVector(step: number): Float64Array;
}

/** The slopes of ln(vol) at the expiry of this `index`, for each strike. */
export interface ProbedSlopes {
  readonly index: number;
  /** By index in the vector, for all but the entries of curves. */
  readonly scalars: Map<number, Float64Array>;
  /** By a curve's first index: slopes in ln(curve) per share of its integral, around `centers`, which are such shares too. */
  readonly curves: Map<number, { densities: Float64Array[]; centers: number[] }>;
  readonly work: number;
}

export const MAX_PROBE_COUNT = 6;
/** A curve of more entries before an expiry than there are probes is bumped in this many groups, of equal integrals. */
const GROUP_COUNT = 4;
/** Of a parameter's size. Far above the engine's rounding, and seldom enough to change its grid. */
const RELATIVE_STEP = 2e-3;

/** For each entry of a curve up to the expiry of this `index`, its share of the curve's integral. */
export function getCurveShares(times: readonly number[], curve: Float64Array, index: number): number[] {
  const integrals = times.slice(0, index + 1).map((time, i) => curve[i] * (time - (times[i - 1] ?? 0)));
  const total = integrals.reduce((sum, integral) => sum + integral);
  return integrals.map((integral) => integral / total);
}

function listCurveBumps(times: readonly number[], vector: Float64Array, curveStart: number, index: number): Bump[] {
  const shares = getCurveShares(times, vector.subarray(curveStart), index);
  const minShare = shares.length > MAX_PROBE_COUNT ? 1 / GROUP_COUNT : 0;
  const bumps: Bump[] = [];
  for (let next = 0, end = 0; next < shares.length;) {
    const [from, start] = [curveStart + next, end];
    do end += shares[next++];
    while (next < shares.length && end - start + shares[next] / 2 < minShare);
    const to = curveStart + next;
    bumps.push({
      index: curveStart,
      step: RELATIVE_STEP,
      share: end - start,
      center: (start + end) / 2,
      bumpVector: (step) => vector.map((value, j) => (j >= from && j < to ? value * Math.exp(step) : value)),
    });
  }
  return bumps;
}

function listBumps(layout: VectorLayout, vector: Float64Array, freeIndices: readonly number[], index: number): Bump[] {
  const { parameters, times, curveStarts } = layout;
  const findCurve = (j: number): number | undefined =>
    curveStarts.find((start) => j >= start && j < start + times.length);
  const scalarBumps = freeIndices
    .filter((j) => findCurve(j) === undefined)
    .map((j): Bump => {
      const { scale, start } = parameters[j];
      return {
        index: j,
        step: RELATIVE_STEP * Math.max(Math.abs(vector[j]), scale === 'log' ? 0 : start[1] - start[0]),
        bumpVector: (step) => vector.with(j, vector[j] + step),
      };
    });
  const freeCurves = curveStarts.filter((start) => freeIndices.some((j) => findCurve(j) === start));
  return [...scalarBumps, ...freeCurves.flatMap((start) => listCurveBumps(times, vector, start, index))];
}

export async function probeSmile(
  pricer: SmilePricer,
  layout: VectorLayout,
  vector: Float64Array,
  freeIndices: readonly number[],
  index: number,
): Promise<ProbedSlopes> {
  const bumps = listBumps(layout, vector, freeIndices, index);
  const priced = await pricer.priceProbe(index, [vector, ...bumps.map(({ step, bumpVector }) => bumpVector(step))]);
  const [base, ...smiles] = priced.smiles;
  const probed = { index, scalars: new Map(), curves: new Map(), work: priced.work } satisfies ProbedSlopes;
  for (const [b, { index: j, step, share = 1, center, bumpVector }] of bumps.entries()) {
    let [signedStep, bumped] = [step, smiles[b]];
    // The model allows only the other side.
    if (bumped.every(Number.isNaN)) {
      const retried = await pricer.priceProbe(index, [bumpVector(-step)]);
      [signedStep, bumped] = [-step, retried.smiles[0]];
      probed.work += retried.work;
    }
    // A strike that has no vol on these few paths gets a slope of 0.
    const slopes = bumped.map((vol, k) => Math.log(vol / base[k]) / (signedStep * share) || 0);
    if (center === undefined) probed.scalars.set(j, slopes);
    else {
      const { densities, centers } = probed.curves.getOrInsert(j, { densities: [], centers: [] });
      densities.push(slopes);
      centers.push(center);
    }
  }
  return probed;
}
