import { readChains } from '@surr/market';
import { describe, expect, test } from 'vitest';
import { calibrateSurface, loadFit } from '../../index.ts';
import { getHestonVols, measureArbitrage, measureOmittedExpiry, measureRepricingBp } from './surface.test-support.ts';

/** A chain at the close of Wednesday 3 January 2024, with an expiry after each of `days` and the given total vols. */
async function createChain(days, getTotalVols, underlying = 'XYZ', conventions = {}) {
  const rows = days.flatMap((day) => {
    const [scale] = getTotalVols(day, [1]);
    const moneyness = Array.from({ length: 21 }, (_, i) => Math.exp((i / 5 - 2.4) * scale));
    return [...getTotalVols(day, moneyness)].map((totalVol, i) => {
      const vol = totalVol / Math.sqrt(day / 365);
      return [100, underlying, '2024-01-03', formatDay(day), 'put', 100 * moneyness[i], vol - 5e-4, vol + 5e-4].join();
    });
  });
  const text = ['spot,underlying,date,expiry,type,strike,bid_iv,ask_iv', ...rows].join('\n');
  const options = { rate: 0, conventions: { exercise: 'european', ...conventions } };
  return (await readChains(new TextEncoder().encode(text), options).next()).value;
}

const toDate = (day) => new Date(Date.UTC(2024, 0, 3 + day));
const formatDay = (day) => toDate(day).toJSON().slice(0, 10);
/** 15 January is Martin Luther King Day. */
const isClosed = (day) => toDate(day).getUTCDay() % 6 === 0 || day === 12;
const listDays = (count) => Array.from({ length: count }, (_, i) => i + 1);
const countDays = (day, weight) => listDays(day).reduce((sum, other) => sum + (isClosed(other) ? weight : 1), 0);
const getVariance = (fit, day) => (fit.getVols({ expiry: day / 365, moneyness: 1 })[0] ** 2 * day) / 365;

describe('closed days', async () => {
  const createDailyChain = (weight) =>
    createChain(
      listDays(23).filter((day) => !isClosed(day)),
      (day, moneyness) => {
        const time = countDays(day, weight) / 252;
        return getHestonVols(time, moneyness).map((vol) => vol * Math.sqrt(time));
      },
    );
  const chain = await createDailyChain(0.2);

  test.each(['2024-01-08', '2024-01-16', '2024-01-22'])(
    '%s, after a weekend, is predicted without its quotes',
    async (date) => {
      expect(await measureOmittedExpiry(chain, date)).toBeLessThan(8);
      expect(await measureOmittedExpiry(chain, date, { closedDayWeight: 1 })).toBeGreaterThan(20);
    },
  );

  test.each([0.2, 1])('daily expiries imply the weight %f, and no event', async (weight) => {
    const { surface, events } = await calibrateSurface(await createDailyChain(weight));
    expect(surface.clock.closedDayWeight).toBeCloseTo(weight, 1);
    expect(events).toEqual([]);
  });

  test("the caller's holidays count, and coins have none", async () => {
    const getTotalVols = (day, moneyness) => moneyness.map(() => 0.3 * Math.sqrt(day / 365));
    const getRatio = async (day, ...parameters) => {
      const fit = await calibrateSurface(await createChain([2, 9, 16], getTotalVols, ...parameters));
      // Around noon.
      const getIncrease = (end) => getVariance(fit, end - 0.15) - getVariance(fit, end - 0.2);
      return getIncrease(day) / getIncrease(8);
    };
    expect(await getRatio(3)).toBeCloseTo(0.1, 1);
    expect(await getRatio(6)).toBeCloseTo(1, 1);
    expect(await getRatio(6, 'XYZ', { holidays: ['2024-01-09'] })).toBeCloseTo(0.1, 1);
    expect(await getRatio(3, 'BTC')).toBeCloseTo(1, 1);
  });
});

describe('events', async () => {
  // A 6% jump on the night before Wednesday 24 January, day 21, on a vol of 30%.
  const dailyVariance = 0.3 ** 2 / 252;
  const getExpectedVariance = (day) => dailyVariance * countDays(day, 0.1) + (day >= 21 ? 0.06 ** 2 : 0);
  const chain = await createChain([2, 9, 16, 23, 30, 37], (day, moneyness) =>
    moneyness.map(() => Math.sqrt(getExpectedVariance(day))),
  );

  test('the term structure implies the week and the move', async () => {
    const { events } = await calibrateSurface(chain);
    expect(events).toMatchObject([{ date: '2024-01-26', move: expect.closeTo(0.06, 3), basis: 'implied' }]);
    expect([365 * events[0].from, 365 * events[0].to]).toEqual([expect.closeTo(16), expect.closeTo(23)]);
  });

  test.each([
    [{ date: '2024-01-24', move: 0.06 }, 'given'],
    [{ date: '2024-01-23 16:30' }, 'dated'],
    [{ date: 20.5 / 365 }, 'dated'],
  ])('%j puts the jump on its day, also without the expiry after it', async (event, basis) => {
    const events = [{ date: '2023-10-25' }, event];
    const fit = await calibrateSurface(chain, { events });
    expect(fit.events).toMatchObject([{ date: '2024-01-24', move: expect.closeTo(0.06, 3), basis }]);
    for (const day of [20, 21])
      expect(Math.abs(getVariance(fit, day) / getExpectedVariance(day) - 1)).toBeLessThan(0.015);
    expect(await measureOmittedExpiry(chain, '2024-01-26', { events })).toBeLessThan(15);
  });

  test('events before the first expiry and after the last have their moves, no arbitrage, a consistent local vol, and are saved', async () => {
    const events = [
      { date: '2024-01-04', move: 0.02 },
      { date: '2024-01-24', move: 0.06 },
      { date: '2024-02-14', move: 0.05 },
    ];
    const fit = await calibrateSurface(chain, { events });
    const getIncrease = (day) => getVariance(fit, day) - getVariance(fit, day - 1);
    expect(Math.sqrt(getVariance(fit, 1) - getIncrease(2))).toBeCloseTo(0.02, 3);
    expect(Math.sqrt(getIncrease(42) - getIncrease(41)) / 0.05).toBeCloseTo(1, 1);
    expect(getIncrease(41) / dailyVariance).toBeCloseTo(1, 0);
    expect(measureArbitrage(fit, 300)).toBeLessThan(1e-10);
    expect(measureRepricingBp(fit, 300, 48).rms).toBeLessThan(2);
    const loaded = await loadFit(JSON.stringify(fit));
    expect(loaded).toEqual(fit);
    expect(getVariance(loaded, 20.7)).toBe(getVariance(fit, 20.7));
  });

  test('a move that the quotes contradict is reduced, and one that they cannot imply is required', async () => {
    const fit = await calibrateSurface(chain, { events: [{ date: '2024-01-10', move: 0.2 }] });
    expect(fit.insideSpread).toBe(1);
    expect(fit.events[0].move ** 2).toBeLessThan(getExpectedVariance(9) - getExpectedVariance(2));
    expect(fit.warningDetails).toContainEqual(expect.objectContaining({ code: 'eventMoveReduced' }));
    await expect(calibrateSurface(chain, { events: [{ date: '2024-04-24' }] })).rejects.toMatchObject({
      field: 'events[0].move',
    });
    await expect(calibrateSurface(chain, { events: [{ date: 'soon' }] })).rejects.toMatchObject({
      field: 'events[0].date',
    });
    await expect(calibrateSurface(chain, { events: [{ date: '2024-01-24', move: 6 }] })).rejects.toThrow('0.06 for 6%');
  });
});
