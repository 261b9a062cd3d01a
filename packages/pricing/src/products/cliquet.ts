import { checkFields, createInputError, type FieldSchemas, finite, optional, requireNumber } from '@surr/kernel';
import { fixPayment, type ProductContext, type Remainder } from './fields.ts';
import { describeReturnFields, type ReturnFields, resolveReturnSchedule } from './returns.ts';

/** Pays the sum of the clamped returns, clamped, at the last fixing. Limits are decimals, and absent by default. */
export interface Cliquet extends ReturnFields {
  readonly kind: 'cliquet';
  /** The lower limit of each return, as a decimal. No limit by default. */
  readonly localFloor?: number;
  /** The upper limit of each return, as a decimal. No limit by default. */
  readonly localCap?: number;
  /** The lower limit of the sum, as a decimal. No limit by default. */
  readonly globalFloor?: number;
  /** The upper limit of the sum, as a decimal. No limit by default. */
  readonly globalCap?: number;
  /** The sum of the clamped returns so far, in place of `pastFixings`. By default it follows from `pastFixings`. */
  readonly accruedReturn?: number;
}

function describeCliquet(): FieldSchemas<Cliquet> {
  const [localFloor, localCap, globalFloor, globalCap, accruedReturn] = Array.from({ length: 5 }, () =>
    optional(requireNumber(finite)),
  );
  return { ...describeReturnFields(), localFloor, localCap, globalFloor, globalCap, accruedReturn };
}

export function resolveCliquet(product: Cliquet, context: ProductContext): Remainder {
  const { accruedReturn } = checkFields('product', product, describeCliquet);
  const { localFloor = -Infinity, localCap = Infinity, globalFloor = -Infinity, globalCap = Infinity } = product;
  const limits = { localFloor, localCap, globalFloor, globalCap };
  for (const scope of ['local', 'global'] as const) {
    const [floor, cap] = [limits[`${scope}Floor`], limits[`${scope}Cap`]];
    if (cap >= floor) continue;
    throw createInputError(RangeError, `${scope}Cap`, `must be at least ${scope}Floor, ${floor}, got ${cap}`);
  }
  const { pastRatios, paymentTime, terms } = resolveReturnSchedule(product, context, 'accruedReturn', accruedReturn);
  const pastSum = pastRatios.reduce(
    (sum, ratio) => sum + Math.min(Math.max(ratio - 1, localFloor), localCap),
    accruedReturn ?? 0,
  );
  if (terms.fixings.length > 0) return { cashFlows: [], terms: { kind: 'cliquet', ...terms, ...limits, pastSum } };
  return fixPayment(paymentTime, Math.min(Math.max(pastSum, globalFloor), globalCap));
}
