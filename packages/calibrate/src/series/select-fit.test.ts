import { expect, test } from 'vitest';
import { selectFit } from './select-fit.ts';

const createFit = (id, time, fields = {}) => {
  const valuation = { instant: `2024-01-${time}:00-05:00`, stamp: `2024-01-${fields.stamp ?? time}:00-05:00` };
  return { format: 'surr-fit', id, underlying: 'SPX', valuation, ...fields };
};
const SERIES = [
  createFit(0, '04T10:00'),
  createFit(1, '04T16:00'),
  createFit(2, '05T09:45'),
  createFit(3, '05T15:30'),
  createFit(4, '05T16:00'),
  createFit(5, '05T16:00', { stale: true, stamp: '07T11:00' }),
  createFit(6, '08T16:00'),
  createFit(7, '08T16:00', { underlying: 'RUT' }),
];

test.each([
  [{ at: '2024-01-04' }, 1],
  [{ at: '2024-01-05' }, 4],
  [{ at: '2024-01-05 open' }, 2],
  [{ at: '2024-01-05 15:45' }, 3],
  [{ at: '2024-01-05T9:45' }, 2],
  [{ at: '2024-01-07' }, 5],
  [{ at: '2024-01-08', underlying: '^spx' }, 6],
  [{ underlying: 'RUT' }, 7],
])('%j selects fit %i, in any order and from lines of JSON', async (options, id) => {
  expect((await selectFit(SERIES, options)).id).toBe(id);
  expect((await selectFit(['', ...SERIES.map((fit) => JSON.stringify(fit)).reverse()], options)).id).toBe(id);
});

test.each([
  [{ underlying: 'SPX' }, 'has 7 fits of SPX from 2024-01-04 10:00 to 2024-01-08 16:00; select one with at'],
  [{ at: '2024-01-08' }, 'has 2 fits of SPX, RUT at 2024-01-08 16:00; select one with underlying'],
  [{ at: '2024-01-06' }, 'There is no fit at 2024-01-06: the series has 8 fits'],
  [{ at: '2024-02-30' }, 'at must be all, open, close'],
  [{ at: '' }, 'at must be all, open, close'],
])('%j is rejected', (options, message) => expect(selectFit(SERIES, options)).rejects.toThrow(message));

test('a truncated line is named', () =>
  expect(selectFit([JSON.stringify(SERIES[0]), '{"format":"su'])).rejects.toThrow('Line 2 is not JSON'));
