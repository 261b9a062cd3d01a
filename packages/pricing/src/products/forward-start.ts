import {
  checkFields,
  createInputError,
  createIntervalRule,
  type FieldSchemas,
  formatValue,
  requireNumber,
} from '@surr/kernel';
import { getEuropeanRemainder, resolveOptionTerms } from './european.ts';
import {
  describeOptionFields,
  type OptionFields,
  type ProductContext,
  type Remainder,
  requireTime,
  type Time,
} from './fields.ts';
import { resolveTime, splitSchedule } from './schedule.ts';

/** A European option whose strike is fixed at `start`. */
export interface ForwardStart extends Omit<OptionFields, 'strike'> {
  readonly kind: 'forwardStart';
  /** The strike over the spot at `start`: 0.95 for 95%. At most 10. */
  readonly strikeRatio: number;
  /** The time at which the strike is fixed. */
  readonly start: Time;
}

function describeForwardStart(): FieldSchemas<ForwardStart> {
  const { strike: _, ...fields } = describeOptionFields();
  return { ...fields, strikeRatio: requireNumber(createIntervalRule(0, 10)), start: requireTime() };
}

export function resolveForwardStart(product: ForwardStart, context: ProductContext): Remainder {
  const { strikeRatio, pastFixings } = checkFields('product', product, describeForwardStart);
  const start = resolveTime(context, product.start, 'start');
  const { strike: _, ...option } = resolveOptionTerms({ ...product, strike: 0 }, context);
  if (option.expiry <= start) {
    const reason = `must be after start, ${formatValue(product.start)}, got ${formatValue(product.expiry)}`;
    throw createInputError(RangeError, 'expiry', reason);
  }
  const [startLevel, finalLevel] = splitSchedule(context, [start, option.expiry], pastFixings).pastLevels;
  if (start > 0) return { cashFlows: [], terms: { kind: 'forwardStart', ...option, strikeRatio, start } };
  return getEuropeanRemainder({ ...option, strike: strikeRatio * startLevel }, finalLevel);
}
