import { checkFields, type FieldSchemas, optional, requireChoice } from '@surr/kernel';
import { getEuropeanRemainder, resolveOptionTerms } from './european.ts';
import {
  describeOptionFields,
  type OptionFields,
  type ProductContext,
  type Remainder,
  requireTimes,
  type Time,
} from './fields.ts';
import { resolveLaterTime, resolveTimes, splitSchedule } from './schedule.ts';

/** Pays the average of the spot at `fixings` against the strike, at `expiry`, which may be after the last of them. */
export interface Asian extends OptionFields {
  readonly kind: 'asian';
  /** The increasing times at which the spot enters the average. */
  readonly fixings: readonly Time[];
  /** The kind of average. `arithmetic` by default. */
  readonly average?: 'arithmetic' | 'geometric';
}

function describeAsian(): FieldSchemas<Asian> {
  const average = optional(requireChoice(['arithmetic', 'geometric']));
  return { ...describeOptionFields(), fixings: requireTimes(), average };
}

export function resolveAsian(product: Asian, context: ProductContext): Remainder {
  const { average = 'arithmetic', fixings, pastFixings } = checkFields('product', product, describeAsian);
  const times = resolveTimes(context, fixings, 'fixings');
  const lastFixing = { description: 'the last fixing', time: fixings[fixings.length - 1] };
  const expiry = resolveLaterTime(context, product.expiry, 'expiry', lastFixing);
  const option = { ...resolveOptionTerms(product, context), expiry };
  const { pastLevels, futureTimes } = splitSchedule(context, times, pastFixings);
  const isGeometric = average === 'geometric';
  const pastSum = pastLevels.reduce((sum, level) => sum + (isGeometric ? Math.log(level) : level), 0);
  const fixingCount = times.length;
  if (futureTimes.length > 0) {
    return { cashFlows: [], terms: { kind: 'asian', ...option, average, fixings: futureTimes, fixingCount, pastSum } };
  }
  return getEuropeanRemainder(option, isGeometric ? Math.exp(pastSum / fixingCount) : pastSum / fixingCount);
}
