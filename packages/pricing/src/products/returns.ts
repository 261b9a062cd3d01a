// The schedule of a product that sums a function of the returns between its fixings.
import { createInputError, type FieldSchemas, formatValue, optional, positive, requireNumber } from '@surr/kernel';
import {
  describeProductFields,
  type ProductContext,
  type ProductFields,
  requireTime,
  requireTimes,
  type Time,
} from './fields.ts';
import { resolvePaymentLag, resolveTime, resolveTimes, splitSchedule } from './schedule.ts';

export interface ReturnFields extends ProductFields {
  /** The end of each return. */
  readonly fixings: readonly Time[];
  /** The start of the first return. By default today, or the first of `fixings` if that has passed. */
  readonly start?: Time;
  /**
   * The level of the latest fixing, for use with an accrued amount in place of `pastFixings`. Today's spot by default,
   * unless a fixing has passed.
   */
  readonly lastFixing?: number;
}

export interface ReturnSchedule {
  /** The years from the start to the last fixing, and to the latest fixing so far. */
  readonly duration: number;
  readonly accruedDuration: number;
  /** The ratio of each past fixing to the one before. Empty with an accrued amount. */
  readonly pastRatios: readonly number[];
  readonly paymentTime: number;
  readonly terms: {
    readonly fixings: readonly number[];
    readonly previousLevel: number | undefined;
    readonly paymentLag: number;
  };
}

export function describeReturnFields(): FieldSchemas<ReturnFields & { kind: string }> {
  return {
    ...describeProductFields(),
    fixings: requireTimes(),
    start: optional(requireTime()),
    lastFixing: optional(requireNumber(positive)),
  };
}

/** The start, and then the end of each return. */
function listTimes(product: ReturnFields, context: ProductContext): number[] {
  const fixings = resolveTimes(context, product.fixings, 'fixings');
  const start = product.start === undefined ? Math.min(fixings[0], 0) : resolveTime(context, product.start, 'start');
  if (start > fixings[0]) {
    const reason = `must not be after the first fixing, ${formatValue(product.fixings[0])}, got ${formatValue(product.start)}`;
    throw createInputError(RangeError, 'start', reason);
  }
  const times = start < fixings[0] ? [start, ...fixings] : fixings;
  if (times.length > 1) return times;
  throw createInputError(RangeError, 'fixings', `must have a time after the start, ${start}`);
}

/** `accruedField` names the field that may stand in for `pastFixings`, and `accrued` is its value. */
export function resolveReturnSchedule(
  product: ReturnFields,
  context: ProductContext,
  accruedField: string,
  accrued: number | undefined,
): ReturnSchedule {
  const { pastFixings, lastFixing } = product;
  const times = listTimes(product, context);
  const [start, end] = [times[0], times[times.length - 1]];
  const paymentLag = resolvePaymentLag(context, product, product.fixings[product.fixings.length - 1], 'fixings');
  // A schedule that lists only its future fixings has accrued up to today.
  const accruedEnd = times.slice(1).findLast((time) => time <= 0) ?? 0;
  const common = { duration: end - start, accruedDuration: accruedEnd - start, paymentTime: end + paymentLag };
  const fixings = times.filter((time) => time > 0);
  if (accrued === undefined) {
    if (lastFixing !== undefined) throw createInputError(TypeError, 'lastFixing', `needs ${accruedField}`);
    const { pastLevels } = splitSchedule(context, times, pastFixings, `; or give ${accruedField}`);
    const pastRatios = pastLevels.slice(1).map((level, i) => level / pastLevels[i]);
    return { ...common, pastRatios, terms: { fixings, previousLevel: pastLevels.at(-1), paymentLag } };
  }
  if (pastFixings) throw createInputError(TypeError, accruedField, 'cannot be given with pastFixings');
  if (start >= 0) throw createInputError(RangeError, 'start', `must have passed if ${accruedField} is given`);
  if (accruedEnd < 0 && fixings.length > 0 && lastFixing === undefined) {
    throw createInputError(TypeError, 'lastFixing', `must be given with ${accruedField}, since no fixing is today`);
  }
  return { ...common, pastRatios: [], terms: { fixings, previousLevel: lastFixing ?? context.spot, paymentLag } };
}
