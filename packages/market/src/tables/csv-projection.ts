// The fast path for the regular rows of a large CSV file. Creating a string for each cell is most of the cost of a
// general parser, so this skips unused cells, parses plain numbers from bytes, and shares a repeated cell's string.
import type { Cell, Projection, Row } from './sheet.ts';

const [NEWLINE, QUOTE, ZERO] = [10, 34, 48];
/** Up to this many digits make an exact double, so one division by an exact power of ten rounds correctly. */
export const MAX_EXACT_DIGIT_COUNT = 15;
const POWERS_OF_TEN = Float64Array.from({ length: MAX_EXACT_DIGIT_COUNT + 1 }, (_, i) => 10 ** i);
const [SKIP, TEXT, NUMBER] = [0, 1, 2];

/**
 * Parses the leading lines of `text` that are ASCII, have the expected width and a number, and have no escaped quotes.
 * Returns their rows, and the index at which a general parser must continue.
 */
export function parseRegularRows(
  text: string,
  delimiter: string,
  projection: Projection,
): { rows: Row[]; cursor: number } {
  const { width, textColumns, numberColumns, decimalMark } = projection;
  const bytes = new TextEncoder().encode(text);
  const end = bytes.length === text.length ? text.lastIndexOf('\n') + 1 : 0;
  const [separator, mark] = [delimiter.charCodeAt(0), delimiter === decimalMark ? -1 : decimalMark.charCodeAt(0)];
  const modes = Uint8Array.from({ length: width }, (_, i) =>
    numberColumns.includes(i) ? NUMBER : textColumns.includes(i) ? TEXT : SKIP,
  );
  // The first cell is never skipped, so that a row does not look blank.
  modes[0] ||= TEXT;
  const emptyRow: Cell[] = new Array(width).fill('');
  const [previousTexts, previousStarts] = [[...emptyRow] as string[], new Int32Array(width)];
  const rows: Row[] = [];
  let cursor = 0;
  while (cursor < end) {
    const cells = emptyRow.slice();
    let hasNumber = false;
    let i = cursor;
    for (let column = 0; column < width; column++) {
      const mode = modes[column];
      const isQuoted = bytes[i] === QUOTE;
      const start = isQuoted ? ++i : i;
      const terminator = isQuoted ? QUOTE : separator;
      let byte = bytes[i];
      let value = Number.NaN;
      let isRepeated = false;
      if (mode === NUMBER) {
        let significand = 0;
        let markIndex = -1;
        for (; ; byte = bytes[++i]) {
          if (byte >= ZERO && byte <= ZERO + 9) significand = 10 * significand + (byte - ZERO);
          else if (byte === mark && markIndex < 0) markIndex = i;
          else break;
        }
        const digitCount = i - start - (markIndex < 0 ? 0 : 1);
        if (digitCount > 0 && digitCount <= MAX_EXACT_DIGIT_COUNT && (byte === terminator || byte === NEWLINE))
          value = markIndex < 0 ? significand : significand / POWERS_OF_TEN[i - markIndex - 1];
        hasNumber ||= digitCount > 0;
      } else if (mode === TEXT) {
        let j = previousStarts[column];
        const limit = j + previousTexts[column].length;
        for (; j < limit && byte === bytes[j] && byte !== terminator; j++) byte = bytes[++i];
        isRepeated = j === limit && (byte === terminator || byte === NEWLINE);
      }
      while (byte !== terminator && byte !== NEWLINE) byte = bytes[++i];
      if (value >= 0) cells[column] = value;
      else if (mode !== SKIP) {
        if (!isRepeated) {
          previousTexts[column] = text.slice(start, i);
          previousStarts[column] = start;
        }
        cells[column] = previousTexts[column];
      }
      if (isQuoted && byte === QUOTE) byte = bytes[++i];
      else if (isQuoted) return { rows, cursor };
      if (byte !== (column < width - 1 ? separator : NEWLINE)) return { rows, cursor };
      i++;
    }
    if (!hasNumber) break;
    rows.push(cells);
    cursor = i;
  }
  return { rows, cursor };
}
