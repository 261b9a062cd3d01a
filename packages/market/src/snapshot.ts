import type { WarningList } from '@surr/kernel';

/** The quotes of one underlying at one instant, as implied vols. It round-trips through JSON. */
export interface Snapshot extends WarningList {
  /** The ticker, such as `SPX`, or `unnamed`. */
  readonly underlying: string;
  /** The class of the underlying. */
  readonly kind: UnderlyingKind;
  /** The vols of American options exclude the early-exercise premium. */
  readonly exercise: Exercise;
  /** The instant of the quotes, and how it was determined. */
  readonly valuation: SnapshotTime;
  /** Set if it is dated on a day with no session, so that its quotes are probably a copy of the day before's. */
  readonly stale?: true;
  /**
   * The `spot` option, the file's spot, or else `paritySpot`. It does not affect forwards that the quotes determine.
   * Absent if none of them is known.
   */
  readonly spot?: number;
  /**
   * The present value of the first forward, and of the given dividends before it. Absent if it is over 45 days away.
   */
  readonly paritySpot?: number;
  /** The given cash dividends with a future ex-date, in date order. Absent if there are none. */
  readonly dividends?: readonly DatedDividend[];
  /** The fields of the `conventions` option that define the exchange's calendar. Absent if none was given. */
  readonly calendar?: ExchangeCalendar;
  /** Free text above the file's table, a line each. */
  readonly remarks: readonly string[];
  /** The expiries, in order of settlement. There is at least one. */
  readonly expiries: readonly Expiry[];
  /** The count of dropped options by reason. With the expiries' quotes they sum to the file's option count. */
  readonly dropped: Readonly<Partial<Record<DropReason, number>>>;
  /** Present with the option `includeOrigin`. */
  readonly origin?: SnapshotOrigin;
}

/** How a file was interpreted. */
export interface SnapshotOrigin {
  /** The sheets of a workbook, or the members of an archive, that were read. */
  readonly sheets: readonly string[];
  /** Set for a matrix by strike and expiry. Its `columns` are then those of one record for each cell. */
  readonly isMatrix: boolean;
  /** The columns of the first table that were read. `number` counts from 1. */
  readonly columns: readonly { readonly field: string; readonly name: string; readonly number: number }[];
  /** The number of rows in the file that are futures, shares or totals. */
  readonly otherRowCount: number;
  /** The source of the valuation time. */
  readonly time: InputOrigin;
  /** The source of the spot. */
  readonly spot: InputOrigin;
  /** The source of the discounts. */
  readonly rate: InputOrigin;
}

/** A rate may come from put-call `parity`, and a spot from the first `forward`. */
export interface InputOrigin {
  /** Where the value came from. */
  readonly source: 'column' | 'title' | 'option' | 'parity' | 'forward' | 'none';
  /** The name of the column or the option. Absent for other sources. */
  readonly name?: string;
}

/** Each expiry of a `volatility` index has a different future as its underlying, so they do not form one surface. */
export type UnderlyingKind = 'index' | 'stock' | 'volatility' | 'crypto' | 'unknown';
export type Exercise = 'european' | 'american';

/** Times are like `17:30`. */
export interface ExchangeCalendar {
  /**
   * An IANA time zone. It starts a calendar with no holidays, and needs `open` and `close`. By default, the zone of the
   * built-in calendar.
   */
  readonly zone?: string;
  /** The opening time, in the exchange's zone. By default, that of the built-in calendar. */
  readonly open?: string;
  /** The closing time, in the exchange's zone. By default, that of the built-in calendar. */
  readonly close?: string;
  /** Additional days with no session. None by default. */
  readonly holidays?: readonly string[];
}

export interface DatedDividend {
  /** The ex-date, as `2024-05-10`. */
  readonly date: string;
  /** Actual/365 years from the valuation instant to the open of the ex-date. */
  readonly time: number;
  /** The cash amount per share, in the units of the spot. */
  readonly amount: number;
}

/** Instants are ISO 8601 on the exchange's clock, with its offset: `2024-01-05T16:00:00-05:00`. */
export interface SnapshotTime {
  /** The valuation instant. */
  readonly instant: string;
  /**
   * `stamp`: the file's time, or `lastTrade`: its latest trade, if in a session; otherwise the `lastClose` before it.
   * `close`: a date with no time. `asOf`: that option. `nominal`: a placeholder for an undated table with expiries in
   * years or days, whose dates are then arbitrary.
   */
  readonly basis: 'stamp' | 'lastTrade' | 'lastClose' | 'close' | 'asOf' | 'nominal';
  /** The file's own time, or its date alone. Absent if it gives neither. */
  readonly stamp?: string;
}

/** The options that settle at one instant. */
export interface Expiry {
  /** The day of settlement at the exchange, as `2024-02-16`. */
  readonly date: string;
  /** The option root, such as `SPXW`. Roots that settle together are joined by `+`. Empty if the file has none. */
  readonly root: string;
  /** The settlement instant, as ISO 8601 with the exchange's offset. */
  readonly settlement: string;
  /** Whether this is the month's standard series: for SPX, the one that settles at the third Friday's open. */
  readonly monthly: boolean;
  /** Actual/365, from the valuation instant to the settlement instant. */
  readonly years: number;
  /** The forward price at settlement. */
  readonly forward: number;
  /** Put-call parity, the file's own forwards, its deltas, or the spot with the rate and dividends. */
  readonly forwardBasis: 'parity' | 'file' | 'delta' | 'spot';
  /** The present value of 1 paid at settlement. */
  readonly discount: number;
  /**
   * This expiry's own `parity`; the rate of the nearest `neighbour` with a precise parity rate; the best `rough`
   * estimate if there is none; a given `rate`; or `none`, for a discount of 1.
   */
  readonly discountBasis: 'parity' | 'neighbour' | 'rough' | 'rate' | 'none';
  /** The mid vol, interpolated at the forward. */
  readonly atmVol: number;
  /** The out-of-the-money quotes, as implied vols. */
  readonly quotes: ExpiryQuotes;
  /** The strikes of the options that were dropped for a bid above the ask. Absent if there are none. */
  readonly crossedStrikes?: readonly number[];
  /** For `computeVix`. Present for European options with bid and ask prices of both types. */
  readonly varianceStrip?: VarianceStrip;
}

/** The options that Cboe's method takes from one expiry, and the variance that they replicate. */
export interface VarianceStrip {
  /** The variance that the options replicate, per year. */
  readonly variance: number;
  /** The forward, by parity at the one strike where the call and the put are closest in price. */
  readonly forward: number;
  /** The highest strike that is not above `forward`. */
  readonly centralStrike: number;
  /** Increasing: puts below the central strike, and calls above it. */
  readonly strikes: readonly number[];
}

/** Columns of equal length, by increasing strike: puts below the forward, and calls at or above it. */
export interface ExpiryQuotes {
  /** The strikes, in increasing order. */
  readonly strike: readonly number[];
  /** Strike over forward. */
  readonly moneyness: readonly number[];
  /** The vol of the mid price, or the file's own in a table of vols. */
  readonly vol: readonly number[];
  /** The implied vols of the bids. Absent without bids and asks. */
  readonly bidVol?: readonly number[];
  /** The implied vols of the asks. Absent without bids and asks. */
  readonly askVol?: readonly number[];
}

/** A quote is counted under the first of these that applies. */
export type DropReason =
  | 'otherRoot'
  | 'expired'
  | 'notTraded'
  | 'noBid'
  | 'noAsk'
  | 'noQuote'
  | 'crossed'
  | 'duplicate'
  | 'noForward'
  | 'inTheMoney'
  | 'noImpliedVol';
