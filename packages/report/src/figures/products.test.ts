import type { ProductPrice } from '@surr/pricing';
import { expect, test } from 'vitest';
import { productFigures } from './products.ts';

const result: ProductPrice = {
  price: 5,
  stdError: 0,
  bias: 0,
  converged: true,
  method: 'closedForm',
  years: 1,
  profile: { spots: [110, 90], prices: [2, 11], stdErrors: [0, 0] },
  outcomes: [
    { name: 'called', time: 0.5, probability: 0.75 },
    { name: 'knocked in', probability: 0.25 },
  ],
};

test('each product has its value in order of spot and its outcomes, and a list has their total', () => {
  const figures = productFigures({ results: [{ ...result, id: 'note' }, result], spot: 100 });
  expect(figures).toMatchObject([
    {
      title: 'note: value against the spot',
      data: [
        { x: [90, 110], y: [11, 2] },
        { x: [100], y: [5] },
      ],
    },
    { data: [{ x: ['called<br>0.5 y', 'knocked<br>in'], y: [75, 25] }] },
    { title: 'Product 2: value against the spot' },
    {},
    { title: 'All products: value against the spot', data: [{ y: [22, 4] }, { y: [10] }] },
    { kind: 'table' },
  ]);
});

test('profiles at different spots are not added', () => {
  const other = { ...result, profile: { spots: [80], prices: [20], stdErrors: [0] } };
  expect(() => productFigures({ results: [result, other], spot: 100 })).toThrow('same spots');
});
