import type { Venue } from '../symbols.ts';
import type { DateOrder } from '../time/stamps.ts';
import type { Field } from './fields.ts';

export type VolUnit = 'decimal' | 'percent';

/** A vendor's overrides of the default column names, units and clock. No code branches on the vendor's identity. */
export interface Vendor {
  /** Alternative sets of column keys that identify its files. `=ce` stands for a cell `CE`, or a name that starts so. */
  readonly signatures: readonly string[];
  /** Column keys that precede the default ones. Empty text disables the field. */
  readonly columns?: Readonly<Partial<Record<Field, string>>>;
  /** Column keys that do not have their default meaning. */
  readonly ignoredKeys?: readonly string[];
  /** For vols whose size leaves the unit ambiguous. */
  readonly volUnit?: VolUnit;
  /** Set if its rates and yields are percentages with no percent sign. */
  readonly hasPercentRates?: true;
  readonly hasStrikesInThousandths?: true;
  /** Tickers by the vendor's security id. */
  readonly tickers?: ReadonlyMap<string, string>;
  /** For dates that leave the order ambiguous. */
  readonly dateOrder?: DateOrder;
  /** The zone of times with no offset, by the field that has them. Defaults to the exchange's. */
  readonly zones?: Readonly<Partial<Record<string, string>>>;
  /** The time of the quotes on a date with no time. Defaults to 0, the close. */
  readonly minutesBeforeClose?: number;
  /** The column key that indicates that `creationTime` is an instrument's listing time. */
  readonly instrumentListKey?: string;
  /** The defaults for an underlying that is not built in. */
  readonly venue?: Venue;
  readonly underlyingCategory?: 'indices' | 'stocks';
}

/** Deribit's underlying_price is each expiry's future. */
const DERIBIT: Omit<Vendor, 'signatures'> = {
  columns: { forward: 'underlyingprice', spot: 'indexprice estimateddeliveryprice', creationTime: 'creationtimestamp' },
  ignoredKeys: ['underlyingprice'],
  instrumentListKey: 'expirationtimestamp',
  volUnit: 'percent',
  venue: 'deribit',
};

/** The first with a matching signature applies. The default names cover the other vendors. */
export const VENDORS: Readonly<Record<string, Vendor>> = {
  cboeJson: { signatures: ['option currentprice timestamp'], volUnit: 'decimal', zones: { date: 'UTC' } },
  cboeDataShopEndOfDay: {
    signatures: ['bideod askeod'],
    columns: {
      ...{ bid: 'bideod', ask: 'askeod', vol: 'impliedvolatility1545' },
      ...{ spot: '', spotBid: 'underlyingbideod', spotAsk: 'underlyingaskeod' },
    },
  },
  // The columns keep their suffix on half days, when the time is 12:45.
  cboeDataShop1545: {
    signatures: ['bid1545 ask1545', 'impliedvolatility1545'],
    columns: {
      ...{ bid: 'bid1545', ask: 'ask1545', vol: 'impliedvolatility1545', last: '' },
      ...{ spot: 'activeunderlyingprice1545', spotBid: 'underlyingbid1545', spotAsk: 'underlyingask1545' },
    },
    volUnit: 'decimal',
    minutesBeforeClose: 15,
  },
  optionsDx: { signatures: ['cbid pbid underlyinglast'], volUnit: 'decimal', underlyingCategory: 'stocks' },
  // Its root is a code of before 2010, and a close comes from a join with the table of securities.
  optionMetrics: {
    signatures: ['exdate cpflag strikeprice'],
    columns: { root: '', last: '', spot: 'close' },
    volUnit: 'decimal',
    hasStrikesInThousandths: true,
    tickers: new Map(Object.entries({ 108105: 'SPX', 102480: 'NDX', 102434: 'RUT' })),
    underlyingCategory: 'indices',
  },
  deribitVols: {
    ...DERIBIT,
    signatures: ['markiv'],
    columns: {
      ...DERIBIT.columns,
      vol: 'markiv',
      markPrice: 'markprice',
      delta: 'delta',
      bid: '',
      ask: '',
      price: '',
      last: '',
    },
  },
  deribitPrices: { ...DERIBIT, signatures: ['instrumentname underlyingindex', 'instrumentname creationtimestamp'] },
  // Also TD Ameritrade, whose API it inherited.
  schwab: {
    signatures: ['putcall quotetimeinlong', 'putcall interestrate daystoexpiration'],
    columns: { settlesAtOpen: 'settlementtype' },
    ignoredKeys: ['tradedate'],
    volUnit: 'percent',
    hasPercentRates: true,
    zones: { quoteTime: 'UTC' },
  },
  tradier: {
    signatures: ['biddate askdate'],
    columns: { quoteTime: 'askdate' },
    ignoredKeys: ['tradedate'],
    zones: { quoteTime: 'UTC' },
  },
  thetaData: { signatures: ['msofday right'], columns: { time: 'msofday' }, hasStrikesInThousandths: true },
  thinkorswim: { signatures: ['bx ax'], dateOrder: 'monthFirst' },
  yahoo: {
    signatures: ['lasttradedate contractsymbol', 'lasttradedate impliedvolatility inthemoney'],
    zones: { lastTrade: 'UTC' },
  },
  // The settlement price of an option that did not trade is a model's, and on the day of expiry the underlying's.
  india: {
    signatures: ['=ce', 'optiontyp', 'optntp', 'ltp', 'underlyingvalue'],
    columns: { last: 'close clspric closeprice' },
    ignoredKeys: ['settlepr', 'sttlmpric', 'settleprice'],
    dateOrder: 'dayFirst',
    venue: 'india',
  },
};

export function detectVendor(keys: readonly string[]): Vendor | undefined {
  const hasKeys = (signature: string): boolean => signature.split(' ').every((key) => keys.includes(key));
  return Object.values(VENDORS).find(({ signatures }) => signatures.some(hasKeys));
}

/** HistoricalOptionData has these in the header but omits them from the rows. */
export const OPTIONAL_TRAILING_COLUMNS = ['optionalias', 'ivbid', 'ivask'];
