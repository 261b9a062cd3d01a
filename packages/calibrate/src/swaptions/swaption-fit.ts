import {
  acceptAny,
  checkAndBroadcast,
  checkChoice,
  checkFields,
  type FieldSchemas,
  finite,
  getBroadcastLength,
  type Numbers,
} from '@surr/kernel';
import type { DayCount, SwaptionSnapshot } from '@surr/market';
import {
  type DiscountCurve,
  type HullWhiteParams,
  type HullWhiteVol,
  hullWhiteBermudanPrice,
  hullWhiteSwaptionPrice,
  mapContracts,
  parSwapCurve,
  type Swaption,
  swapRate,
} from '@surr/pricing';
import type { StopReason } from '../methods/method.ts';

export const SWAPTION_FIT_FORMAT = { format: 'surr-swaption-fit', version: 1 } as const;

/** The result of `calibrateSwaptions`, as plain data. It has the snapshot's fields. */
export interface SwaptionReport extends SwaptionSnapshot {
  readonly model: 'hull-white';
  /** σ is a vol of the continuously compounded short rate, whatever `dayCount` is. */
  readonly params: HullWhiteVol;
  /** The standard errors of the parameters in the fit of a constant σ to every quote. */
  readonly stdErrors: Readonly<Record<string, number>>;
  /** Why the search ended. A minimum with a parameter on a bound is `onBound`. */
  readonly stopReason: StopReason | 'onBound';
  /** The stop reason, as text. */
  readonly message: string;
  /** The years to the common end of the swaptions that σ was fitted to. Absent if σ is constant. */
  readonly coterminal?: number;
  /** The model's vol for each of `quotes`, in the quote's convention. */
  readonly modelVol: readonly number[];
  /** Whether σ was fitted to each of `quotes`. */
  readonly isFitted: readonly boolean[];
  /** The RMS residual of the fitted quotes, in basis points of the quoted vol. */
  readonly rmseBp: number;
}

interface SwaptionRow extends Swaption {
  readonly exercise?: 'european' | 'bermudan';
  readonly notional: number;
}

type Column<Value extends string> = Value | readonly Value[];

/** Each field is one value or a column. Times are in years from the fit's date. */
export interface SwaptionBook {
  /** Whether the holder may pay or receive the fixed rate. */
  readonly type: Column<'payer' | 'receiver'>;
  /** A Bermudan's first exercise date. */
  readonly expiry: Numbers;
  /** The length of the underlying swap, in years. */
  readonly tenor: Numbers;
  /** A decimal in the fit's day count. At the money by default, and where it is NaN. */
  readonly strike?: Numbers;
  /** The exercise style, `european` by default. A Bermudan may be exercised at the start of each fixed period. */
  readonly exercise?: Column<'european' | 'bermudan'>;
  /** The swap's notional, which is negative for a short position. 1 by default. */
  readonly notional?: Numbers;
}

/** `dv01` is the gain if every par rate rises by a basis point, and `vega` if σ does. */
export type SwaptionValuation = Readonly<Record<'price' | 'forwardRate' | 'dv01' | 'vega', Float64Array>>;

/** Hull-White fitted to swaptions. Its enumerable fields are plain data, which `JSON.stringify` saves for `loadSwaptionFit`. */
export interface SwaptionFit extends SwaptionReport, Readonly<typeof SWAPTION_FIT_FORMAT> {
  /** With `params`, the model that the functions of `@surr/pricing` take. */
  readonly curve: DiscountCurve;
  value(book: SwaptionBook): SwaptionValuation;
}

export const BP = 1e-4;

/** What a rate of 1 pays in a year. The pricers take rates that pay 1. */
function getAccrualFactor(dayCount: DayCount): number {
  return dayCount === 'actual/360' ? 365 / 360 : 1;
}

/** Converts a quoted vol to the pricers' rates. A lognormal vol is relative, and has no unit. */
export function getVolFactor({ volType, dayCount }: SwaptionSnapshot): number {
  return volType === 'normal' ? getAccrualFactor(dayCount) : 1;
}

/** `shift` is added to every quoted par rate. */
export function bootstrapCurve({ parRates, dayCount, frequency }: SwaptionSnapshot, shift = 0): DiscountCurve {
  const rates = parRates.rates.map((rate) => (rate + shift) * getAccrualFactor(dayCount));
  return parSwapCurve({ tenors: parRates.tenors, rates, frequency });
}

export function createSwaptionFit(report: SwaptionReport): SwaptionFit {
  return Object.defineProperties({ ...SWAPTION_FIT_FORMAT, ...report } as SwaptionFit, {
    curve: { value: bootstrapCurve(report) },
    value: { value: (book: SwaptionBook) => valueSwaptions(report, book) },
  });
}

function describeBook(): FieldSchemas<SwaptionBook> {
  const field = acceptAny();
  return { type: field, expiry: field, tenor: field, strike: field, exercise: field, notional: field };
}

function valueSwaptions(report: SwaptionReport, book: SwaptionBook): SwaptionValuation {
  const { notional = 1, ...terms } = checkFields('book', book, describeBook);
  const notionals = checkAndBroadcast('notional', notional, getBroadcastLength({ ...book }), finite);
  const { params, frequency, dayCount } = report;
  const accrualFactor = getAccrualFactor(dayCount);
  const [curve, curveUp, curveDown] = [0, BP, -BP].map((shift) => bootstrapCurve(report, shift));
  const { sigma } = params;
  const sigmaUp =
    typeof sigma === 'number' ? sigma + BP : { ...sigma, values: Array.from(sigma.values, (value) => value + BP) };
  const rows = mapContracts(
    { ...terms, notional: notionals },
    ({ type, expiry, tenor, strike: quoted = Number.NaN, exercise = 'european', notional }: SwaptionRow) => {
      const isBermudan = checkChoice('exercise', exercise, ['european', 'bermudan']) === 'bermudan';
      const rate = swapRate(curve, { expiry, tenor, frequency });
      const swaption = { type, expiry, tenor, frequency, strike: Number.isNaN(quoted) ? rate : quoted * accrualFactor };
      const getValue = (changes: Partial<HullWhiteParams>): number =>
        notional *
        (isBermudan ? hullWhiteBermudanPrice : hullWhiteSwaptionPrice)({ ...params, curve, ...changes }, swaption);
      const price = getValue({});
      const dv01 = (getValue({ curve: curveUp }) - getValue({ curve: curveDown })) / 2;
      return { price, forwardRate: rate / accrualFactor, dv01, vega: getValue({ sigma: sigmaUp }) - price };
    },
  );
  const getColumn = (field: keyof SwaptionValuation): Float64Array => Float64Array.from(rows, (row) => row[field]);
  return {
    price: getColumn('price'),
    forwardRate: getColumn('forwardRate'),
    dv01: getColumn('dv01'),
    vega: getColumn('vega'),
  };
}
