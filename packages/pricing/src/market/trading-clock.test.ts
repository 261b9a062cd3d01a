import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTradingClock } from './trading-clock.ts';

/** From the close of a Friday, whose weekend starts 8 hours later. */
const closures = Array.from({ length: 58 }, (_, week) => ({
  from: (7 * week + 1 / 3) / 365,
  to: (7 * week + 7 / 3) / 365,
}));
const SCHEDULE = { closures, closedDayWeight: 0.1, expiries: [7 / 365, 14 / 365], pulses: [], surges: [] };

test("Friday's close to Monday's is a trading day and two light ones, and a year is about 1", () => {
  const { getClockTime } = createTradingClock({ ...SCHEDULE, expiries: [3, 4, 5, 6, 7].map((day) => day / 365) });
  const [monday, tuesday] = [3, 4].map((day) => getClockTime(day / 365));
  expect(monday / (tuesday - monday)).toBeCloseTo(1.2, 6);
  expect(getClockTime(1)).toBeCloseTo(1, 1);
  expect(getClockTime(5) - getClockTime(2)).toBeCloseTo(3, 12);
});

test('a pulse adds its duration, and a surge multiplies its span', () => {
  const base = createTradingClock(SCHEDULE);
  const pulses = [{ from: 0.01, to: 0.013, duration: 0.05 }];
  const { getClockTime } = createTradingClock({ ...SCHEDULE, pulses, surges: [{ from: 0.1, to: 0.2, factor: 3 }] });
  expect(getClockTime(0.01)).toBeCloseTo(base.getClockTime(0.01), 6);
  expect(getClockTime(0.013)).toBeCloseTo(base.getClockTime(0.013) + 0.05, 6);
  expect((getClockTime(0.2) - getClockTime(0.1)) / (base.getClockTime(0.2) - base.getClockTime(0.1))).toBeCloseTo(3, 4);
});

test('the rate is positive and is the derivative of the clock time, whose inverse is the calendar time', () => {
  const time = fc.integer({ min: 1, max: 2e6 }).map((count) => count / 1e6);
  fc.assert(
    fc.property(time, time, fc.double({ min: 0.01, max: 1, noNaN: true }), (from, at, closedDayWeight) => {
      const clock = createTradingClock({
        ...SCHEDULE,
        closedDayWeight,
        pulses: [{ from, to: from + 0.1, duration: 0.2 }],
      });
      expect(clock.getRate(at)).toBeGreaterThan(0);
      expect((clock.getClockTime(at + 1e-8) - clock.getClockTime(at - 1e-8)) / 2e-8).toBeCloseTo(clock.getRate(at), 4);
      expect(clock.getCalendarTime(clock.getClockTime(at))).toBeCloseTo(at, 11);
    }),
    { numRuns: 50 },
  );
});

test('closures out of order are refused', () => {
  expect(() => createTradingClock({ ...SCHEDULE, closures: closures.toReversed() })).toThrow('clock.closures[1]');
});
