// Recognizes the rows of a table of quotes that hold no option.
import { isNullCell } from '../records/cells.ts';
import type { Row } from '../tables/sheet.ts';
import type { Leg } from './layout.ts';

const OTHER_TYPE = /^(?:xx|ff|f|fut\w*|perp\w*|stk|stock|equity|eq|index|ind|spot|underlying)$/i;
/** A ticker, or a future such as `BTC-PERPETUAL` or `BTC-29MAR24`. */
const OTHER_SYMBOL = /^[$^]?[A-Z_.]+(?:-FS-.*|-PERP\w*|-\d\d?[A-Z]{3}\d\d)?$/;

/** Whether a row with no option's symbol is a future, a share or a total, or has no option on this side. */
export function isOtherRow(cells: Row, { sign, columns }: Leg, strike: number, type: string): boolean {
  const { symbol, underlying, bid, price, last, vol, bidVol } = columns;
  const hasQuote = !isNullCell(cells[bid ?? price ?? last ?? vol ?? (bidVol as number)]);
  if (strike > 0) {
    const nameColumn = symbol ?? underlying;
    return sign === 0
      ? OTHER_TYPE.test(type.trim())
      : !hasQuote && nameColumn !== undefined && isNullCell(cells[nameColumn]);
  }
  if (columns.type !== undefined && sign === 0) return isNullCell(type) || OTHER_TYPE.test(type.trim());
  return !hasQuote || (symbol !== undefined && OTHER_SYMBOL.test(String(cells[symbol]).trim()));
}
