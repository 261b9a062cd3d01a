import { checkFields, createWarning, type FieldSchemas, listWarnings, type WarningList } from '@surr/kernel';
import {
  type Book,
  CONTRACT_KIND_NAMES,
  ContractKind,
  type ContractKindName,
  type Contracts,
  listRoots,
  resolveContracts,
} from './book.ts';
import { getGrowth } from './carry.ts';
import { type Chunk, describeRiskOptions, forEachChunk, type RiskOptions } from './chunks.ts';
import type { ValuationContext } from './context.ts';
import { type ContractSmiles, type Convention, resolveConvention } from './conventions.ts';
import { GREEK_NAMES, type GreekColumns } from './greeks.ts';
import { type MarketMove, resolveMove } from './market-move.ts';
import { createMarker, type Marker, type Marks } from './marks.ts';
import { allocateColumns, decodeColumn, decodeFlags } from './result-columns.ts';
import { describeMarketShocks, type MarketShocks } from './scenario.ts';
import { valueChunk } from './value-chunk.ts';

export interface ValueOptions extends MarketShocks, RiskOptions {}

/** What every result of a valuation states. Its warnings are the fit's and its own, which hold no row numbers or counts. */
export interface RiskResult extends WarningList {
  /** The convention of delta, gamma, vanna and the spot shocks. */
  readonly convention: Convention;
}

const VIX_ENGINE = 'quadrature';
/** In years. The VIX quotes may be from a slightly different time than the fit's. */
const VIX_EXPIRY_TOLERANCE = 0.5 / 365;
const MARK_NAMES = ['years', 'forward', 'discount', 'vol', 'volStdError'] as const;

/** One unit of each row of a book. */
export interface Valuation
  extends GreekColumns,
    Readonly<Record<'years' | 'forward' | 'discount' | 'vol' | 'volStdError', Float64Array>>,
    RiskResult {
  /** The kind of contract in each row. */
  readonly kind: readonly ContractKindName[];
  /** The engine that gave each vol; `extrapolation` where it resolves none; `none`, with a vol of NaN, at expiry. */
  readonly engine: readonly string[];
  /** Whether the option lies beyond the fitted expiries or strikes, or a VIX row outside the fitted VIX expiries. */
  readonly extrapolated: readonly boolean[];
  /** Whether the shocks would have made the vol negative, so that it is 0. */
  readonly volFloored: readonly boolean[];
  /** The fit's residual. */
  readonly rmseBp: number;
}

/** Flags and names are held as codes until the end, since every garbage collection would scan arrays of them. */
interface ValuationRows {
  readonly columns: GreekColumns & Readonly<Record<(typeof MARK_NAMES)[number], Float64Array>>;
  readonly engineNames: string[];
  readonly engineCodes: Uint8Array;
  readonly isExtrapolated: Uint8Array;
  readonly isFloored: Uint8Array;
}

function describeValueOptions(): FieldSchemas<ValueOptions> {
  return { ...describeMarketShocks(), ...describeRiskOptions() };
}

export async function valueBook(context: ValuationContext, book: Book, options: ValueOptions): Promise<Valuation> {
  const contracts = resolveContracts(context, book);
  const move = resolveMove(context, checkFields('options', options, describeValueOptions));
  return valueContracts(context, book, contracts, move, options);
}

export function collectWarnings(
  context: ValuationContext,
  book: Book,
  contracts: Contracts,
  hasFlooredVol: boolean,
): WarningList {
  const warnings = [...context.warningDetails];
  if (listRoots(context.listings).length === 0 && (book.underlying ?? book.root ?? book.symbol) !== undefined) {
    const message = "The fit names no underlying, so the book's could not be checked against it.";
    warnings.push(createWarning('uncheckedUnderlying', message));
  }
  if (contracts.kind.includes(ContractKind.expired)) {
    const message = "Some contracts settled before the fit's valuation time. Their value and Greeks are 0.";
    warnings.push(createWarning('expiredContract', message));
  }
  if (!context.vixExpiries && contracts.isVix.includes(1)) {
    const message = "The model was fitted to no VIX quotes, so its VIX futures and vols may be far from the market's.";
    warnings.push(createWarning('unfittedVix', message));
  }
  if (hasFlooredVol) {
    const message = 'A vol shock would have made some vols negative. They were floored at 0.';
    warnings.push(createWarning('volFloored', message));
  }
  return listWarnings(warnings);
}

function isInFittedVixRange({ vixExpiries = [] }: ValuationContext, expiry: number): boolean {
  const [first, last] = [vixExpiries[0], vixExpiries[vixExpiries.length - 1]];
  return expiry >= first - VIX_EXPIRY_TOLERANCE && expiry <= last + VIX_EXPIRY_TOLERANCE;
}

function storeMarks(
  context: ValuationContext,
  chunk: Chunk,
  marks: Marks,
  smiles: ContractSmiles,
  rows: ValuationRows,
): void {
  const { firstRow } = chunk;
  const { columns, engineNames, engineCodes, isExtrapolated } = rows;
  const { forward, discount, volStdError } = columns;
  const { expiry, rate, riskySpot, vol } = marks;
  const { source, stdError, logMoneyness } = smiles;
  columns.years.set(expiry, firstRow);
  columns.vol.set(vol, firstRow);
  rows.isFloored.set(marks.isFloored, firstRow);
  for (let i = 0, row = firstRow; i < expiry.length; i++, row++) {
    forward[row] = riskySpot[i] * getGrowth(marks, i);
    discount[row] = Math.exp(-rate[i] * expiry[i]);
    volStdError[row] = Number.NaN;
    const isVix = chunk.isVix[i] === 1;
    if (isVix) isExtrapolated[row] = Number(!isInFittedVixRange(context, chunk.expiry[i]));
    if (chunk.kind[i] !== ContractKind.option) continue;
    if (!isVix) isExtrapolated[row] = Number(context.isExtrapolated(chunk.expiry[i], logMoneyness[i]));
    if (expiry[i] === 0) continue;
    volStdError[row] = isVix ? 0 : stdError[i];
    const engine = isVix ? VIX_ENGINE : source[i];
    let code = 1;
    while (code < engineNames.length && engineNames[code] !== engine) code++;
    if (code === engineNames.length) engineNames.push(engine);
    engineCodes[row] = code;
  }
}

/** `onChunk` may value the chunk under more scenarios. It gets the chunk's prices under `move`. */
export async function valueContracts(
  context: ValuationContext,
  book: Book,
  contracts: Contracts,
  move: MarketMove,
  options: RiskOptions,
  onChunk?: (marker: Marker, prices: Float64Array) => Promise<void>,
): Promise<Valuation> {
  const convention = resolveConvention(context, options);
  const rowCount = contracts.expiry.length;
  const rows: ValuationRows = {
    columns: allocateColumns([...MARK_NAMES, 'price', ...GREEK_NAMES], rowCount),
    engineNames: ['none'],
    engineCodes: new Uint8Array(rowCount),
    isExtrapolated: new Uint8Array(rowCount),
    isFloored: new Uint8Array(rowCount),
  };
  await forEachChunk(contracts, options, async (chunk) => {
    const marker = createMarker(context, convention, chunk);
    const { marks, greeks } = await valueChunk(context, convention, marker, move);
    for (const name of ['price', ...GREEK_NAMES] as const) rows.columns[name].set(greeks[name], chunk.firstRow);
    storeMarks(context, chunk, marks, await marker.getSmiles(move.spot), rows);
    await onChunk?.(marker, greeks.price);
  });
  return {
    ...rows.columns,
    kind: decodeColumn(contracts.kind, CONTRACT_KIND_NAMES),
    engine: decodeColumn(rows.engineCodes, rows.engineNames),
    extrapolated: decodeFlags(rows.isExtrapolated),
    volFloored: decodeFlags(rows.isFloored),
    convention,
    rmseBp: context.rmseBp,
    ...collectWarnings(context, book, contracts, rows.isFloored.includes(1)),
  };
}
