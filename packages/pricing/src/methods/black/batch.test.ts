import { expect, test } from 'vitest';
import type { OptionType } from '../../core/option-fields.ts';
import { blackScholesPrice, blackScholesPrices } from '../../models/black-scholes/black-scholes.ts';

/** Several batches of scratch memory, and a remainder. */
const ROW_COUNT = 60_001;
const OPTION = { spot: 100, strike: 90, expiry: 1, vol: 0.2 };

function createTypes(): OptionType[] {
  const text = Array.from({ length: ROW_COUNT }, (_, row) => ((row * row) % 7 < 2 ? 'call' : 'put')).join();
  return text.split(',') as OptionType[];
}

test('each row of a long column of parsed types has the price of its type', () => {
  const type = createTypes();
  const expected = {
    call: blackScholesPrice({ ...OPTION, type: 'call' }),
    put: blackScholesPrice({ ...OPTION, type: 'put' }),
  };
  const prices = blackScholesPrices({ ...OPTION, type });
  expect(prices).toHaveLength(ROW_COUNT);
  expect(prices.buffer.byteLength).toBe(8 * ROW_COUNT);
  expect(type.findIndex((name, row) => !(Math.abs(prices[row] - expected[name]) < 1e-12))).toBe(-1);
});

test.for(['cell', 'Put', '', 1, undefined, ['call']])(
  'the type %j in a late row is refused with its index',
  (value) => {
    const type = createTypes().with(50_000, value as OptionType);
    expect(() => blackScholesPrices({ ...OPTION, type })).toThrow(
      expect.objectContaining({ field: 'type', index: 50_000 }),
    );
  },
);
