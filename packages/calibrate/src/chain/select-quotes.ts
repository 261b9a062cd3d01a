import {
  createInputError,
  type FieldSchemas,
  finite,
  optional,
  positive,
  requireArray,
  requireChoice,
  requireMatch,
  requireNumber,
  requireNumberArray,
  requireString,
  selectSchema,
} from '@surr/kernel';
import type { Expiry, Snapshot } from '@surr/market';
import type { Interval } from '@surr/pricing';

export interface Selection {
  /**
   * The expiries to fit: the well-quoted one nearest each number of months, those that settle on the given dates, or
   * all that are well quoted. A number far from every expiry is rejected. By default, those nearest 1, 2, 3, 6, 9 and
   * 12 months, however far.
   */
  readonly expiries?: 'all' | readonly (number | string)[];
  /** The range of ln(K / F) / (ATM vol x √T). By default, -3 to 1.5. */
  readonly deviations?: Interval;
  /**
   * How the vol errors are weighted: `equal`, the default; `spread`, which divides by the squared bid-ask spread; or
   * `vega`, which approximates a fit in price.
   */
  readonly weighting?: Weighting;
}

const WEIGHTINGS = ['equal', 'spread', 'vega'] as const;
export type Weighting = (typeof WEIGHTINGS)[number];

/** The quotes to fit, as columns. Each expiry's rows are together, and `slices` says where. */
export interface SelectedQuotes {
  readonly slices: readonly { readonly expiry: Expiry; readonly from: number; readonly to: number }[];
  readonly columns: Readonly<Record<'expiry' | 'strike' | 'moneyness' | 'vol' | 'bidVol' | 'askVol', Float64Array>>;
  /** With a mean of 1; absent when all are equal. */
  readonly weight?: Float64Array;
  readonly deviations: Interval;
  readonly weighting: Weighting;
}

const DEFAULT_MONTHS = [1, 2, 3, 6, 9, 12];
/** A well-quoted expiry has this many quotes in range, on both sides of the forward, and two days or more to run. */
const MIN_QUOTE_COUNT = 5;
const MIN_EXPIRY = 2 / 365;
/** Bounds the weight of a quote whose bid equals its ask. */
const MIN_SPREAD = 5e-4;

/**
 * A requested term may differ from its expiry by a month, or by this fraction of itself: before the last expiry, and
 * after it.
 */
const [MAX_RELATIVE_GAP, MAX_RELATIVE_OVERSHOOT] = [1 / 3, 0.1];

export function describeSelection(): FieldSchemas<Selection> {
  const [date, months] = [requireString(), requireNumber(positive)];
  const list = requireArray(selectSchema((entry) => (typeof entry === 'string' ? date : months)));
  const all = requireMatch("'all' or an array of months and dates", (expiries) => expiries === 'all');
  return {
    expiries: optional(selectSchema((expiries) => (Array.isArray(expiries) && expiries.length > 0 ? list : all))),
    deviations: optional(requireNumberArray(finite)),
    weighting: optional(requireChoice(WEIGHTINGS)),
  };
}

interface Candidate {
  readonly expiry: Expiry;
  readonly rows: readonly number[];
}

export function selectQuotes(snapshot: Snapshot, selection: Selection, defaultMonths = DEFAULT_MONTHS): SelectedQuotes {
  const { expiries, deviations = [-3, 1.5], weighting = 'equal' } = selection;
  const [low, high] = deviations;
  if (deviations.length !== 2 || !(low < high)) {
    throw createInputError(RangeError, 'deviations', `must be a low and a higher number, got ${deviations.join(', ')}`);
  }
  const candidates = snapshot.expiries.map((expiry): Candidate => {
    const isInRange = (row: number): boolean => getDeviation(expiry, row) >= low && getDeviation(expiry, row) <= high;
    return { expiry, rows: [...expiry.quotes.strike.keys()].filter(isInRange) };
  });
  const bothSides = low < 0 && high > 0;
  const wellQuoted = candidates.filter(({ expiry, rows }) => {
    const sides = new Set(rows.map((row) => expiry.quotes.moneyness[row] < 1));
    return rows.length >= MIN_QUOTE_COUNT && expiry.years >= MIN_EXPIRY && (sides.size === 2 || !bothSides);
  });
  const selected = new Set(
    expiries === 'all' ? wellQuoted : matchExpiries(expiries, defaultMonths, candidates, wellQuoted),
  );
  if (selected.size === 0) {
    throw new RangeError(
      `No expiry has ${MIN_QUOTE_COUNT} quotes from ${low} to ${high} deviations and two days or more to run. ` +
        'Widen the deviations, or name the expiries by date.',
    );
  }
  return {
    ...gatherColumns(
      candidates.filter((candidate) => selected.has(candidate)),
      weighting,
    ),
    deviations,
    weighting,
  };
}

function getDeviation({ quotes, atmVol, years }: Expiry, row: number): number {
  return Math.log(quotes.moneyness[row]) / (atmVol * Math.sqrt(years));
}

function matchExpiries(
  requested: readonly (number | string)[] | undefined,
  defaultMonths: readonly number[],
  all: Candidate[],
  wellQuoted: Candidate[],
): Candidate[] {
  const getMonths = ({ expiry }: Candidate): number => 12 * expiry.years;
  const lastMonths = Math.max(...wellQuoted.map(getMonths));
  const getGap = (target: number, candidate: Candidate): number => Math.abs(getMonths(candidate) - target);
  const isNear = (target: number, candidate: Candidate): boolean =>
    !requested ||
    getGap(target, candidate) <=
      Math.max(1, target * (target > lastMonths ? MAX_RELATIVE_OVERSHOOT : MAX_RELATIVE_GAP));

  const byDate: Candidate[] = [];
  const targets = new Set<number>();
  for (const [index, entry] of (requested ?? defaultMonths).entries()) {
    if (typeof entry === 'string') byDate.push(findByDate(all, entry, index));
    else if (wellQuoted.length === 0 || !requested || wellQuoted.some((candidate) => isNear(entry, candidate)))
      targets.add(entry);
    else {
      const nearest = wellQuoted.reduce((a, b) => (getGap(entry, b) < getGap(entry, a) ? b : a));
      const reason = `must be a number of months near a well-quoted expiry, got ${entry}: the nearest is ${nearest.expiry.date}, at ${getMonths(nearest).toFixed(1)} months`;
      throw createInputError(RangeError, 'expiries', reason, index);
    }
  }
  // The standard series hold most of the trading. Where they are too few or too far, the others fill in.
  const monthlies = wellQuoted.filter(({ expiry }) => expiry.monthly);
  const selected = new Set(byDate);
  for (const pool of monthlies.length >= targets.size ? [monthlies, wellQuoted] : [wellQuoted]) {
    // The closest pair first, so that no target takes an expiry that suits another better.
    const pairs = [...targets].flatMap((target) =>
      pool.filter((candidate) => isNear(target, candidate)).map((candidate) => ({ target, candidate })),
    );
    for (const { target, candidate } of pairs.sort(
      (a, b) => getGap(a.target, a.candidate) - getGap(b.target, b.candidate),
    )) {
      if (!selected.has(candidate) && targets.delete(target)) selected.add(candidate);
    }
  }
  return [...selected];
}

function findByDate(all: readonly Candidate[], date: string, index: number): Candidate {
  const quoted = all.filter(({ rows }) => rows.length > 0);
  const matches = quoted.filter(({ expiry }) => expiry.date === date);
  if (matches.length > 0) return matches.find(({ expiry }) => expiry.monthly) ?? matches[0];
  const dates = [...new Set(quoted.map(({ expiry }) => expiry.date))].join(', ');
  const reason = `must be the date of an expiry with quotes in range, got ${date}. There are ${dates}.`;
  throw createInputError(RangeError, 'expiries', reason, index);
}

export function gatherColumns(
  selected: readonly Candidate[],
  weighting: Weighting,
): Omit<SelectedQuotes, 'deviations' | 'weighting'> {
  const rowCount = selected.reduce((sum, { rows }) => sum + rows.length, 0);
  const [strike, moneyness, vol, bidVol, askVol] = (['strike', 'moneyness', 'vol', 'bidVol', 'askVol'] as const).map(
    (name) => {
      const column = new Float64Array(rowCount);
      let index = 0;
      for (const { expiry, rows } of selected) {
        const values = expiry.quotes[name];
        for (const row of rows) column[index++] = values?.[row] ?? Number.NaN;
      }
      return column;
    },
  );
  let to = 0;
  const slices = selected.map(({ expiry, rows }) => {
    to += rows.length;
    return { expiry, from: to - rows.length, to };
  });
  const expiry = new Float64Array(rowCount);
  for (const slice of slices) expiry.fill(slice.expiry.years, slice.from, slice.to);
  const columns = { expiry, strike, moneyness, vol, bidVol, askVol };
  if (weighting === 'equal') return { slices, columns };

  const weight = vol.map((mid, i) => {
    if (weighting === 'spread') return Math.max(askVol[i] - bidVol[i], MIN_SPREAD) ** -2;
    const totalVol = mid * Math.sqrt(expiry[i]);
    return expiry[i] * Math.exp(-((totalVol / 2 - Math.log(moneyness[i]) / totalVol) ** 2));
  });
  if (weight.some(Number.isNaN)) throw new RangeError('weighting by spread needs a bid and an ask for every quote');
  const mean = weight.reduce((sum, entry) => sum + entry) / weight.length;
  return { slices, columns, weight: weight.map((entry) => entry / mean) };
}
