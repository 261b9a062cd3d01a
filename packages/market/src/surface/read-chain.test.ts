import { expect, test } from 'vitest';
import { readChain, readChains } from './read-chains.ts';

const createRows = (underlying: string, date: string): Record<string, unknown>[] =>
  [90, 100, 110].map((strike) => ({ underlying, date, expiry: '2024-06-21', spot: 100, strike, vol: 0.2 }));

test('readChain returns the one snapshot that readChains yields', async () => {
  const rows = createRows('SPX', '2024-01-05');
  expect([await readChain(rows, { rate: 0.05 })]).toEqual(await Array.fromAsync(readChains(rows, { rate: 0.05 })));
});

test('readChain refuses a file with several times', async () => {
  const rows = [...createRows('SPX', '2024-01-04'), ...createRows('SPX', '2024-01-05')];
  await expect(readChain(rows)).rejects.toThrow(/2 snapshots.*use readChains/);
});

test('readChain refuses several underlyings, unless one is selected', async () => {
  const rows = [...createRows('SPX', '2024-01-05'), ...createRows('RUT', '2024-01-05')];
  await expect(readChain(rows)).rejects.toMatchObject({ advisedOptions: [{ name: 'underlying' }] });
  expect((await readChain(rows, { underlying: 'RUT' })).underlying).toBe('RUT');
});

test('date selects the snapshots of one day, and builds no other', async () => {
  const unusable = createRows('SPX', '2024-01-03').map((row) => ({ ...row, expiry: '2024-01-02' }));
  const rows = [...unusable, ...createRows('SPX', '2024-01-04'), ...createRows('SPX', '2024-01-05')];
  const [, expected] = await Array.fromAsync(readChains(rows, { rate: 0.05 }));
  expect(await Array.fromAsync(readChains(rows, { rate: 0.05, date: '2024-01-05' }))).toEqual([expected]);
  expect((await readChain(rows, { rate: 0.05, date: '2024-01-04' })).warnings).toEqual(expected.warnings);
  expect(await Array.fromAsync(readChains(rows, { date: '2024-01-08' }))).toEqual([]);
  await expect(readChain(rows, { date: '2024-01-08' })).rejects.toThrow('no snapshot');
  await expect(readChain(rows, { date: 'soon' })).rejects.toMatchObject({ field: 'date' });
});
