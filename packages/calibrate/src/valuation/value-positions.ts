import { checkFields, createInputError, type FieldSchemas, optional } from '@surr/kernel';
import { ContractKind } from './book.ts';
import { describeRiskOptions, type RiskOptions } from './chunks.ts';
import { GREEK_NAMES, type GreekName } from './greeks.ts';
import { getValuationContext, type MarketFit } from './market-fit.ts';
import { resolveMove } from './market-move.ts';
import { type Positions, resolvePositions, type SizedContracts } from './positions.ts';
import { decodeFlags, sumPositions, sumValues } from './result-columns.ts';
import { formatScenario, type ScenarioDefinition } from './scenario.ts';
import { describeScenarioList, listScenarios, type ScenarioList } from './scenario-list.ts';
import { parseShock } from './shocks.ts';
import { collectWarnings, type RiskResult, type Valuation, valueContracts } from './value-book.ts';
import { priceChunk } from './value-chunk.ts';
import {
  computeVegaBuckets,
  requireVegaBucketOptions,
  resolveVegaGrid,
  type VegaBucketOptions,
  type VegaBuckets,
} from './vega-buckets.ts';

/** Rows times scenarios. Each takes 17 bytes in the result. */
const MAX_CELL_COUNT = 1e8;

export interface ScenarioOptions extends ScenarioList, RiskOptions {
  /** The centres of the vega buckets. By default, 8 expiries by 9 values of moneyness. */
  readonly vegaBuckets?: VegaBucketOptions;
}

/** The result of one scenario. */
export interface Scenario {
  /** The given name, or else a description of the shocks. */
  readonly name: string;
  /** The shocks that define the scenario. */
  readonly definition: ScenarioDefinition;
  /** The relative move of the spot, as a decimal. A new `spot` is converted to one. */
  readonly spotShock: number;
  /** The parallel shock to the implied vols, as a decimal. */
  readonly volShock: number;
  /** The change in each position's value. It includes the cash that a roll pays. */
  readonly changes: Float64Array;
  /** The change in the book's value. */
  readonly change: number;
  /** Whether the shocks would have made the row's vol negative, so that it is 0. */
  readonly volFloored: readonly boolean[];
}

export interface BookValue extends Pick<Valuation, 'rmseBp'>, RiskResult {
  /** Today's valuation of one unit of each row. */
  readonly today: Valuation;
  /** Each row's, as given or by default. */
  readonly multipliers: Float64Array;
  /** Signed quantity times multiplier times price. It is 0 for a future, which is margined daily. */
  readonly values: Float64Array;
  /** The book's value and Greeks. */
  readonly totals: Readonly<Record<'value' | GreekName, number>>;
  /** The book's vega by expiry and strike. */
  readonly vegaBuckets: VegaBuckets;
  /** The result of each scenario, in the order of the request. */
  readonly scenarios: readonly Scenario[];
}

function describeScenarioOptions(): FieldSchemas<ScenarioOptions> {
  return { ...describeScenarioList(), vegaBuckets: optional(requireVegaBucketOptions()), ...describeRiskOptions() };
}

/** Checks the options of `valuePositions`, and returns the number of scenarios that they define. */
export function countScenarios(options: ScenarioOptions): number {
  return listScenarios(checkFields('options', options, describeScenarioOptions)).length;
}

export function getPositionValue({ kind, size }: SizedContracts, row: number, price: number): number {
  return kind[row] === ContractKind.future ? 0 : size[row] * price;
}

/** Values positions today and under scenarios. */
export async function valuePositions(
  fit: MarketFit,
  book: Positions,
  options: ScenarioOptions = {},
): Promise<BookValue> {
  const context = getValuationContext(fit);
  const positions = resolvePositions(context, book);
  const { size, strike, isVix } = positions;
  const listed = listScenarios(checkFields('options', options, describeScenarioOptions));
  const vegaGrid = resolveVegaGrid(context.listings, options.vegaBuckets);
  if (size.length * listed.length > MAX_CELL_COUNT) {
    const reason = `must have at most ${MAX_CELL_COUNT} rows times scenarios, got ${size.length} times ${listed.length}`;
    throw createInputError(RangeError, 'book', reason);
  }
  const runs = listed.map(({ definition, createError }) => ({
    definition,
    move: resolveMove(context, definition, createError),
    changes: new Float64Array(size.length),
    isFloored: new Uint8Array(size.length),
  }));

  const today = await valueContracts(
    context,
    book,
    positions,
    resolveMove(context, {}),
    options,
    async (marker, basePrices) => {
      const { firstRow, pause } = marker.chunk;
      for (const { move, changes, isFloored } of runs) {
        const { marks, prices } = await priceChunk(marker, move);
        for (let row = 0; row < prices.length; row++) {
          changes[firstRow + row] = size[firstRow + row] * (prices[row] - basePrices[row]);
        }
        isFloored.set(marks.isFloored, firstRow);
        await pause();
      }
    },
  );

  const values = new Float64Array(size.length);
  for (let row = 0; row < size.length; row++) values[row] = getPositionValue(positions, row, today.price[row]);
  const greeks = Object.fromEntries(GREEK_NAMES.map((name) => [name, sumPositions(size, today[name])]));
  const scenarios = runs.map(
    ({ definition, changes, isFloored }): Scenario => ({
      name: formatScenario(definition),
      definition,
      spotShock: definition.spot === undefined ? parseShock(definition.spotShock) : definition.spot / fit.spot - 1,
      volShock: parseShock(definition.volShock),
      changes,
      change: sumValues(changes),
      volFloored: decodeFlags(isFloored),
    }),
  );
  const hasFlooredVol = runs.some(({ isFloored }) => isFloored.includes(1));
  return {
    today,
    multipliers: positions.multiplier,
    values,
    totals: { value: sumValues(values), ...(greeks as Record<GreekName, number>) },
    vegaBuckets: computeVegaBuckets(vegaGrid, { ...today, size, strike, isVix }, fit.spot),
    scenarios,
    convention: today.convention,
    rmseBp: context.rmseBp,
    ...collectWarnings(context, book, positions, hasFlooredVol),
  };
}
