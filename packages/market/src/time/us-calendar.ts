import { memoize } from '../memoize.ts';
import { type Day, findNextWeekday, formatDay, getDateParts, isWeekend, toDay, Weekday } from './clock.ts';

/** A `holiday` is a domestic one, on whose morning overnight markets may trade. On a `closed` day nothing does. */
export type DayKind = 'full' | 'half' | 'holiday' | 'closed';

/** The September 2001 attacks, Hurricane Sandy, and four days of national mourning. */
const UNSCHEDULED_CLOSURES = [
  ...['2001-09-11', '2001-09-12', '2001-09-13', '2001-09-14', '2012-10-29', '2012-10-30'],
  ...['2004-06-11', '2007-01-02', '2018-12-05', '2025-01-09'],
];

/** The calendar of the US stock and option exchanges, by their present rules. Holidays are right from 1998. */
export const getUsDayKind: (day: Day) => DayKind = memoize(classifyDay);

function classifyDay(day: Day): DayKind {
  if (isWeekend(day) || UNSCHEDULED_CLOSURES.includes(formatDay(day))) return 'closed';
  const { year, month, date, weekday } = getDateParts(day);
  const isDate = (inMonth: number, onDate: number): boolean => month === inMonth && date === onDate;
  // A Saturday holiday is observed on the Friday, unless that is in the previous year; a Sunday holiday, on the Monday.
  const isObservedHoliday = (inMonth: number, onDate: number): boolean =>
    isDate(inMonth, onDate) ||
    (weekday === Weekday.friday && isDate(inMonth, onDate - 1)) ||
    (weekday === Weekday.monday && isDate(inMonth, onDate + 1));
  const isFirstWeekdayFrom = (expectedWeekday: number, inMonth: number, fromDate: number): boolean =>
    month === inMonth && weekday === expectedWeekday && date >= fromDate && date < fromDate + 7;

  if (isObservedHoliday(1, 1) || isObservedHoliday(12, 25) || day === computeEasterDay(year) - 2) return 'closed';
  const isHoliday =
    isFirstWeekdayFrom(Weekday.monday, 1, 15) || // Martin Luther King Day
    isFirstWeekdayFrom(Weekday.monday, 2, 15) || // Washington's Birthday
    isFirstWeekdayFrom(Weekday.monday, 5, 25) || // Memorial Day
    (year >= 2022 && isObservedHoliday(6, 19)) ||
    isObservedHoliday(7, 4) ||
    isFirstWeekdayFrom(Weekday.monday, 9, 1) || // Labor Day
    isFirstWeekdayFrom(Weekday.thursday, 11, 22); // Thanksgiving
  if (isHoliday) return 'holiday';
  return isDate(7, 3) || isFirstWeekdayFrom(Weekday.friday, 11, 23) || isDate(12, 24) ? 'half' : 'full';
}

/** The Sunday after the paschal full moon, by the Gregorian epacts of 1900 to 2199. */
export function computeEasterDay(year: number): Day {
  const daysAfterEquinox = (19 * (year % 19) + 24) % 30;
  // The tables move the two latest full moons back a day, so that Easter is never after 25 April.
  const fullMoon = toDay(year, 3, 21) + daysAfterEquinox - (daysAfterEquinox >= 28 ? 1 : 0);
  return findNextWeekday(fullMoon + 1, Weekday.sunday);
}
