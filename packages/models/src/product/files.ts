// What a product surrogate's file holds, and how it tells the fit and the product that it learned from others.
import { computeChecksum } from '@surr/data/files';
import { createInputError } from '@surr/kernel';
import type { ScenarioPricer } from '@surr/pricing';
import type { FeatureLevel } from './features.ts';

export const PRODUCT_FILE = { kind: 'product', version: 1 } as const;

export interface LearnedInputs {
  /** The SHA-256 of the fit's data, or of the model's name, parameters and market. */
  readonly fitChecksum: string;
  /** The product's fields but its `id`. For a user's payoff, `getPayoff` has its amounts on fixed paths. */
  readonly product: Readonly<Record<string, unknown>>;
}

export interface ProductBuildReport {
  /** The target RMS error, as a share of the spot or of the notional. */
  readonly tolerance: number;
  /** The seed of the build. */
  readonly seed: number;
  /** The number of training labels. */
  readonly labelCount: number;
  /** Of all the labels together. 0 if they were not simulated. */
  readonly pathCount: number;
}

/** Beside the network, its domain and its error. */
export interface ProductMetadata {
  readonly levels: readonly FeatureLevel[];
  readonly volSlope: number;
  readonly learned: LearnedInputs;
  readonly report: ProductBuildReport;
}

/** JSON that depends neither on the order of keys nor on the type of an array. */
function formatCanonicalJson(data: unknown): string {
  return JSON.stringify(data, (_, value) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

export function identifyInputs(pricer: ScenarioPricer): LearnedInputs {
  const { fit, product } = pricer.describeInputs();
  const fitChecksum = computeChecksum(new TextEncoder().encode(formatCanonicalJson(fit)));
  return { fitChecksum, product: JSON.parse(formatCanonicalJson(product)) };
}

export function checkLearnedInputs(learned: LearnedInputs, pricer: ScenarioPricer): void {
  const { fitChecksum, product } = identifyInputs(pricer);
  if (fitChecksum !== learned.fitChecksum) {
    throw createInputError(RangeError, 'fit', 'must be the one that the surrogate learned: build another for this fit');
  }
  const fields = Object.keys({ ...product, ...learned.product });
  const changed = fields.filter((field) => JSON.stringify(product[field]) !== JSON.stringify(learned.product[field]));
  if (changed.length === 0) return;
  throw createInputError(
    RangeError,
    'product',
    `must be the one that the surrogate learned, and differs in ${changed.join(', ')}`,
  );
}
