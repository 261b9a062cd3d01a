// A Jacobian for a simulating engine, at a cost that does not grow with the count of expiries. Plain differences take a
// smile for each parameter and each expiry, and a curve has a parameter for each expiry. These difference a few expiries
// only, bump a long curve in a few groups, and interpolate the rest. Every expiry's values are still priced.
import {
  type Engine,
  type ExpiryGroup,
  getAtmVol,
  groupByExpiry,
  type Layout,
  type ModelDefinition,
} from '@surr/pricing';
import type { Constraints } from '../../fit/constraints.ts';
import { selectLayout } from '../../fit/search-layout.ts';
import { getCurveShares, MAX_PROBE_COUNT, type ProbedSlopes, probeSmile, type VectorLayout } from './probe-smile.ts';
import { createEnginePricer, createSamplingPricer, type SamplingLimits, type SmilePricer } from './smile-pricers.ts';

export interface DifferencingOptions<Params> extends Pick<Constraints<Params>, 'fixed' | 'bounds'> {
  readonly limits: SamplingLimits;
  /** Accurate values at the first point that is evaluated. Their difference from the engine's is added to all later ones. */
  readonly startValues?: Float64Array;
}

/** In vol. */
const TOLERANCE_WITH_START_VALUES = 1e-3;
/** Paths are in single precision. */
const RELATIVE_NOISE = 1e-6;

/** Only with one factor does a PDE cost less than the few paths of a search. */
function hasOneFactorPde<Params>(model: ModelDefinition<Params>, layout: Layout<Params>): boolean {
  const params = layout.toParams(Float64Array.from(layout.parameters, ({ start }) => start[0]));
  const diffusion = model.createFactorDiffusion?.(params, 1, TOLERANCE_WITH_START_VALUES);
  return diffusion !== undefined && !diffusion.slowFactor;
}

/**
 * For one batch of contracts, whose curves step at their expiries. A model with a curve that is not on a log scale is
 * unchanged.
 */
export function createDifferencedEngine<Params>(
  reference: Engine<Params>,
  { limits, startValues, ...constraints }: DifferencingOptions<Params>,
): Engine<Params> {
  const { definition } = reference.model;
  const definitions = Object.entries<{ kind?: string; scale?: string }>(definition?.parameters ?? {});
  const curves = definitions.filter(([, { kind }]) => kind === 'curve');
  if (curves.some(([, { scale }]) => scale !== 'log')) return reference;
  const model: Engine<Params>['model'] = {
    ...reference.model,
    layout: (contracts, targets) =>
      selectLayout(definition, reference.model.layout(contracts, targets), 'chain', constraints),
  };
  // Corrections compare the values of several searches, which therefore share these.
  let offsets: Float64Array | undefined;
  let samplingPricer: SmilePricer | undefined;
  return {
    ...reference,
    model,
    prepare(contracts, prepareOptions) {
      const { groups } = groupByExpiry(contracts);
      const times = groups.map(({ expiry }) => expiry);
      const searchLayout = model.layout(contracts);
      const { parameters } = searchLayout;
      const curveStarts = curves.map(([curve]) => parameters.findIndex(({ name }) => name === `${curve}[0]`));
      const layout = { parameters, times, curveStarts };
      const probeIndices = selectProbes(times);
      const tolerance = startValues ? TOLERANCE_WITH_START_VALUES : prepareOptions?.tolerance;
      const options = { ...prepareOptions, tolerance, maxWork: limits.surface.maxWork };
      const problem = { contracts, groups, layout: searchLayout, options };
      if (definition?.dynamics && !hasOneFactorPde(definition, searchLayout))
        samplingPricer ??= createSamplingPricer(definition, problem, probeIndices, limits);
      const pricer = samplingPricer ?? createEnginePricer(reference, problem);
      let lastValues: Float64Array;
      return {
        noise: RELATIVE_NOISE,
        explain: pricer.explain,
        async evaluate(vector) {
          const evaluation = await pricer.priceSurface(vector);
          offsets ??= evaluation.values.map((vol, i) => (startValues ? startValues[i] - vol || 0 : 0));
          lastValues = offsets.map((offset, i) => evaluation.values[i] + offset);
          return { ...evaluation, values: lastValues };
        },
        async differentiate(vector, freeIndices) {
          const probed: ProbedSlopes[] = [];
          for (const index of probeIndices) probed.push(await probeSmile(pricer, layout, vector, freeIndices, index));
          const jacobian = interpolateSlopes(probed, groups, layout, vector, lastValues);
          return { jacobian, work: probed.reduce((sum, { work }) => sum + work, 0) };
        },
      };
    },
  };
}

/** The indices of the expiries nearest to evenly spaced logarithms, with the first and the last. */
function selectProbes(times: readonly number[]): number[] {
  if (times.length <= MAX_PROBE_COUNT) return [...times.keys()];
  const logRange = Math.log(times[times.length - 1] / times[0]);
  const indices = Array.from({ length: MAX_PROBE_COUNT }, (_, i) => {
    const distances = times.map((time) => Math.abs(Math.log(time / times[0]) - (logRange * i) / (MAX_PROBE_COUNT - 1)));
    return distances.indexOf(Math.min(...distances));
  });
  return [...new Set(indices)];
}

/** The Jacobian of `vols`, linear between the probes in log expiry and in the deviation. */
function interpolateSlopes(
  probed: readonly ProbedSlopes[],
  groups: readonly ExpiryGroup[],
  layout: VectorLayout,
  vector: Float64Array,
  vols: Float64Array,
): Float64Array {
  const jacobian = new Float64Array(vols.length * vector.length);
  const deviations = groups.map((group) => {
    const totalVol = getAtmVol(group, vols) * Math.sqrt(group.expiry);
    return group.logMoneyness.map((logStrike) => logStrike / totalVol);
  });
  const logExpiries = Float64Array.from(probed, ({ index }) => Math.log(groups[index].expiry));
  for (const [index, { expiry, rows }] of groups.entries()) {
    const time = locateValue(logExpiries, Math.log(expiry));
    for (const [probeIndex, timeWeight] of [
      [time.left, 1 - time.weight],
      [time.right, time.weight],
    ]) {
      if (timeWeight === 0) continue;
      const { index: probedIndex, scalars, curves } = probed[probeIndex];
      const nodes = deviations[probedIndex].toSorted();
      const positions = Array.from(deviations[index], (deviation) => locateValue(nodes, deviation));
      const addSlopes = (j: number, slopes: Float64Array, multiple: number): void => {
        for (let i = 0; i < rows.length; i++) {
          const { left, right, weight } = positions[i];
          const slope = slopes[left] + weight * (slopes[right] - slopes[left]);
          jacobian[j * vols.length + rows[i]] += timeWeight * multiple * slope * vols[rows[i]];
        }
      };
      for (const [j, slopes] of scalars) addSlopes(j, slopes, 1);
      for (const [curveStart, { densities, centers }] of curves) {
        let end = 0;
        for (const [i, share] of getCurveShares(layout.times, vector.subarray(curveStart), index).entries()) {
          end += share;
          // Linear between the groups' centers, and beyond them.
          const center = end - share / 2;
          const right = Math.min(Math.max(locateValue(centers, center).right, 1), densities.length - 1);
          const weight = right > 0 ? (center - centers[right - 1]) / (centers[right] - centers[right - 1]) : 1;
          const multiple = share / vector[curveStart + i];
          addSlopes(curveStart + i, densities[right], weight * multiple);
          if (right > 0) addSlopes(curveStart + i, densities[right - 1], (1 - weight) * multiple);
        }
      }
    }
  }
  return jacobian;
}

/** The increasing `nodes` on either side of `value`, and the right one's weight. Beyond them both are the nearest. */
function locateValue(
  nodes: Float64Array | readonly number[],
  value: number,
): { left: number; right: number; weight: number } {
  const next = nodes.findIndex((node) => node >= value);
  const right = next < 0 ? nodes.length - 1 : next;
  const left = next > 0 ? next - 1 : right;
  return { left, right, weight: left < right ? (value - nodes[left]) / (nodes[right] - nodes[left]) : 0 };
}
