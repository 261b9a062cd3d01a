import { adviseOption, composeMessage, computeMedian } from '@surr/kernel';
import { FileError } from '../file-error.ts';
import type { QuoteColumns } from './quote-columns.ts';
import type { Scan } from './scan.ts';
import type { VolUnit } from './vendors.ts';

/** The median vol is a decimal up to `MAX_DECIMAL_VOL`, and a percentage from `MIN_PERCENT_VOL`. */
const [MAX_DECIMAL_VOL, MIN_PERCENT_VOL] = [2, 5];
/** That of a put struck at over ten times the forward. */
const MAX_COIN_PRICE = 10;
const SAMPLE_SIZE = 10_000;

/** Converts strikes to currency units, vols and rates to decimals, and the spot to one column, in place. */
export function normalizeUnits(scan: Scan, volUnit: VolUnit): void {
  const { columns, percentFields } = scan;
  removeEmptyColumns(columns);
  if (scan.layout.vendor.hasStrikesInThousandths) rescaleStrikes(scan);
  const isPercent = scan.layout.basis === 'vol' && volUnit === 'percent';
  for (const field of ['vol', 'bidVol', 'askVol'] as const) if (isPercent) convertFromPercent(columns[field]);
  for (const field of ['rate', 'dividendYield'] as const) {
    if (percentFields.has(field) || scan.layout.vendor.hasPercentRates) convertFromPercent(columns[field]);
  }
  if (scan.terms[0].symbol?.venue === 'deribit') convertFromCoins(columns);
  const { spotBid, spotAsk } = columns;
  if (spotBid && spotAsk)
    columns.spot = spotBid.map((bid, i) => (bid > 0 && spotAsk[i] > 0 ? (bid + spotAsk[i]) / 2 : 0));
}

/** Exports often have a column that the vendor left empty. */
function removeEmptyColumns(columns: QuoteColumns): void {
  for (const field of ['forward', 'delta', 'volume', 'spot', 'rate', 'dividendYield'] as const) {
    if (columns[field]?.every(Number.isNaN)) delete columns[field];
  }
}

/** An inverse option's price is in coins, each worth the forward. It is far smaller than one in dollars. */
function convertFromCoins({ bid, ask, price, last, forward, spot }: QuoteColumns): void {
  const [coinValues, highestPrices] = [forward ?? spot, ask ?? price ?? last];
  if (
    !coinValues ||
    !highestPrices ||
    highestPrices.some((value, i) => value > Math.min(MAX_COIN_PRICE, coinValues[i] / 100))
  )
    return;
  for (const values of [bid, ask, price, last]) values?.set(values.map((value, i) => value * coinValues[i]));
}

function convertFromPercent(values: Float64Array = new Float64Array()): void {
  for (let i = 0; i < values.length; i++) values[i] /= 100;
}

/** Evenly spaced positive elements. */
function samplePositiveValues(values: Float64Array, isSelected = (_row: number) => true): number[] {
  const stride = Math.ceil(values.length / SAMPLE_SIZE);
  const samples: number[] = [];
  for (let row = 0; row < values.length; row += stride)
    if (values[row] > 0 && isSelected(row)) samples.push(values[row]);
  return samples;
}

/** Many users divide the strikes and keep the column's name. In thousandths, nearly all are multiples of 500. */
function rescaleStrikes({ columns: { strike, term }, terms }: Scan): void {
  const columnStrikes = samplePositiveValues(strike, (row) => !terms[term[row]].symbol);
  if (columnStrikes.filter((value) => value % 500 === 0).length <= 0.75 * columnStrikes.length) return;
  for (let i = 0; i < strike.length; i++) if (!terms[term[i]].symbol) strike[i] /= 1000;
}

export function inferVolUnit({ columns, percentFields, layout, table }: Scan, ambiguities: FileError[]): VolUnit {
  if (layout.basis !== 'vol') return 'decimal';
  if (percentFields.has('vol') || percentFields.has('askVol')) return 'percent';
  const medianVol = computeMedian(samplePositiveValues((columns.vol ?? columns.askVol) as Float64Array));
  if (medianVol >= MIN_PERCENT_VOL) return 'percent';
  if (!(medianVol > MAX_DECIMAL_VOL)) return 'decimal';
  if (layout.vendor.volUnit) return layout.vendor.volUnit;
  const problem = composeMessage`its vols, of about ${medianVol}, may be decimals or percentages; give ${adviseOption('volUnit', { choices: ['decimal', 'percent'] })}`;
  ambiguities.push(new FileError({ file: table.file }, problem));
  return 'decimal';
}
