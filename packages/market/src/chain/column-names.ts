import { memoize } from '../memoize.ts';
import { toColumnKey } from '../records/header.ts';
import { DEFAULT_NAMES, NAME_PATTERNS } from './fields.ts';
import { VENDORS } from './vendors.ts';

/** In order of precedence. */
export const MATCH_KINDS = ['exact', 'nested', 'pattern'] as const;

/** One interpretation of a column's name. */
export interface NameReading {
  readonly key: string;
  /** 1 if the name says that the column is for calls, -1 for puts, and otherwise 0. */
  readonly sign: number;
  /** `nested` if `key` is only the last part of a path such as `details.strike`. */
  readonly match: (typeof MATCH_KINDS)[number];
}

const KNOWN_KEYS = new Set([
  ...DEFAULT_NAMES.map(({ key }) => key),
  ...Object.values(VENDORS).flatMap(({ columns = {} }) => Object.values(columns).flatMap((names) => names.split(' '))),
]);
KNOWN_KEYS.delete('');
const MAX_NAME_LENGTH = 100;
const SIDE_WORDS = [
  { sign: 1, words: ['calloptions', 'calloption', 'calls', 'call', 'ce', 'c'] },
  { sign: -1, words: ['putoptions', 'putoption', 'puts', 'put', 'pe', 'p'] },
];
/** Objects whose fields are not the option's current ones, as in `prevDailyBar.close` and R's `Open.Price`. */
const OTHER_OBJECT = /trade|prev|open|high|low|div|earn/;

/** pandas' suffixes for repeated and merged columns, Yahoo's `.raw`, a currency or zone, and Barchart's `~`. */
const DECORATION = /(?:_[xy]|\.\d\d?|\.raw|[\s_(]+(?:usd|eur|inr|rs|utc|gmt|e[sd]?t)\)?)$|[%~*$€£₹#]/gi;

/** The interpretations of a name such as `Bid`, `C_BID`, `bid_x`, `CE.bidprice` or `underlying_asset.price`. */
export const listNameReadings: (name: string) => NameReading[] = memoize((name: string) => {
  const bareName = name.slice(0, MAX_NAME_LENGTH).replace(DECORATION, '');
  const key = toColumnKey(bareName);
  if (!/[a-z]/.test(key)) return [{ key, sign: 0, match: 'exact' }];
  const readings = readKey(key, 0, 'exact');
  if (KNOWN_KEYS.has(key)) return readings;
  const path = bareName.split('.').map(toColumnKey);
  const last = path.pop() as string;
  for (const { sign, words } of SIDE_WORDS) {
    if (key.length > 1 && words.includes(key)) return [...readings, ...readKey('side', sign, 'exact')];
    const rests = words.flatMap((word) => [
      ...(key.startsWith(word) ? [key.slice(word.length)] : []),
      ...(key.endsWith(word) ? [key.slice(0, -word.length)] : []),
    ]);
    const sided = rests.filter((rest) => rest.length > 1).flatMap((rest) => readKey(rest, sign, 'exact'));
    // `call_put` and `contract_type` name no side.
    readings.push(...sided.filter((reading) => KNOWN_KEYS.has(reading.key) && !/^~(?:type|symbol)/.test(reading.key)));
  }
  if (path.length === 0 || path.some((part) => OTHER_OBJECT.test(part))) return readings;
  const sign = SIDE_WORDS.find(({ words }) => path.some((part) => words.includes(part)))?.sign ?? 0;
  const prefix = path.some((part) => part.startsWith('underlying')) ? 'underlying' : '';
  return [...readings, ...readKey(prefix + last, sign, 'nested')];
});

function readKey(key: string, sign: number, match: NameReading['match']): NameReading[] {
  const patterns = KNOWN_KEYS.has(key) ? [] : NAME_PATTERNS.filter(([, pattern]) => pattern.test(key));
  return [{ key, sign, match }, ...patterns.map(([field]) => ({ key: `~${field}`, sign, match: 'pattern' as const }))];
}

export function isKnownName(name: string): boolean {
  return listNameReadings(name).some(({ key }) => KNOWN_KEYS.has(key));
}
