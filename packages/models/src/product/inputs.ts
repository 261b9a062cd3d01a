// A product surrogate's named inputs, and the scenarios that they stand for.
import { type Box, createBox, type Domain, type Range } from '@surr/data';
import { createInputError } from '@surr/kernel';
import type { ProductScenario, ScenarioPricer } from '@surr/pricing';

/**
 * `spot` is in the spot's units. `time` is the years that pass, and `volShift` the move of the at-the-money implied vol at
 * the product's maturity; each is 0 if it is absent. Any other name is a numeric field of the product or parameter of the model.
 */
export type ProductDomain<Name extends string = string> = Domain<Name> & { readonly spot: Range };

export const MARKET_INPUTS: readonly string[] = ['spot', 'time', 'volShift'];
const MAX_INPUT_COUNT = 8;
/** Below this share of today's vol a payoff's steps are too sharp to learn. */
const MIN_VOL_SCALE = 0.05;

export function createProductBox(domain: ProductDomain, pricer: ScenarioPricer): Box {
  const box = createBox<string>(domain);
  const { spot, time } = box.domain;
  if (!spot) throw createInputError(TypeError, 'domain.spot', 'must be given');
  if (spot[0] <= 0) throw createInputError(RangeError, 'domain.spot', `must be positive, got ${spot[0]}`);
  const maturity = pricer.times[pricer.times.length - 1];
  if (time && (time[0] < 0 || time[1] > maturity)) {
    const reason = `must lie between 0 and the product's maturity, ${maturity} years, got ${time[0]} to ${time[1]}`;
    throw createInputError(RangeError, 'domain.time', reason);
  }
  if (box.names.length > MAX_INPUT_COUNT) {
    throw createInputError(
      RangeError,
      'domain',
      `must have at most ${MAX_INPUT_COUNT} ranges, got ${box.names.length}`,
    );
  }
  for (const name of box.names) if (!MARKET_INPUTS.includes(name)) pricer.checkOverride(name, `domain.${name}`);
  return box;
}

export function checkVolShifts({ domain: { volShift } }: Box, volSlope: number): void {
  if (!volShift) return;
  if (!(volSlope > 0)) throw createInputError(RangeError, 'domain.volShift', 'needs a model whose vol can be scaled');
  const minShift = (MIN_VOL_SCALE - 1) * volSlope;
  if (volShift[0] >= minShift) return;
  const reason = `must start at ${minShift.toPrecision(3)} or above, which leaves a twentieth of the vol, got ${volShift[0]}`;
  throw createInputError(RangeError, 'domain.volShift', reason);
}

/** `volSlope` is the move of the at-the-money implied vol per unit of the vol's scale. */
export function createScenario(point: Readonly<Record<string, number>>, volSlope: number): ProductScenario {
  const { spot, time = 0, volShift = 0, ...overrides } = point;
  return { spot, time, volScale: 1 + volShift / volSlope, overrides };
}

export function getCenter(box: Box): Record<string, number> {
  return box.named(box.fromUnit(box.names.map(() => 0.5)));
}
