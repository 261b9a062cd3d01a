// Most steps of a multistart only show which minimum each start leads to. A few quotes of each expiry show that too.
import { type Engine, groupByExpiry, type PreparedEngine, type VolContracts } from '@surr/pricing';
import type { Targets } from './objective.ts';

/** A cheaper problem with nearly the same minima, in the same layout. */
export interface Screening {
  readonly engine: PreparedEngine;
  readonly targets: Targets;
}

/** For each expiry, with the lowest and the highest strike among them. */
const STRIKE_COUNT = 10;
/** With fewer quotes for each one kept, screening saves less than it costs. */
const MIN_REDUCTION = 3;
/** With fewer quotes kept for each parameter, the screening has minima of its own. */
const MIN_QUOTES_PER_PARAMETER = 4;
/** In vol. */
const TOLERANCE = 1e-4;

/** Undefined unless the engine gives a model's vols, with a Jacobian, and the smiles are long. */
export function createScreening<Params>(
  engine: Engine<Params, unknown>,
  contracts: unknown,
  targets: Targets,
  parameterCount: number,
): Screening | undefined {
  const { values, rootWeights } = targets;
  const { expiry, moneyness, curve, ...otherFields } = contracts as VolContracts;
  const hasSmiles = engine.model.definition && expiry && moneyness && Object.keys(otherFields).length === 0;
  if (!(hasSmiles && engine.capabilities?.jacobian)) return undefined;
  const kept = groupByExpiry({ expiry, moneyness }).groups.flatMap(({ expiry, rows, logMoneyness }) => {
    const sorted = [...rows.keys()].sort((a, b) => logMoneyness[a] - logMoneyness[b]);
    const spacing = Math.max((rows.length - 1) / (STRIKE_COUNT - 1), 1);
    // Each quote's weight goes to the nearest one that is kept.
    const weights = new Float64Array(Math.min(rows.length, STRIKE_COUNT));
    for (let rank = 0; rank < sorted.length; rank++)
      weights[Math.round(rank / spacing)] += (rootWeights?.[rows[sorted[rank]]] ?? 1) ** 2;
    return Array.from(weights, (weight, k) => {
      const i = sorted[Math.round(k * spacing)];
      return { expiry, moneyness: Math.exp(logMoneyness[i]), row: rows[i], weight };
    });
  });
  if (kept.length * MIN_REDUCTION > values.length || kept.length < MIN_QUOTES_PER_PARAMETER * parameterCount)
    return undefined;
  // A quote of no weight may be an outlier that the caller has excluded.
  if (rootWeights?.includes(0)) return undefined;
  const keptContracts = {
    expiry: kept.map((quote) => quote.expiry),
    moneyness: kept.map((quote) => quote.moneyness),
    ...(curve && { curve }),
  };
  return {
    engine: engine.prepare(keptContracts, { tolerance: TOLERANCE }),
    targets: {
      ...targets,
      values: Float64Array.from(kept, ({ row }) => values[row]),
      rootWeights: Float64Array.from(kept, ({ weight }) => Math.sqrt(weight)),
    },
  };
}
