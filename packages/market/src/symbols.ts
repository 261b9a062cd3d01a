import { type Day, toDay } from './time/clock.ts';
import { parseStamp } from './time/stamps.ts';

/** Where an option is listed. Other exchanges of coins settle as Deribit does. */
export type Venue = 'us' | 'deribit' | 'india';

/** The part of a symbol that names a root and an expiry. */
export interface SymbolStem {
  readonly root: string;
  /** As listed, which may be the Saturday after settlement. */
  readonly expiry: Day;
  readonly venue?: Venue;
  /** Set if `root` is the underlying's ticker for every series. */
  readonly isTicker?: boolean;
}

export interface OptionSymbol {
  readonly stem: SymbolStem;
  readonly isCall: boolean;
  readonly strike: number;
}

const ROOT = String.raw`(?<root>[A-Z]{1,6}\d?)`;
const [YEAR, MONTH, DATE] = ['year', 'month', 'date'].map((name) => String.raw`(?<${name}>\d\d)`);
const [TYPE, STRIKE] = ['(?<type>[CP])', String.raw`(?<strike>\d+(?:[.D]\d+)?)`];
const NAMED_DATE = String.raw`(?<named>\d\d?-?[A-Z]{3}-?\d\d(?:\d\d)??)`;

/** A `letter` is A to L for calls by month, or M to X for puts. */
const SYMBOL_FORMATS = Object.entries({
  us: [
    // OCC's `SPXW240105C01200000`. OptionMetrics has a space, and does not pad the strike.
    String.raw`(?:O:)?${ROOT}(?: *(?=.{15}$)| +)${YEAR}${MONTH}${DATE}${TYPE}(?<thousandths>\d{1,8})`,
    // thinkorswim's `.SPXW240105C1200.5`, Fidelity's `-SPXW240105C1200` and TD Ameritrade's `SPXW_010524C1200.5`.
    String.raw`(?:[.-]|(?=.*[CP]\d{1,5}(?:\.\d+)?$))${ROOT}${YEAR}${MONTH}${DATE}${TYPE}${STRIKE}`,
    `${ROOT}_${MONTH}${DATE}${YEAR}${TYPE}${STRIKE}`,
    // Barchart's `SPY|20210115|25.00C` and `$SPX|20210108|3700.00WC`.
    String.raw`\$?${ROOT}\|20${YEAR}${MONTH}${DATE}\|${STRIKE}(?<series>W?)${TYPE}`,
    // IQFeed's `SPY1805A227.5`.
    `${ROOT}${YEAR}${DATE}(?<letter>[A-X])${STRIKE}`,
    // Cboe's `11 Jan 1075.00 (SPXW1128A1075-E)`.
    String.raw`\d+\s+[A-Z]+\s+${STRIKE}\s+\(${ROOT}${YEAR}${DATE}(?<letter>[A-X])[\d.]+(?:-\w+)?\)`,
  ],
  deribit: [
    // Deribit's `BTC-13FEB26-100000-C` and `XRP_USDC-13FEB26-0D625-P`, and Bybit's with `-USDT`.
    `(?<root>[A-Z_]+)-${NAMED_DATE}-${STRIKE}-${TYPE}(?:-USD[TC])?`,
    // Binance's `BTC-260213-100000-C`, OKX's `BTC-USD-260213-100000-C` and Delta's `C-BTC-100000-130226`.
    `${ROOT}(?:-USD)?-${YEAR}${MONTH}${DATE}-${STRIKE}-${TYPE}`,
    `${TYPE}-${ROOT}-${STRIKE}-${DATE}${MONTH}${YEAR}`,
  ],
  // NSE's `OPTIDXNIFTY25-01-2024CE18400.00`.
  india: [`OPT(?:IDX|STK)(?<root>[A-Z&-]+)${DATE}-${MONTH}-20${YEAR}${TYPE}E${STRIKE}`],
}).flatMap(([venue, patterns]) =>
  patterns.map((pattern) => ({ venue: venue as Venue, pattern: new RegExp(`^${pattern}$`) })),
);

const MAX_SYMBOL_LENGTH = 100;
/** The length of an OCC symbol's type and strike. */
const OCC_TAIL_LENGTH = 9;
const [ZERO, CALL, PUT] = [48, 67, 80];

/** Undefined for text that is not an option's symbol. */
export function parseSymbol(text: string): OptionSymbol | undefined {
  const normalized = text.length > MAX_SYMBOL_LENGTH ? '' : text.trim().toUpperCase();
  for (const { pattern, venue } of SYMBOL_FORMATS) {
    const parts = pattern.exec(normalized)?.groups;
    if (!parts) continue;
    const { root, series = '', year, date, named, letter, thousandths } = parts;
    const code = letter ? letter.charCodeAt(0) - 'A'.charCodeAt(0) : 0;
    const month = letter ? (code % 12) + 1 : Number(parts.month);
    const expiry = named ? parseStamp(named)?.day : toDay(2000 + Number(year), month, Number(date));
    const strike = thousandths ? Number(thousandths) / 1000 : Number(parts.strike.replace('D', '.'));
    if (!(strike > 0 && Number.isFinite(expiry))) return undefined;
    return {
      stem: { root: root + series, expiry: expiry as Day, venue },
      isCall: letter ? code < 12 : parts.type === 'C',
      strike,
    };
  }
  return undefined;
}

/** As `parse`, but faster for OCC symbols. Symbols with equal stems share one stem object. */
export function createCachingSymbolParser(
  parse: typeof parseSymbol = parseSymbol,
): (text: string) => OptionSymbol | undefined {
  const stems = new Map<string, SymbolStem>();
  const byOccHead = new Map<string, SymbolStem>();
  let lastHead = '';
  let lastStem: SymbolStem | undefined;
  return (text) => {
    const head = text.slice(0, -OCC_TAIL_LENGTH);
    if (head !== lastHead) {
      lastHead = head;
      lastStem = byOccHead.get(head);
    }
    const cachedSymbol = lastStem && parseOccTail(text, lastStem);
    if (cachedSymbol) return cachedSymbol;

    const symbol = parse(text);
    if (!symbol) return undefined;
    const stem = stems.getOrInsert(Object.values(symbol.stem).join(), symbol.stem);
    if (parseOccTail(text, stem)?.strike === symbol.strike) {
      byOccHead.set(head, stem);
      lastStem = stem;
    }
    return { ...symbol, stem };
  };
}

/** Parses the type and strike of an OCC symbol whose `stem` is cached. */
function parseOccTail(text: string, stem: SymbolStem): OptionSymbol | undefined {
  const type = text.charCodeAt(text.length - OCC_TAIL_LENGTH);
  if (type !== CALL && type !== PUT) return undefined;
  let thousandths = 0;
  for (let i = text.length - OCC_TAIL_LENGTH + 1; i < text.length; i++) {
    const digit = text.charCodeAt(i) - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    thousandths = 10 * thousandths + digit;
  }
  return thousandths > 0 ? { stem, isCall: type === CALL, strike: thousandths / 1000 } : undefined;
}
