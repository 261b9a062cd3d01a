import { memoize } from '../memoize.ts';
import { type Day, formatDay, getDateParts, isWeekend, Weekday } from './clock.ts';
import { computeEasterDay, type DayKind } from './us-calendar.ts';

/** Dates are `MMDD`, for every year, or `YYYYMMDD`. */
interface CalendarRules {
  readonly closedDates: string;
  readonly halfDates?: string;
  readonly hasEasterHolidays?: boolean;
  isMovableHoliday?(monthDate: string, weekday: number, year: number): boolean;
}

function createCalendar({
  closedDates,
  halfDates = '',
  hasEasterHolidays,
  isMovableHoliday,
}: CalendarRules): (day: Day) => DayKind {
  return memoize((day: Day) => {
    const { year, weekday } = getDateParts(day);
    const date = formatDay(day).replaceAll('-', '');
    const isListed = (dates: string): boolean =>
      dates.split(' ').some((listed) => listed === date || listed === date.slice(4));
    const isEaster = hasEasterHolidays && [-2, 1].includes(day - computeEasterDay(year));
    if (isWeekend(day) || isEaster || isListed(closedDates) || isMovableHoliday?.(date.slice(4), weekday, year))
      return 'closed';
    return isListed(halfDates) ? 'half' : 'full';
  });
}

export const getEurexDayKind = createCalendar({
  closedDates: '0101 0501 1224 1225 1226 1231',
  hasEasterHolidays: true,
});

export const getEuronextDayKind = createCalendar({
  closedDates: '0101 0501 1225 1226',
  halfDates: '1224 1231',
  hasEasterHolidays: true,
});

/** The bank holidays of May that were moved for an anniversary or a jubilee, from 2012. */
const MOVED_BANK_HOLIDAYS = ['20120528', '20200504', '20220530'];

export const getLondonDayKind = createCalendar({
  closedDates: '0101 1225 1226 20120604 20120605 20200508 20220602 20220603 20220919 20230508',
  halfDates: '1224 1231',
  hasEasterHolidays: true,
  // The first and last Mondays of May, the last of August, and the substitutes for holidays on a weekend.
  isMovableHoliday: (monthDate, weekday, year) =>
    weekday === Weekday.monday
      ? /050[1-7]|0[58](?:2[5-9]|3.)|010[23]|122[78]/.test(monthDate) && !MOVED_BANK_HOLIDAYS.includes(year + monthDate)
      : weekday === Weekday.monday + 1 && /122[78]/.test(monthDate),
});

/** India's exchanges publish these each year. Those to 2025 follow the Python package exchange_calendars. */
const INDIA_MOVABLE_HOLIDAYS: Readonly<Record<number, string>> = {
  2015: '0217 0306 0402 0403 0917 0925 1022 1111 1112 1125',
  2016: '0307 0324 0325 0415 0419 0706 0905 0913 1011 1012 1031 1114',
  2017: '0224 0313 0404 0626 0825 1019 1020',
  2018: '0213 0302 0329 0330 0822 0913 0920 1018 1107 1108 1123',
  2019: '0304 0321 0417 0419 0429 0605 0812 0902 0910 1008 1021 1028 1112',
  2020: '0221 0310 0402 0406 0410 0525 1116 1130',
  2021: '0311 0329 0402 0421 0513 0721 0819 0910 1015 1104 1105 1119',
  2022: '0301 0318 0415 0503 0809 0831 1005 1024 1026 1108',
  2023: '0307 0330 0404 0407 0629 0919 1024 1114 1127',
  2024: '0122 0308 0325 0329 0411 0417 0520 0617 0717 1101 1115 1120',
  2025: '0226 0314 0331 0410 0418 0827 1021 1022 1105',
  2026: '0115 0303 0326 0331 0403 0528 0626 0914 1020 1110 1124',
};

export const getIndiaDayKind = createCalendar({
  closedDates: '0126 0414 0501 0815 1002 1225',
  isMovableHoliday: (monthDate, _, year) => INDIA_MOVABLE_HOLIDAYS[year]?.includes(monthDate) ?? false,
});
