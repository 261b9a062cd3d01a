import {
  createIntervalRule,
  type FieldSchemas,
  nonNegative,
  optional,
  positive,
  requireArray,
  requireFields,
  requireFunction,
  requireMatch,
  requireNumber,
  requireSignal,
  requireString,
  type Schema,
  selectSchema,
} from '@surr/kernel';
import { type Interval, LOCAL_VOL_RANGES } from '@surr/pricing';
import { isDateOrInstant } from '../../valuation/calendar.ts';

/** Selects the quotes that match every given field. */
export interface QuoteSelector {
  /**
   * A listed expiry's date, such as `2024-02-16`, its settlement instant, or its years. One that has passed selects
   * nothing. Every expiry by default.
   */
  readonly expiry?: string | number;
  /** The option root, such as `SPXW`, to distinguish two roots that expire on one date. Every root by default. */
  readonly root?: string;
  /** One strike, or the lowest and the highest. Every strike by default. */
  readonly strike?: number | Interval;
}

export interface QuoteWeight extends QuoteSelector {
  /** Multiplies the quotes' loss. From 0, which excludes them, to 1,000. Other quotes have 1. */
  readonly weight: number;
}

/** An implied vol that the surface must have. Give one of `strike` and `moneyness`. */
export interface PinnedVol {
  /** A date, an instant or years, as in a book. It need not be listed. One that has passed pins nothing. */
  readonly expiry: string | number;
  /** The option root, such as `SPXW`. Required only to distinguish two roots that expire on one date. */
  readonly root?: string;
  /** The strike, in the units of the spot. Required unless `moneyness` is given. */
  readonly strike?: number;
  /** The strike over the forward. Required unless `strike` is given. */
  readonly moneyness?: number;
  /** The implied vol, as a decimal: 0.2 is 20%. */
  readonly vol: number;
}

/** A scheduled jump of the underlying, such as an earnings release. One that has passed has no effect. */
export interface ScheduledEvent {
  /**
   * The date of the first session that trades on the news, or the time of the news, as `2016-01-26 16:30` on the
   * exchange's clock or as years.
   */
  readonly date: string | number;
  /** The standard deviation of the jump's log return, as 0.06. By default the term structure implies it. */
  readonly move?: number;
}

/** The options of `calibrateSurface` that can serve every snapshot of a series. */
export interface SurfaceOptions {
  /** Quotes to leave out of the fit and of its result. Default none. */
  readonly exclude?: readonly QuoteSelector[];
  /**
   * The weights of selected quotes in the loss. If two entries select one quote, the later applies. None by default.
   */
  readonly weights?: readonly QuoteWeight[];
  /** Implied vols that the surface must have. They take precedence over every quote. None by default. */
  readonly pins?: readonly PinnedVol[];
  /** Further events are implied by the term structure. Default none. */
  readonly events?: readonly ScheduledEvent[];
  /**
   * The variance of a weekend day or a holiday over that of a trading day, from 0.01 to 1. By default daily expiries
   * imply it, and without them it is 0.1.
   */
  readonly closedDayWeight?: number;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called after each expiry, with the number fitted so far and in all. */
  readonly onProgress?: (progress: { readonly done: number; readonly count: number }) => void;
}

const MAX_WEIGHT = 1000;
/** Every earlier expiry is fitted below every pin, and each event adds knots to the clock. */
const MAX_PIN_OR_EVENT_COUNT = 1000;

function requireTextOrYears(text: Schema): Schema {
  const years = requireNumber(createIntervalRule(...LOCAL_VOL_RANGES.expiry));
  return selectSchema((value) => (typeof value === 'string' ? text : years));
}

function requireShortArray(element: Schema): Schema {
  const array = requireArray(element);
  const tooLong = requireMatch(`an array of at most ${MAX_PIN_OR_EVENT_COUNT} elements`, () => false);
  return selectSchema((value) => (Array.isArray(value) && value.length > MAX_PIN_OR_EVENT_COUNT ? tooLong : array));
}

function isStrikeRange(value: unknown): boolean {
  const [low, high, ...rest] = value as unknown[];
  return typeof low === 'number' && typeof high === 'number' && low >= 0 && low <= high && rest.length === 0;
}

export function describeSurfaceOptions(): FieldSchemas<SurfaceOptions> {
  const expiry = requireTextOrYears(
    requireMatch('years, a date like 2024-03-15 or an instant with its offset', (text) =>
      isDateOrInstant(text as string),
    ),
  );
  const root = optional(requireString());
  const [strike, strikeRange] = [requireNumber(positive), requireMatch('a low and a high strike', isStrikeRange)];
  const selector = {
    expiry: optional(expiry),
    root,
    strike: optional(selectSchema((value) => (Array.isArray(value) ? strikeRange : strike))),
  };
  const weight = requireNumber(createIntervalRule(0, MAX_WEIGHT));
  const vol = requireNumber(createIntervalRule(1e-3, 10));
  const move = optional(
    requireNumber({
      text: 'a decimal from 0 to 1, as 0.06 for 6%',
      accepts: (value) => nonNegative.accepts(value) && value <= 1,
    }),
  );
  return {
    exclude: optional(requireArray(requireFields<QuoteSelector>(selector))),
    weights: optional(requireArray(requireFields<QuoteWeight>({ ...selector, weight }))),
    pins: optional(
      requireShortArray(
        requireFields<PinnedVol>({ expiry, root, strike: optional(strike), moneyness: optional(strike), vol }),
      ),
    ),
    events: optional(
      requireShortArray(requireFields<ScheduledEvent>({ date: requireTextOrYears(requireString()), move })),
    ),
    closedDayWeight: optional(requireNumber(createIntervalRule(0.01, 1))),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}
