import { readBook, readChain } from '@surr/market';
import { expect, test } from 'vitest';
import { calibrateSurface } from '../chain/local-vol/calibrate-surface.ts';
import { valuePositions } from './value-positions.ts';

const quotes = [90, 100, 110].map((strike) => ({ years: 0.5, strike, vol: 0.2, forward: 100 }));
const fit = await calibrateSurface(await readChain(quotes));

test('a book of rows is refused with the expected layout', async () => {
  const rows = [{ type: 'put', strike: 95, expiry: 0.5 }];
  await expect(fit.value(rows)).rejects.toThrow(/an array for each field.*got an array of rows/);
  await expect(valuePositions(fit, rows)).rejects.toThrow(/an array for each field/);
});

test("readBook's whole result is refused with the field to pass", async () => {
  const file = await readBook(new Blob(['type,strike,expiry\nput,95,0.5\n']));
  await expect(valuePositions(fit, file)).rejects.toThrow(/the field contracts of readBook's result/);
});

test('a missing await is named in the error', async () => {
  await expect(calibrateSurface(readChain(quotes))).rejects.toThrow(/got a promise, which needs await/);
});
