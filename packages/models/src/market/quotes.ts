import {
  checkValue,
  createInputError,
  createIntervalRule,
  type FieldSchemas,
  finite,
  getBroadcastLength,
  optional,
  type Rule,
  requireFields,
  requireNumberArray,
} from '@surr/kernel';

/** Quotes of many days, as columns of equal length. `panelQuotes` in `@surr/market` makes them from files. */
export interface SurfaceQuotes {
  /** Days since 1970-01-01. */
  readonly date: ArrayLike<number>;
  /** The times to expiry, in years. */
  readonly expiry: ArrayLike<number>;
  /** Strike over forward. */
  readonly moneyness: ArrayLike<number>;
  /** The quoted implied vols, as decimals. */
  readonly vol: ArrayLike<number>;
  /** The VIX as a decimal: 0.2 for 20 points. It and each feature have one value a day. */
  readonly vix: ArrayLike<number>;
  /** Additional daily inputs, by name. None by default. */
  readonly features?: Readonly<Record<string, ArrayLike<number>>>;
}

export interface CheckedQuotes extends Readonly<Record<'date' | 'expiry' | 'moneyness' | 'vol', Float64Array>> {
  /** VIX, and then the requested features. */
  readonly daily: readonly Float64Array[];
}

/** The upper bounds reject vols given in percent. */
export const DECIMAL_VIX_RULE: Rule = { text: 'a decimal from 0.01 to 4', accepts: (vix) => vix >= 0.01 && vix <= 4 };
export const DECIMAL_VOL_RULE: Rule = { text: 'a decimal above 0, up to 5', accepts: (vol) => vol > 0 && vol <= 5 };

/** Columns of other names are accepted. The limits on expiry and moneyness bound the size of a day's table of prices. */
function describeQuotes(featureNames: readonly string[]): FieldSchemas<SurfaceQuotes> {
  const features = requireFields(
    Object.fromEntries(featureNames.map((name) => [name, requireNumberArray(finite)])),
    {},
  );
  return {
    date: requireNumberArray(finite),
    expiry: requireNumberArray(createIntervalRule(1e-4, 50)),
    moneyness: requireNumberArray(createIntervalRule(1e-4, 1e4)),
    vol: requireNumberArray(DECIMAL_VOL_RULE),
    vix: requireNumberArray(DECIMAL_VIX_RULE),
    features: featureNames.length > 0 ? features : optional(features),
  };
}

export function checkQuotes(name: string, quotes: SurfaceQuotes, featureNames: readonly string[]): CheckedQuotes {
  checkValue(name, quotes, requireFields(describeQuotes(featureNames), { unsupported: /^weights?$/ }));
  const date = Float64Array.from(quotes.date);
  if (date.length === 0) throw createInputError(TypeError, name, 'must be columns of one quote or more, got none');
  const readColumn = (field: string, values: ArrayLike<number>): Float64Array => {
    getBroadcastLength({ date, [`${name}.${field}`]: values });
    return Float64Array.from(values);
  };
  const readDailyColumn = (field: string, values: ArrayLike<number>): Float64Array => {
    const column = readColumn(field, values);
    const byDate = new Map(Array.from(date, (day, row) => [day, column[row]]));
    const row = column.findIndex((value, i) => value !== byDate.get(date[i]));
    if (row < 0) return column;
    const conflict = `${column[row]} and ${byDate.get(date[row])} on day ${date[row]}`;
    throw createInputError(RangeError, `${name}.${field}`, `must have one value a day, got ${conflict}`, row);
  };
  return {
    date,
    expiry: readColumn('expiry', quotes.expiry),
    moneyness: readColumn('moneyness', quotes.moneyness),
    vol: readColumn('vol', quotes.vol),
    daily: [
      readDailyColumn('vix', quotes.vix),
      ...featureNames.map((feature) => readDailyColumn(`features.${feature}`, quotes.features?.[feature] ?? [])),
    ],
  };
}
