// The options of `readChains` as form fields. Each placeholder is the value that was inferred.
import type { InputOrigin } from '@surr/market';
import { describeColumnField } from '../ui/file-form.ts';
import { type Field, parseNumber, splitList } from '../ui/form.ts';
import { formatPercent } from '../ui/format.ts';
import type { Problem } from '../worker/worker.ts';
import type { SnapshotSummary } from './tasks.ts';

export const DATE_ORDER_FIELD: Field = {
  name: 'dateOrder',
  label: 'Date order',
  choices: ['', 'dayFirst', 'monthFirst', 'yearFirst'],
};
export const SHEET_FIELD: Field = { name: 'sheet', label: 'Sheet', hint: 'Of a workbook or an archive' };

const COLUMN_KEYS =
  `date expiry years days strike type bid ask price vol bidVol askVol callBid callAsk putBid putAsk symbol
  underlying spot forward`.split(/\s+/);

/** As `2024-01-05 16:00`, on the exchange's clock. */
export function formatValuation({ valuation }: Pick<SnapshotSummary, 'valuation'>): string {
  return valuation.basis === 'nominal' ? 'undated' : valuation.instant.slice(0, 16).replace('T', ' ');
}

/** `inferred` is a snapshot of the file, if it could be read, and `problem` the reason if it could not. */
export function listQuoteFields(inferred?: SnapshotSummary, problem?: Problem): Field[] {
  const { origin, spot } = inferred ?? {};
  const inferredColumns = new Map(origin?.isMatrix ? [] : origin?.columns.map(({ field, name }) => [field, name]));
  const advisedKeys = problem?.advisedOptions?.flatMap(({ name, keys = [] }) => (name === 'columns' ? keys : [])) ?? [];
  const columnKeys = new Set([...inferredColumns.keys(), ...advisedKeys, ...COLUMN_KEYS]);
  return [
    {
      name: 'asOf',
      label: 'Quote date',
      placeholder: inferred && formatValuation(inferred),
      hint: describeOrigin(origin?.time) ?? 'As 2024-01-05, or with 15:45',
    },
    { name: 'underlying', label: 'Underlying', placeholder: inferred?.underlying, hint: 'A ticker, such as SPX' },
    {
      name: 'spot',
      label: 'Spot',
      placeholder: spot === undefined ? '' : String(Number(spot.toPrecision(7))),
      hint: describeOrigin(origin?.spot),
      parse: parseNumber,
    },
    {
      name: 'rate',
      label: 'Rate',
      placeholder: inferred && formatPercent(inferred.rate),
      hint: describeOrigin(origin?.rate) ?? 'Continuous, as 5% or 0.05',
      parse: parseNumber,
    },
    { name: 'dividendYield', label: 'Dividend yield', hint: 'For forwards from the spot', parse: parseNumber },
    { name: 'dividends', label: 'Cash dividends', hint: 'As 2024-05-10=0.25, …', parse: parseDividends },
    {
      name: 'conventions.exercise',
      label: 'Exercise',
      placeholder: inferred && `${inferred.exercise} (inferred)`,
      choices: ['', 'european', 'american'],
    },
    { name: 'conventions.settlement', label: 'Settlement', hint: 'open, close, or as 13:00' },
    { name: 'expiry', label: 'Expiry', hint: 'A date, years, or as 3M', parse: parseNumber },
    { name: 'type', label: 'Option type', choices: ['', 'call', 'put'] },
    { name: 'volUnit', label: 'Vol unit', choices: ['', 'decimal', 'percent'] },
    { name: 'moneynessBase', label: 'Moneyness base', choices: ['', 'spot', 'forward'] },
    DATE_ORDER_FIELD,
    { ...SHEET_FIELD, placeholder: origin?.sheets.join(', ') },
    { name: 'stampZone', label: 'Time zone of the file', hint: 'As UTC' },
    { name: 'conventions.zone', label: 'Time zone of the exchange', hint: 'As Europe/Berlin' },
    { name: 'conventions.open', label: 'Exchange opens', hint: 'As 09:00' },
    { name: 'conventions.close', label: 'Exchange closes', hint: 'As 17:30' },
    ...[...columnKeys].map((key) => describeColumnField(key, inferredColumns.get(key))),
  ];
}

function describeOrigin(origin?: InputOrigin): string | undefined {
  const descriptions = {
    column: `From the column “${origin?.name}”`,
    title: 'From a title line',
    parity: 'From put-call parity',
    forward: 'From the first forward',
    option: 'As entered',
    none: undefined,
  };
  return origin && descriptions[origin.source];
}

function parseDividends(text: string): unknown {
  return splitList(text).map((item) => {
    const [date, amount = ''] = item.split(/\s*=\s*/);
    return { date, amount: parseNumber(amount) };
  });
}
