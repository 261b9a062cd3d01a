import {
  checkFields,
  createInputError,
  createIntervalRule,
  type FieldSchemas,
  optional,
  positive,
  requireNumber,
} from '@surr/kernel';
import { fixPayment, type ProductContext, type Remainder } from './fields.ts';
import { describeReturnFields, type ReturnFields, resolveReturnSchedule } from './returns.ts';

/** Pays the realised variance less `strike`² at the last fixing: the squared log returns over the years that they span. */
export interface VarianceSwap extends ReturnFields {
  readonly kind: 'varianceSwap';
  /** A vol, such as 0.2. */
  readonly strike: number;
  /** The most realised vol that counts, such as 0.5 for 2.5 times a strike of 0.2. Absent by default. */
  readonly cap?: number;
  /**
   * The annualised variance from `start` to the latest fixing, in place of `pastFixings`. By default it follows from
   * `pastFixings`.
   */
  readonly accruedVariance?: number;
}

/** A larger vol is a percentage. */
const MAX_VOL = 5;
/** Term sheets give the cap as a multiple of the strike. As a vol, such a number is over this multiple. */
const MAX_CAP_RATIO = 5;

function describeVarianceSwap(): FieldSchemas<VarianceSwap> {
  return {
    ...describeReturnFields(),
    strike: requireNumber(createIntervalRule(0, MAX_VOL)),
    cap: optional(requireNumber(positive)),
    accruedVariance: optional(requireNumber(createIntervalRule(0, MAX_VOL ** 2))),
  };
}

export function resolveVarianceSwap(product: VarianceSwap, context: ProductContext): Remainder {
  const { strike, cap = Infinity, accruedVariance } = checkFields('product', product, describeVarianceSwap);
  if (cap > 1 && cap < MAX_VOL && strike > 0 && cap > MAX_CAP_RATIO * strike) {
    const reason = `must be a vol, got ${cap}: for that multiple of the strike, give ${+(cap * strike).toPrecision(12)}`;
    throw createInputError(RangeError, 'cap', reason);
  }
  const schedule = resolveReturnSchedule(product, context, 'accruedVariance', accruedVariance);
  const { duration, accruedDuration, pastRatios, terms } = schedule;
  const pastSum = pastRatios.reduce(
    (sum, ratio) => sum + Math.log(ratio) ** 2,
    (accruedVariance ?? 0) * accruedDuration,
  );
  const [strikeVariance, maxVariance] = [strike ** 2, cap ** 2];
  if (terms.fixings.length > 0) {
    return { cashFlows: [], terms: { kind: 'varianceSwap', ...terms, pastSum, duration, strikeVariance, maxVariance } };
  }
  return fixPayment(schedule.paymentTime, Math.min(pastSum / duration, maxVariance) - strikeVariance);
}
