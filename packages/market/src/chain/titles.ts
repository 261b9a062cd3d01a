// Interprets the lines around a table of quotes, and the name of its sheet.
import { isNullCell } from '../records/cells.ts';
import { isLabelRow, type RowContext } from '../records/header.ts';
import { detectDecimalMark, parseAmount } from '../records/numbers.ts';
import type { Table } from '../records/table.ts';
import type { Row } from '../tables/sheet.ts';
import { parseAnyStamp } from '../time/dates.ts';
import { findBuiltInUnderlying, normalizeTicker } from '../underlyings.ts';
import { parseLooseNumber } from './fields.ts';

/** The texts that titles give for the rows under them. */
export interface TitleTexts {
  titleTime?: string;
  titleExpiry?: string;
  /** A date with no label: the expiry if the table has none, and otherwise possibly the date of the quotes. */
  titleDate?: string;
  titleTicker?: string;
  /** As in a column of `settlesAtOpen`. */
  titleSettlement?: string;
}

export interface Titles extends TitleTexts {
  spot?: number;
  sign?: number;
  arePutsFirst?: boolean;
  /** The lines that gave no time or spot. */
  readonly remarks: string[];
}

const DATE = String.raw`\d{4}[-/]\d\d[-/]\d\d|\b20\d{6}\b|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?[- ]?[A-Za-z]{3,9}[- ]?(?:\d{4}|\d\d)(?![\d.:])|[A-Za-z]{3,9}\.? \d\d?,? +(?:\d{4}|'\d\d)`;
const TIME = String.raw`(?:T|[, @]+(?:at )?)\d\d?:\d\d(?::[\d.]+)?(?:\s?[AaPp][Mm])?(?:\s?(?:Z|UTC|[A-Z]{1,3}T)\b)?(?:[+-]\d[\d:]*)?`;
const STAMP = new RegExp(String.raw`(?<![\w.])(?:${DATE})(${TIME})?`, 'g');
const EXPIRY_LABEL = /\bexp(?:ir[a-z]*)?\b|matur/i;
const TIME_LABEL = /\b(?:as o[fn]|on|date|valuation|updated?|downloaded)\b/i;
const SPOT_LABEL =
  '(?:last(?: trade| price| sale)?|spot(?: price)?|(?:underlying|stock|index|current)(?: price| value| last| level)?|s0)';
/** As in `Last: 4697.24`, `Last Trade $100.00` and NSE's `Underlying Index: NIFTY 21665.80`. */
const LABELLED_SPOT = new RegExp(
  String.raw`\b${SPOT_LABEL}(?: ?[:=] *(?:[A-Z]+ )?| +(?=[$€£₹]|[\d,]+\.\d))([$€£₹]?\d(?:[\d.,]*\d)?)(?![\d/:%-])`,
  'i',
);
const SPOT_CELL = new RegExp(`^\\s*${SPOT_LABEL}[\\s:]*$`, 'i');
const TICKER =
  /(?:quote for|(?:[Uu]nderlying(?: Index| Stock)?|[Ss]ymbol|[Tt]icker) ?[:,]) *([$^.]?[A-Z]{1,10})\b|^([A-Z]{1,6}) - [A-Z]/;
const MAX_LINE_LENGTH = 1000;

/** Whether a row is a title, a footer or a row of another table. `probeColumn` has a value in each option's row. */
export function isAnnotation(
  cells: Row,
  { table, annotations, isAfterBlank }: RowContext,
  probeColumn: number,
): boolean {
  const isAfterData = !isAfterBlank && annotations.length === 0;
  const probe = cells[probeColumn] ?? '';
  const hasNumber = typeof probe === 'number' || parseLooseNumber(probe) >= 0;
  if (isAfterData && hasNumber) return false;
  const listValues = (row: Row): Row => row.filter((cell) => !isNullCell(cell));
  const values = listValues(cells);
  // Bloomberg repeats a title over the calls and over the puts. A number alone may be a truncated row.
  if (new Set(values).size === 1)
    return !hasNumber && (!isAfterData || /[a-z]|\d[-/]\d+[-/]\d\d/i.test(String(values[0])));
  if (isLabelRow(cells)) return !isAfterData || probe === table.names[probeColumn];
  // Another table's rows are no wider than its header.
  const otherWidth = listValues(annotations.findLast(isLabelRow) ?? []).length;
  return !isAfterData && (values.length <= otherWidth || (!hasNumber && 2 * values.length <= table.keys.length));
}

/** Of two lines that give one value, the later applies. `previous` is from the table above, in the same sheet. */
export function readTitles({ titles: lines, delimiter, decimalMark, sheet }: Table, previous?: Titles): Titles {
  const titles: Titles = { ...previous, remarks: [] };
  if (lines.flat().some((cell) => /\d/.test(cell)))
    titles.titleExpiry = titles.titleDate = titles.titleSettlement = undefined;
  const sheetLines = sheet && !previous ? [[sheet.replace(/\.\w+$/, '').replaceAll('_', ' ')]] : [];
  for (const [i, cells] of [...sheetLines, ...lines].entries()) {
    const above = lines[i - sheetLines.length - 1] ?? [];
    const text = cells.join(',').slice(0, MAX_LINE_LENGTH);
    const spot = findSpot(cells, above, decimalMark);
    const hasDate = readDates(text, above, titles);
    if (spot) titles.spot = spot;
    if (!spot && !hasDate && i >= sheetLines.length && !text.startsWith('sep='))
      titles.remarks.push(cells.join(delimiter).trim());

    const builtIn = text.match(/\b[A-Z][A-Z\d]+\b/g)?.find((word) => findBuiltInUnderlying(normalizeTicker(word)));
    titles.titleTicker = TICKER.exec(text)?.slice(1).find(Boolean) ?? builtIn ?? titles.titleTicker;
    const [callIndex, putIndex] = [/\bcalls?\b/i, /\bputs?\b/i].map((word) => text.search(word));
    if (callIndex >= 0 && putIndex >= 0) titles.arePutsFirst = cells.length > 1 && putIndex < callIndex;
    if (callIndex >= 0 || putIndex >= 0) titles.sign = Number(callIndex >= 0) - Number(putIndex >= 0);
    if (hasDate && /\((?:weekly|quarterly)s?\)/i.test(text)) titles.titleSettlement = 'PM';
  }
  return titles;
}

/** Stores the dates of a line in `titles`, by their labels. Returns whether it has any. */
function readDates(text: string, above: readonly string[], titles: Titles): boolean {
  let labelStart = 0;
  for (const { 0: match, 1: time, index } of text.matchAll(STAMP)) {
    // IST is also Ireland's and Israel's, but NSE's form of date identifies India's.
    const date = match.replace("'", '20').replace(/(?<=-[A-Za-z]{3}-.*) IST$/, '');
    if (!parseAnyStamp(date)) continue;
    // The label is before the date, after it, or in the cell above.
    const label = /[a-z]/i.test(text.slice(labelStart, index))
      ? text.slice(labelStart, index)
      : `${text.slice(index + match.length).split(',')[0]} ${above.length > 1 ? above[text.slice(0, index).split(',').length - 1] : ''}`;
    const hasTimeOfDay = titles.titleTime?.includes(':') && titles.titleTime.includes(date);
    if (EXPIRY_LABEL.test(label)) titles.titleExpiry = date;
    else if (!time && !TIME_LABEL.test(label)) titles.titleDate = date;
    else if (!hasTimeOfDay) titles.titleTime = date;
    labelStart = index + match.length;
  }
  return labelStart > 0;
}

/** The label of the spot is in its own cell, to its left or above it. Cboe wrote `SPX (S&P 500 INDEX),1290.59`. */
function findSpot(cells: readonly string[], above: readonly string[], mark: Table['decimalMark']): number | undefined {
  for (const [column, cell] of cells.entries()) {
    const isLabelled =
      SPOT_CELL.test(cells[column - 1] ?? '') ||
      SPOT_CELL.test(above[column] ?? '') ||
      (column === 1 && cells[0].trim().endsWith(')'));
    const embedded = LABELLED_SPOT.exec(cell.slice(0, MAX_LINE_LENGTH))?.[1];
    const price = embedded ?? (isLabelled ? cell : '');
    // A spreadsheet localizes numeric cells, but not a number inside a text cell.
    const spot = parseAmount(price, detectDecimalMark(price) ?? (embedded ? '.' : mark));
    if (spot > 0) return spot;
  }
  return undefined;
}
