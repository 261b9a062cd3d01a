/** @module @surr/market */

export type { PricingModel } from '@surr/pricing';
export { invertContracts, priceContracts } from '@surr/pricing';
export type { ColumnMap } from './chain/fields.ts';
export { UNNAMED } from './chain/identify.ts';
export type { SkippedRow } from './contracts/book-rows.ts';
export type { ColumnOptions, ColumnUsage, UsedColumn } from './contracts/layout.ts';
export type { BookBatchOptions, BookColumns, BookFile, BookOptions } from './contracts/read-book.ts';
export { readBook, readBookBatches } from './contracts/read-book.ts';
export type { ContractBatch, ContractOptions, Contracts, Quantity } from './contracts/read-contracts.ts';
export { parseContract, readContracts } from './contracts/read-contracts.ts';
export type { SwaptionBookFile, SwaptionBookOptions } from './contracts/read-swaption-book.ts';
export { readSwaptionBook } from './contracts/read-swaption-book.ts';
export type { ReadRows, Results } from './contracts/results.ts';
export { locateRowError, resultHeader, resultLines, resultRecords, splitResults } from './contracts/results.ts';
export type { Conventions } from './conventions.ts';
export type { DailyCurves, DailySeries } from './daily/join.ts';
export { joinDaily } from './daily/join.ts';
export type { DailySeriesOptions } from './daily/read-daily-series.ts';
export { readDailySeries } from './daily/read-daily-series.ts';
export type { ExDividend } from './daily/read-dividends.ts';
export { readDividends } from './daily/read-dividends.ts';
export type { RateOptions } from './daily/read-rates.ts';
export { readRates } from './daily/read-rates.ts';
export { trailingMean } from './daily/trailing-mean.ts';
export { FileError } from './file-error.ts';
export type { Instrument, InstrumentType } from './instruments/instrument.ts';
export type { InstrumentParser } from './instruments/parse-instrument.ts';
export { createInstrumentParser } from './instruments/parse-instrument.ts';
export type { RootDescription } from './listed-options.ts';
export { describeRoot, getSettlement } from './listed-options.ts';
export type { PanelFilter, PanelQuoteOptions, PanelQuotes } from './panel/panel-quotes.ts';
export { panelQuotes, takeQuotes } from './panel/panel-quotes.ts';
export type { Panel, PanelOptions } from './panel/read-panel.ts';
export { readPanel } from './panel/read-panel.ts';
export type { DateSplit, DateSplitOptions } from './panel/split-by-date.ts';
export { splitByDate } from './panel/split-by-date.ts';
export type { SheetPreview } from './records/preview.ts';
export { previewSheets } from './records/preview.ts';
export type { Records } from './records/read-records.ts';
export type {
  DatedDividend,
  DropReason,
  ExchangeCalendar,
  Exercise,
  Expiry,
  ExpiryQuotes,
  InputOrigin,
  Snapshot,
  SnapshotOrigin,
  SnapshotTime,
  UnderlyingKind,
  VarianceStrip,
} from './snapshot.ts';
export type { ReadChainsOptions } from './surface/read-chains.ts';
export { readChain, readChains } from './surface/read-chains.ts';
export type { DayCount, ReadSwaptionsOptions, SwaptionSnapshot } from './swaption/read-swaptions.ts';
export { DAY_COUNTS, readSwaptions } from './swaption/read-swaptions.ts';
export type { Source } from './tables/source.ts';
export { formatDay } from './time/clock.ts';
export { parseDay } from './time/stamps.ts';
export type { TradingCalendar } from './trading-calendar.ts';
export { createTradingCalendar } from './trading-calendar.ts';
export type { VixIndex, VixIndexOptions, VixTerm } from './vix/compute-vix.ts';
export { computeVix } from './vix/compute-vix.ts';
