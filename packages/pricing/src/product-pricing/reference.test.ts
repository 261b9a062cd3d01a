import { expect, test } from 'vitest';
import bergomiRows from '../../../../reference/products-bergomi.json' with { type: 'json' };
import published from '../../../../reference/products-published.json' with { type: 'json' };
import quantLibRows from '../../../../reference/products-quantlib.json' with { type: 'json' };
import { type ModelName, type Product, type ProductOptions, priceProduct } from '../index.ts';
import { listTimes } from './contexts.test-support.ts';

// biome-ignore lint/suspicious/noExplicitAny: each published set has its own fields.
type Row = Record<string, any>;

async function getError({ model, params, market, product, price }: Row, options?: ProductOptions): Promise<number> {
  return Math.abs(
    (await priceProduct({ model: model as ModelName, params, market }, product as Product, options)).price - price,
  );
}

test.each(quantLibRows)('$product.kind under $model matches QuantLib', async (row) => {
  expect(await getError(row)).toBeLessThan(row.accuracy);
});

// The cliquets' rows have a time-step bias of several times their `accuracy`. reference/README.md has the figures.
test.each(bergomiRows.filter(({ product }) => product.kind !== 'cliquet'))(
  '$product.kind under $model matches an Euler simulation',
  async (row) => expect(await getError(row)).toBeLessThan(row.accuracy),
);

function convertBarrier({ kind, barrier, upper, type, strike, expiry, rebate, observations }: Row): Row {
  const [direction, knock] = kind.split('-');
  const times = observations ? listTimes(observations, expiry) : 'continuous';
  return {
    kind: 'barrier',
    type,
    strike,
    expiry,
    barrier: barrier ?? upper,
    direction,
    knock,
    rebate,
    observations: times,
  };
}

function convertForwardStart({ type, moneyness, start, expiry }: Row): Row {
  return { kind: 'forwardStart', type, strikeRatio: moneyness, start, expiry };
}

function convertAmerican({ type, strike, expiry }: Row): Row {
  return { kind: 'american', type, strike, expiry };
}

function createAsianConverter(fixingCount: number): (row: Row) => Row {
  return ({ type, strike, expiry }) => ({
    kind: 'asian',
    type,
    strike,
    expiry,
    fixings: listTimes(fixingCount, expiry),
  });
}

test.each([
  ['barrier-bs-continuous-haug', convertBarrier, 1e-4],
  ['barrier-bs-continuous-babsiri', convertBarrier, 1e-5],
  ['barrier-bs-discrete-bgk', convertBarrier, 1e-3],
  ['barrier-heston-continuous-kaiserslautern', convertBarrier, 1e-3],
  ['forward-start-bs-haug', convertForwardStart, 1e-4],
  ['forward-start-heston', convertForwardStart, 1e-7],
  ['american-put-bs-longstaff-schwartz', convertAmerican, 1e-3],
  ['american-put-heston-ikonen-toivanen', convertAmerican, 2e-4],
  ['asian-bs-discrete-lord-5y', createAsianConverter(5), 0.03],
] as const)('matches the published set %s', async (id, convertProduct, accuracy) => {
  const { inputs, cases } = published.sets.find((set) => set.id === id) as Row;
  const rows = cases.map((fields: Row) => ({ ...inputs, ...fields })).filter(({ lower }: Row) => !lower);
  expect(rows.length).toBeGreaterThan(1);
  for (const row of rows) {
    const { model, vol, v0, kappa, theta, sigma, rho, spot, rate, dividend } = row;
    const params = model === 'heston' ? { v0, kappa, theta, sigma, rho } : { vol };
    const price = row.american ?? row.value;
    const error = await getError({
      model,
      params,
      market: { spot, rate, dividend },
      product: convertProduct(row),
      price,
    });
    expect(error, JSON.stringify(row)).toBeLessThan(accuracy);
  }
});
