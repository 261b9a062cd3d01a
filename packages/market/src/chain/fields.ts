import { parseDescription } from '../instruments/descriptions.ts';
import { isNullCell } from '../records/cells.ts';
import { parseAmount, parseNumber } from '../records/numbers.ts';
import { type OptionSymbol, parseSymbol } from '../symbols.ts';
import type { Cell } from '../tables/sheet.ts';
import { parseAnyStamp } from '../time/dates.ts';
import { parseTenorYears } from '../time/tenors.ts';
import { findBuiltInUnderlying, normalizeTicker } from '../underlyings.ts';

/**
 * The default column names of each field, in order of precedence, normalized by `toColumnKey`. A name that ends in `?`
 * has other meanings too, and applies only if the column's cells fit the field. `key` is a key of a map in JSON, and
 * `side` is also a name that is only `call` or `put`. A column goes to the first field that takes it.
 */
const LEG_COLUMN_NAMES = {
  symbol: `contractsymbol? optionsymbol? occsymbol? optionroot? instrumentname? option? contractname? contractid?
    contract? instrument? ticker? symbol? instid? code? id? name? description? security? side? key?`,
  bid: 'bid bestbid bidprice bidpx bp?',
  ask: 'ask bestoffer bestask askprice offer offerprice askpx ap?',
  price: `mid midprice midpoint optionprice marketprice price? premium? mark markprice settle? settlement? settleprice
    settlementprice settlepr sttlmpric side?`,
  last: 'last lastprice lastsale ltp lasttradeprice lasttradedprice pxlast latest? close? closeprice clspric',
  vol: 'impliedvol impliedvolatility implvolatility implvol iv midiv midvol markiv vol? volatility sigma',
  bidVol: 'bidvol? bidiv ivbid',
  askVol: 'askvol? askiv ivask',
  delta: '',
  markPrice: '',
  volume: 'volume totalvolume totaltradedvolume contracts noofcontracts ttltradgvol volm',
};

const COLUMN_NAMES = {
  ...LEG_COLUMN_NAMES,
  underlying: `underlyingsymbol underlyingticker actsymbol tckrsymb underlying? ticker? secid symbol? stock? asset?
    currency? name? key?`,
  root: 'root optionroot? rootsymbol tradingclass',
  expiry: `expiration expirationdate expiry expirydate expiredate exdate expdate maturitydate maturity xprydt
    lasttradedateorcontractmonth tenor? term? key?`,
  date: `quotedatetime quotereadtime downloadedat datetime quotedate date tradedate datadate valuationdate asof asofdate
    timestamp snapshottime traddt regularmarkettime`,
  creationTime: '',
  quoteTime: 'quotetimeinlong lastquotelastupdated latestquotet quotetimestamp? quotetime? time? ts?',
  lastTrade: 'lasttradedate lasttradetime',
  years: 'years expiryyears maturityyears timetoexpiry timetomaturity ttm tte texp tau t?',
  days: 'days dte daystoexpiry daystoexpiration daystomaturity dtm',
  time: 'quotetime? time?',
  type: `optiontype cpflag callput putcall optiontyp optntp iscall type? right? cp? pc? side? kind? flag? class? option?
    key?`,
  strike: 'strike strikeprice strkpric exerciseprice k key?',
  moneyness: 'moneyness forwardmoneyness spotmoneyness kf ks',
  exercise: 'exercisestyle exercisetype exercise? style?',
  settlesAtOpen: 'amsettlement',
  spot: `spot spotprice underlyinglast underlyingprice activeunderlyingprice underlyingclose stockprice indexprice
    currentprice underlyingvalue undrlygpric unadjusted? regularmarketprice underlying? stock? s0 s? price? close?`,
  spotBid: 'underlyingbid',
  spotAsk: 'underlyingask',
  forward: 'forward forwardprice fwd f?',
  rate: 'rate interestrate riskfreerate rf r',
  dividendYield: 'dividendyield divyield dividend q',
};

const [PRICE, TIME] = ['(?:price|pr|px|value)', '(?:date|dt|day|time|timestamp|datetime|ts|at|on|unix)'];
const UNDERLYING = '(?:underlying|underlier|undly?|und|stock|stk|spot|index|asset|equity)(?:asset|stock|index)?';
const EXPIRY = '(?:exp|expir(?:y|ies|e|ation)?|mat|maturit(?:y|ies))';

/** The patterns of other names. They apply if no name above does, and only if the column's cells fit the field. */
export const NAME_PATTERNS: readonly (readonly [Field, RegExp])[] = Object.entries({
  symbol: '.*(?:symbol|ticker|code|identifier|contract|instrument).*',
  bid: `(?:best|top|option|closing|close|px)?(?:bid|buy(?=price))1?${PRICE}?1?`,
  ask: `(?:best|top|option|closing|close|px)?(?:ask|offer|sell(?=price))1?${PRICE}?1?`,
  price: `(?:option|opt|market|mkt|mid|px|observed|actual)+(?:${PRICE}|premium|mid|quote|settle)?s?|prices`,
  last: `(?:option|opt)?(?:last|close|closing|trade|traded)+${PRICE}`,
  vol: '(?:mid|market|mkt|option|bs|black)?(?:imp(?:l|lied)?vol(?:s|atility|atilities)?|iv[ms]?|ivol)(?:mid|market|mkt|pct)?|(?:market|mkt)vol|volmid',
  underlying: `(?:${UNDERLYING}|chain)(?:symbol|sym|ticker|name)`,
  expiry: `(?:option|contract)?${EXPIRY}s?${TIME}?`,
  date: `(?:quote|snap(?:shot)?|fetch|download|scrap|collect|collection|retriev|capture?|pull|extract|extraction|query|data|val|valuation|eval|evaluation|pric|pricing|obs|observation|effective|eff|business|session|market|report|reporting|cob|eod|ref|reference|trading|current|asof|todays?)(?:e|ed)?${TIME}|today|${TIME}(?:of(?:data|quote)|downloaded|fetched|collected|stamp)`,
  quoteTime: `(?:last)?updated?${TIME}?`,
  lastTrade: `last(?:day|date)?traded?${TIME}?|trade(?:time|timestamp)`,
  years: `(?:t|ttm|tte|tau|time|term|tenor|(?:time)?(?:to)?${EXPIRY})(?:in)?(?:years?|yrs?)|(?:years?|yrs?|t|time)(?:to|until)${EXPIRY}|yearfrac(?:tion)?`,
  days: `(?:t|ttm|tte|dte|time|term|tenor|(?:time)?(?:to)?${EXPIRY})(?:in)?days|(?:calendar)?days?(?:(?:to|till|until)${EXPIRY}|left|remaining)|remainingdays`,
  type: '.*(?:type|kind|right|class|flag|side).*|c(?:all)?(?:or)?p(?:ut)?.*|put(?:or)?call.*',
  strike: `(?:option)?strikes?${PRICE}?s?k?`,
  spot: `(?:current)?${UNDERLYING}(?:spot|last|close|mid|level|${PRICE})+s?0?|(?:last|close|${PRICE})+(?:of)?${UNDERLYING}`,
  forward: `(?:imp|impl|implied)?(?:forward|fwd)${PRICE}?`,
  rate: 'riskfree(?:interest)?(?:rate)?|rfr|rfrate',
}).map(([field, pattern]) => [field as Field, new RegExp(`^(?:${pattern})$`)]);

export type Field = keyof typeof COLUMN_NAMES;
/** The fields of one option. A side-by-side table has each twice, as `callBid` and `putBid`. */
export type LegField = keyof typeof LEG_COLUMN_NAMES;
export type SideField = `${'call' | 'put'}${Capitalize<LegField>}`;

/** The name of each field's column. Matching ignores case, spaces and punctuation. */
export type ColumnMap = Readonly<Partial<Record<Field | SideField, string>>>;

export const FIELDS = Object.keys(COLUMN_NAMES) as Field[];
export const LEG_FIELDS = Object.keys(LEG_COLUMN_NAMES) as LegField[];
/** `~field` stands for any name that matches the field's pattern. */
export const DEFAULT_NAMES: readonly FieldName[] = FIELDS.flatMap((field) =>
  parseFieldNames(field, `${COLUMN_NAMES[field]} ~${field}?`),
);

export interface FieldName {
  readonly field: Field;
  readonly key: string;
  /** Whether it applies only if the column's cells fit the field. */
  readonly isAmbiguous: boolean;
}

export function parseFieldNames(field: Field, names: string): FieldName[] {
  return (names.match(/\S+/g) ?? []).map((name) => ({
    field,
    key: name.replace('?', ''),
    isAmbiguous: name.endsWith('?'),
  }));
}

const MAX_NAME_LENGTH = 100;

export function getSideField(sign: number, field: Field): SideField {
  return `${sign > 0 ? 'call' : 'put'}${field[0].toUpperCase()}${field.slice(1)}` as SideField;
}

/** 1 for a call, -1 for a put, and 0 for other text. India's exchanges add the style, as in CE and PA. */
export function parseSign(text: string): number {
  if (text === 'call' || text === 'C') return 1;
  if (text === 'put' || text === 'P') return -1;
  return Number(/^\s*(?:c[ae]?|call.*)\s*$/i.test(text)) - Number(/^\s*(?:p[ae]?|put.*)\s*$/i.test(text));
}

/** Parses a symbol, or a description such as `SPX US 03/15/24 P4500 Index`. */
export function parseOptionName(text: string): OptionSymbol | undefined {
  const symbol = parseSymbol(text);
  const description = symbol || text.length > MAX_NAME_LENGTH ? undefined : parseDescription(text.trim().toUpperCase());
  if (description?.strike === undefined) return symbol;
  const { ticker, seriesRoot, day, type, strike } = description;
  return {
    stem: { root: seriesRoot ?? normalizeTicker(ticker), expiry: day, isTicker: !seriesRoot },
    isCall: type === 'call',
    strike,
  };
}

/** A number under either decimal mark, with or without a percent sign. */
export function parseLooseNumber(text: string): number {
  const plainValue = parseNumber(text, '.');
  if (!Number.isNaN(plainValue)) return plainValue;
  const digits = text.replace('%', '');
  const value = parseAmount(digits, '.');
  return Number.isNaN(value) ? parseAmount(digits, ',') : value;
}

const TICKER = /^[A-Z][A-Z&-]{0,11}\d{0,2}(?:[./-][A-Z])?$/;
const isNumber = (text: string): boolean => !Number.isNaN(parseLooseNumber(text));
const isDate = (text: string): boolean => parseAnyStamp(text) !== undefined;
const isBuiltIn = (text: string): boolean => findBuiltInUnderlying(normalizeTicker(text)) !== undefined;

/** The test of one cell, for fields that are not numbers. */
const CELL_TESTS: Partial<Record<Field, (text: string, key: string) => boolean>> = {
  symbol: (text) => parseOptionName(text) !== undefined,
  underlying: (text, key) => {
    if (key === 'underlying') return !isNumber(text);
    if (key === 'ticker') return !/\d{3}.*[A-Z]|[A-Z].*\d{4}/.test(text);
    return isBuiltIn(text) || (!['currency', 'key'].includes(key) && TICKER.test(normalizeTicker(text)));
  },
  root: (text) => TICKER.test(text.trim()),
  expiry: (text, key) => isDate(text) || parseTenorYears(text) > 0 || (key !== 'key' && isNumber(text)),
  date: isDate,
  quoteTime: isDate,
  lastTrade: isDate,
  time: (text) => /^\s*\d\d?:\d\d/.test(text) || isDate(text),
  type: (text) => parseSign(text) !== 0,
  strike: (text, key) => isNumber(text) && (key !== 'key' || (parseLooseNumber(text) > 0 && !isDate(text))),
  exercise: (text) => /^\s*[ae]/i.test(text),
};

/** Whether sample `cells`, under a name with several meanings, fit `field`. */
export function areCellsOfField(field: Field, key: string, cells: readonly Cell[]): boolean {
  const texts = cells.filter((cell) => !isNullCell(cell)).map(String);
  const isMatch = (text: string): boolean => (CELL_TESTS[field] ?? isNumber)(text, key);
  // Futures and totals may be listed among the options.
  if (field === 'symbol' || field === 'type') return texts.some(isMatch);
  // An exchange's list has a few tickers such as 360ONE and S&P500.
  if (field === 'underlying') return 2 * texts.filter(isMatch).length > texts.length;
  // These names are the underlying's if every option has the same price.
  if (key === 'price' || key === 'close') {
    const isConstant = texts.length > 2 && new Set(texts).size === 1 && parseLooseNumber(texts[0]) > 1;
    if (isConstant !== (field === 'spot')) return false;
  }
  // `Vol` is also short for volume.
  const values = key.endsWith('vol') && !key.startsWith('~') ? texts.map(parseLooseNumber) : [];
  if (values.every(Number.isInteger) && values.some((value) => value === 0 || value > 500)) return false;
  return texts.length > 0 && texts.slice(0, 20).every(isMatch);
}
