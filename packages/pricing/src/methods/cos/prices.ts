import {
  checkExtraFields,
  checkFields,
  createInputError,
  createIntervalRule,
  type ExtraFieldCache,
  type FieldSchemas,
  optional,
  requireNumber,
} from '@surr/kernel';
import type { CompiledCharacteristicFunction } from '../../core/characteristic-function.ts';
import type { ContractColumns } from '../../core/contract-columns.ts';
import { type ExpiryGroup, groupRows } from '../../core/expiries.ts';
import { OPTION_FIELD_RULES } from '../../core/extra-fields.ts';
import type { ModelDefinition } from '../../core/model.ts';
import {
  type Batch,
  checkColumns,
  checkScalars,
  getOptionSign,
  getOptionSigns,
  measureBatch,
  type SpotOption,
} from '../../core/option-fields.ts';
import { Status } from '../../core/status.ts';
import { computeSpotGreeks } from '../black/greeks.wasm.ts';
import { createModelPoint, type ModelPoint } from './distribution.ts';
import { type Job, MAX_TERM_COUNT } from './series.ts';
import { createSurface, type Surface, solveSurface } from './surface.ts';
import { type Output, SLOPES, VALUE } from './table.ts';

export interface CosOptions {
  /** The error accepted in a price, relative to the spot. The default is 1e-9. */
  readonly tolerance?: number;
}

export interface CosGreeks<Params> {
  /** The option's present value. */
  readonly price: number;
  /** The derivative of the value in the spot. */
  readonly delta: number;
  /** The derivative of delta in the spot. */
  readonly gamma: number;
  /** The derivative in the initial vol, for a model that has one. */
  readonly vega?: number;
  /** The derivative of the price in each parameter. */
  readonly slopes: Params;
}

/** A call's error grows with its strike. Past this multiple of the forward, calls get a series of their own. */
const MAX_SHARED_MONEYNESS = 100;
/** Gamma's terms lack the 1 / u² of the price's, so its series needs more terms. */
const GREEKS_TOLERANCE_FACTOR = 1e-6;

/** Options as inputs of the series. A value of table.ts converts to currency units as `intrinsic + unit x value`. */
type NormalizedOptions = Readonly<Record<'expiry' | 'moneyness' | 'intrinsic' | 'unit', Float64Array>>;

const fieldCache: ExtraFieldCache = { harmlessKeys: [], meanings: new Map() };

function normalizeOptions(batch: Batch<SpotOption>): NormalizedOptions {
  checkExtraFields(batch, OPTION_FIELD_RULES, fieldCache);
  const { type, spot, strike, expiry, rate = 0, dividend = 0 } = batch;
  const fields = { spot, strike, expiry, rate, dividend };
  const count = measureBatch(type, fields);
  const sign = getOptionSigns(type);
  checkColumns(fields);
  // Typed copies in one allocation. A loop that reads numbers, arrays and typed arrays alike boxes every element.
  const storage = new Float64Array(6 * count);
  const [times, strikes, signs, spots, rates, dividends] = [expiry, strike, sign, spot, rate, dividend].map(
    (values, j) => {
      const column = storage.subarray(j * count, (j + 1) * count);
      if (typeof values === 'number') column.fill(values);
      else column.set(values);
      return column;
    },
  );
  // Each row's results replace its inputs.
  const normalized = { expiry: times, moneyness: strikes, intrinsic: signs, unit: spots };
  for (let i = 0; i < count; i++) {
    const forwardValue = spots[i] * Math.exp(-dividends[i] * times[i]);
    const strikeValue = strikes[i] * Math.exp(-rates[i] * times[i]);
    // The smallest number stands for an expiry or a strike of 0.
    normalized.expiry[i] = Math.max(times[i], Number.MIN_VALUE);
    normalized.moneyness[i] = Math.max(strikeValue / forwardValue, Number.MIN_VALUE);
    normalized.intrinsic[i] = Math.max(signs[i] * (forwardValue - strikeValue), 0);
    normalized.unit[i] = Math.min(forwardValue, strikeValue);
  }
  return normalized;
}

function normalizeOption(option: SpotOption): NormalizedOptions {
  const { type, spot, strike, expiry, rate = 0, dividend = 0 } = option;
  getOptionSign(type);
  checkScalars({ spot, strike, expiry, rate, dividend });
  return normalizeOptions(option);
}

function describeOptions(): FieldSchemas<CosOptions> {
  return { tolerance: optional(requireNumber(createIntervalRule(1e-12, 1e-3))) };
}

function createPriceJob(output: Output, options: CosOptions = {}): Job {
  const { tolerance = 1e-9 } = checkFields('options', options, describeOptions);
  const getSeriesTolerance = ({ logMoneyness }: ExpiryGroup): number => {
    let highest = 0;
    for (let i = 0; i < logMoneyness.length; i++) highest = Math.max(highest, logMoneyness[i]);
    const fraction = output === 'greeks' ? GREEKS_TOLERANCE_FACTOR : 0.99;
    return (fraction * tolerance) / Math.min(Math.exp(highest), MAX_SHARED_MONEYNESS);
  };
  return { output, inVols: false, tolerance, maxTermCount: MAX_TERM_COUNT, getSeriesTolerance };
}

/** The columns of table.ts, in currency units, with the intrinsic value added to the prices. */
function solvePrices<Params>(
  point: ModelPoint<Params>,
  { expiry, moneyness, intrinsic, unit }: NormalizedOptions,
  job: Job,
): Surface {
  const count = expiry.length;
  const groups = groupRows(expiry, moneyness);
  const surface = createSurface(count, job.output, point.layout.parameters.length);
  const degenerateExpiries = solveSurface(point, groups, job, surface);
  const { table, status } = surface;
  for (let row = 0; row < count; row++) {
    const isSolved = status[row] === Status.ok;
    if (!isSolved && !degenerateExpiries.has(expiry[row])) {
      const reason =
        `${job.tolerance} is unattainable for ${JSON.stringify(point.params)} at expiry ${expiry[row]} and ` +
        `moneyness ${moneyness[row]}: the tails are too heavy. Try a larger tolerance.`;
      throw createInputError(RangeError, 'tolerance', reason);
    }
    table[row] = Math.min(Math.max(table[row], 0), 1);
    for (let index = row; index < table.length; index += count) table[index] = isSolved ? unit[row] * table[index] : 0;
    table[row] += intrinsic[row];
  }
  return surface;
}

export function getCosPrice<Params>(
  model: ModelDefinition<Params>,
  params: Params,
  option: SpotOption,
  options?: CosOptions,
): number {
  const normalized = normalizeOption(option);
  return solvePrices(createModelPoint(model, params), normalized, createPriceJob('values', options)).table[VALUE];
}

export function getCosPrices<Params>(
  model: ModelDefinition<Params>,
  params: Params,
  batch: Batch<SpotOption>,
  options?: CosOptions,
): Float64Array {
  const normalized = normalizeOptions(batch);
  return solvePrices(createModelPoint(model, params), normalized, createPriceJob('values', options)).table;
}

/** The Greeks of the option in `row` of a solved batch. */
function readGreeks<Params>(
  { model, layout, params }: ModelPoint<Params>,
  { table, status }: Surface,
  { moneyness }: NormalizedOptions,
  option: SpotOption,
  row: number,
): CosGreeks<Params> {
  const rowCount = status.length;
  const cells =
    rowCount === 1 ? table : new Float64Array(table.length / rowCount).map((_, j) => table[j * rowCount + row]);
  const slopes = layout.toParams(cells.subarray(SLOPES, -2));
  const { characteristicFunction: compiled = {} } = model;
  const vega = (compiled as Partial<CompiledCharacteristicFunction<Params>>).getVega?.(params, slopes);
  const { type, spot, strike, expiry, rate = 0, dividend = 0 } = option;
  const isOutOfTheMoney = (type === 'call') === moneyness[row] > 1;
  const parity = isOutOfTheMoney ? 0 : getOptionSign(type) * Math.exp(-dividend * expiry);
  const [scaledDelta, scaledGamma] = cells.subarray(-2);
  const { price, delta, gamma } =
    status[row] === Status.ok
      ? { price: cells[VALUE], delta: scaledDelta / spot + parity, gamma: Math.max(scaledGamma, 0) / (spot * spot) }
      : computeSpotGreeks(getOptionSign(type), spot, strike, expiry, 0, rate, dividend);
  return { price, delta, gamma, ...(vega !== undefined && { vega }), slopes };
}

export function getCosGreeks<Params>(
  model: ModelDefinition<Params>,
  params: Params,
  option: SpotOption,
  options?: CosOptions,
): CosGreeks<Params> {
  const normalized = normalizeOption(option);
  const point = createModelPoint(model, params);
  return readGreeks(point, solvePrices(point, normalized, createPriceJob('greeks', options)), normalized, option, 0);
}

/**
 * Columns of `price`, `delta`, `gamma` and, for a model with a vol of today, `vega`. An expiry's options share a
 * series.
 */
export function getCosGreekArrays<Params>(
  model: ModelDefinition<Params>,
  params: Params,
  contracts: ContractColumns,
): Record<string, Float64Array> {
  const normalized = normalizeOptions(contracts);
  const point = createModelPoint(model, params);
  const surface = solvePrices(point, normalized, createPriceJob('greeks'));
  const { spot, strike, expiry, rate, dividend } = contracts;
  const rows = contracts.type.map((type, i) => {
    const option = { type, spot: spot[i], strike: strike[i], expiry: expiry[i], rate: rate[i], dividend: dividend[i] };
    return readGreeks(point, surface, normalized, option, i);
  });
  const hasVega = 'getVega' in Object(model.characteristicFunction);
  const names = (['price', 'delta', 'gamma', 'vega'] as const).filter((name) => hasVega || name !== 'vega');
  return Object.fromEntries(names.map((name) => [name, Float64Array.from(rows, (row) => row[name] as number)]));
}
