import {
  adviseOption,
  checkFields,
  composeMessage,
  type FieldSchemas,
  type Message,
  optional,
  requireString,
} from '@surr/kernel';
import type { OptionType } from '@surr/pricing';
import { listTermTickers } from '../chain/listings.ts';
import {
  checkIsComplete,
  describeQuoteFileOptions,
  type QuoteFileOptions,
  readQuoteFile,
} from '../chain/quote-file.ts';
import type { ListedExpiry } from '../chain/terms.ts';
import { checkIsUnadjusted, type DailySeries, joinDaily, requireDailySeries } from '../daily/join.ts';
import type { Records } from '../records/read-records.ts';
import { MIN_VOL } from '../surface/series.ts';

/** A file's rows, unfiltered and in order, as columns of equal length. Dates are days since 1970-01-01. */
export interface Panel {
  /** The date of each quote. */
  readonly date: Int32Array;
  /** The expiry date as the file writes it, which may be the Saturday after settlement. */
  readonly expiry: Int32Array;
  /** Whether each option is a call or a put. */
  readonly type: readonly OptionType[];
  /** The strike of each option. */
  readonly strike: Float64Array;
  /** NaN where the file has none. */
  readonly spot: Float64Array;
  /** The file's implied vol, as a decimal. NaN where it is missing or zero. */
  readonly vol: Float64Array;
}

export interface PanelOptions extends QuoteFileOptions {
  /** The ticker to read. Required if the file has several underlyings. */
  readonly underlying?: string;
  /** The spot on each date. By default, the file's spot. */
  readonly spot?: DailySeries;
}

function describePanelOptions(): FieldSchemas<PanelOptions> {
  return { ...describeQuoteFileOptions(), underlying: optional(requireString()), spot: optional(requireDailySeries()) };
}

/** Reads any quote file that has implied vols, without filtering its rows. */
export async function readPanel(source: Records, options: PanelOptions = {}): Promise<Panel> {
  checkFields('options', options, describePanelOptions);
  const file = await readQuoteFile(source, 'panel', options);
  const { columns, terms, stamps } = file;
  const tickers = listTermTickers(file, options.underlying);
  const underlyingCount = new Set(tickers.filter(Boolean)).size;
  const describeMissingColumn = (field: string): Message =>
    composeMessage`no column gives the ${field}; name it with ${adviseOption('columns', { keys: [field] })} ${field}=NAME`;
  const problems = [
    underlyingCount > 1 && composeMessage`it has ${underlyingCount} underlyings; give ${adviseOption('underlying')}`,
    !stamps[0] && describeMissingColumn('date'),
    terms.some(({ expiry }) => !expiry) && describeMissingColumn('expiry'),
    columns.sign[0] === 0 && describeMissingColumn('type'),
    'moneyness' in file.scan.layout.legs[0].columns && describeMissingColumn('strike'),
    !columns.spot &&
      !options.spot &&
      composeMessage`no column gives the spot; give ${adviseOption('spot')} as a daily series`,
  ];
  checkIsComplete(file, problems);
  const days = stamps.map((stamp) => stamp?.day as number);

  const isSelected = (row: number): boolean => tickers[columns.term[row]] !== undefined;
  let rowCount = 0;
  for (let row = 0; row < columns.term.length; row++) if (isSelected(row)) rowCount++;
  const [date, expiry] = [new Int32Array(rowCount), new Int32Array(rowCount)];
  const [strike, spot, vol] = [new Float64Array(rowCount), new Float64Array(rowCount), new Float64Array(rowCount)];
  const type = new Array<OptionType>(rowCount);
  for (let row = 0, i = 0; i < rowCount; row++) {
    if (!isSelected(row)) continue;
    const listedExpiry = terms[columns.term[row]].expiry as ListedExpiry;
    const fileVol = columns.vol?.[row] ?? 0;
    date[i] = days[columns.stamp[row]];
    expiry[i] = 'day' in listedExpiry ? listedExpiry.day : date[i] + Math.round(365 * listedExpiry.years);
    type[i] = columns.sign[row] > 0 ? 'call' : 'put';
    strike[i] = columns.strike[row];
    spot[i] = columns.spot?.[row] || Number.NaN;
    vol[i++] = fileVol > MIN_VOL ? fileVol : Number.NaN;
  }
  if (options.spot)
    checkIsUnadjusted(
      options.spot,
      date.reduce((a, b) => Math.min(a, b)),
    );
  return { date, expiry, type, strike, spot: options.spot ? joinDaily(options.spot, date) : spot, vol };
}
