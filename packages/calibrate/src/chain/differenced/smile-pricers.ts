// The two ways in which a search prices smiles: by the smile sampler, or by an engine that does not need it.
import { createPacer, isInputError } from '@surr/kernel';
import {
  createLayout,
  createSmileSampler,
  type Engine,
  type Evaluation,
  type ExpiryGroup,
  type Layout,
  type ModelDefinition,
  type PrepareOptions,
  planSmileSampling,
  type SampledSmiles,
  type SmileSampler,
  Status,
  type VolContracts,
} from '@surr/pricing';

/** Its vectors are in the layout of the search. */
export interface SmilePricer {
  /** Every contract. */
  priceSurface(vector: Float64Array): Promise<Evaluation>;
  /** The expiry of this `index` at increasing strikes, more coarsely. A vol is NaN where there is none. */
  priceProbe(index: number, vectors: readonly Float64Array[]): Promise<SampledSmiles>;
  explain(vector: Float64Array): string | undefined;
}

export interface SearchProblem<Params> {
  readonly contracts: VolContracts;
  readonly groups: readonly ExpiryGroup[];
  readonly layout: Layout<Params>;
  readonly options: PrepareOptions;
}

/** For the surface, and for the probed expiries together. Each `maxWork` is in nominal seconds, for one vector. */
export type SamplingLimits = Readonly<Record<'surface' | 'probes', { maxWork: number; maxPathCount: number }>>;

type Sampler<Params> = (requests: readonly { index: number; params: Params }[]) => SampledSmiles;

/** Curves of more steps before an expiry are averaged over `CURVE_STEP_COUNT` equal ones. */
const MAX_EXACT_CURVE_STEP_COUNT = 6;
const CURVE_STEP_COUNT = 4;
/** The expiries that are simulated between two yields to the event loop. */
const CHUNK_SIZE = 8;
/** In vol. A coarse grid's error is smooth in the parameters, so most of it cancels in a difference. */
const PROBE_TOLERANCE = 4e-3;

export function createEnginePricer<Params>(
  engine: Engine<Params>,
  { contracts, groups, layout, options }: SearchProblem<Params>,
): SmilePricer {
  const ownLayout = engine.model.layout(contracts);
  const getOwnVector = (vector: Float64Array): Float64Array => ownLayout.toVector(layout.toParams(vector));
  const curve = { times: groups.map(({ expiry }) => expiry) };
  const surface = engine.prepare(contracts, options);
  const probeOptions = {
    ...options,
    tolerance: PROBE_TOLERANCE,
    maxWork: options.maxWork && options.maxWork / groups.length,
  };
  return {
    priceSurface: async (vector) => surface.evaluate(getOwnVector(vector), false),
    explain: (vector) => surface.explain?.(getOwnVector(vector)),
    async priceProbe(index, vectors) {
      const { expiry, logMoneyness } = groups[index];
      const probe = engine.prepare({ expiry, moneyness: logMoneyness.toSorted().map(Math.exp), curve }, probeOptions);
      const smiles: Float64Array[] = [];
      let work = 0;
      for (const vector of vectors) {
        const evaluation = await probe.evaluate(getOwnVector(vector), false);
        work += evaluation.work ?? 0;
        smiles.push(evaluation.values.map((vol, k) => (evaluation.status[k] === Status.ok ? vol : Number.NaN)));
      }
      return { smiles, work };
    },
  };
}

/** The paths and the grids are chosen at the first valid vector, and then kept, so that the vols are smooth in it. */
export function createSamplingPricer<Params>(
  model: ModelDefinition<Params>,
  { groups, layout, options: { seed = 0, signal } }: SearchProblem<Params>,
  probeIndices: readonly number[],
  limits: SamplingLimits,
): SmilePricer {
  const smiles = groups.map(({ expiry, logMoneyness }) => ({ expiry, logStrikes: logMoneyness.toSorted() }));
  const sortedRows = groups.map(({ rows, logMoneyness }) =>
    [...rows.keys()].sort((a, b) => logMoneyness[a] - logMoneyness[b]).map((i) => rows[i]),
  );
  const rowCount = sortedRows.flat().length;
  const pause = createPacer(signal);
  // Each step of a curve takes at least four time steps, and a smile depends little on the curve's details.
  const curveLayouts = groups.map(({ expiry }, index) => {
    const times = Array.from({ length: CURVE_STEP_COUNT }, (_, i) => (expiry * (i + 1)) / CURVE_STEP_COUNT);
    return index < MAX_EXACT_CURVE_STEP_COUNT ? undefined : createLayout(model, times);
  });
  const coarsenCurves = (index: number, params: Params): Params =>
    curveLayouts[index]?.toParams(curveLayouts[index].toVector(params)) ?? params;
  let failure = 'some strikes are too far from the money for the paths to resolve';

  /** For the expiries of `indices`. A request of invalid parameters gets NaN. */
  function createSampler(indices: readonly number[], limit: SamplingLimits['surface']): Sampler<Params> {
    let plan: { stepCounts: number[]; sampleSmiles: SmileSampler<Params> } | undefined;
    return function sampleRequests(requests): SampledSmiles {
      try {
        if (!plan) {
          const planned = indices.map((index) => ({
            ...smiles[index],
            params: coarsenCurves(index, requests[0].params),
          }));
          const { stepCounts, pathCount } = planSmileSampling(model, planned, limit);
          plan = { stepCounts, sampleSmiles: createSmileSampler(model, { pathCount, seed }) };
        }
        const { stepCounts, sampleSmiles } = plan;
        return sampleSmiles(
          requests.map(({ index, params }) => ({
            ...smiles[index],
            stepCount: stepCounts[indices.indexOf(index)],
            params: coarsenCurves(index, params),
          })),
        );
      } catch (error) {
        if (!isInputError(error)) throw error;
        failure = error.message;
        if (requests.length > 1) return joinSamples(requests.map((request) => sampleRequests([request])));
        return { smiles: [smiles[requests[0].index].logStrikes.map(() => Number.NaN)], work: 0 };
      }
    };
  }
  const sampleSurface = createSampler([...groups.keys()], limits.surface);
  const sampleProbe = createSampler(probeIndices, limits.probes);
  return {
    explain: () => failure,
    async priceSurface(vector) {
      const params = layout.toParams(vector);
      const samples: SampledSmiles[] = [];
      for (let first = 0; first < groups.length; first += CHUNK_SIZE) {
        await pause();
        samples.push(
          sampleSurface(groups.slice(first, first + CHUNK_SIZE).map((_, i) => ({ index: first + i, params }))),
        );
      }
      const sampled = joinSamples(samples);
      const values = new Float64Array(rowCount);
      for (const [index, rows] of sortedRows.entries()) {
        for (let k = 0; k < rows.length; k++) values[rows[k]] = sampled.smiles[index][k];
      }
      const status = new Uint8Array(rowCount).map((_, row) => (values[row] > 0 ? Status.ok : Status.undetermined));
      return { values, status, work: sampled.work };
    },
    async priceProbe(index, vectors) {
      await pause();
      return sampleProbe(vectors.map((vector) => ({ index, params: layout.toParams(vector) })));
    },
  };
}

function joinSamples(samples: readonly SampledSmiles[]): SampledSmiles {
  return { smiles: samples.flatMap(({ smiles }) => smiles), work: samples.reduce((sum, { work }) => sum + work, 0) };
}
