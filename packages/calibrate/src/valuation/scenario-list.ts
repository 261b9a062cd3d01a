// Lists and grids of scenarios.
import {
  createInputError,
  type FieldSchemas,
  optional,
  requireArray,
  requireFields,
  requireString,
} from '@surr/kernel';
import type { ErrorFactory } from './market-move.ts';
import { describeMarketShocks, type MarketShocks, type ScenarioDefinition } from './scenario.ts';
import { parseShock, requireShock, type Shock } from './shocks.ts';

const MAX_SCENARIO_COUNT = 10_000;

/** A list of values for any fields of a scenario. */
export type ScenarioGrid = { readonly [Name in keyof MarketShocks]?: readonly NonNullable<MarketShocks[Name]>[] };

/** At most 10,000 scenarios in all. The results are in the order of these fields. */
export interface ScenarioList {
  /** Every spot shock is paired with every vol shock, but for the pair of zeros. Each list is `[0]` by default. */
  readonly spotShocks?: readonly Shock[];
  /** Added to every implied vol, such as 0.02. `[0]` by default. */
  readonly volShocks?: readonly Shock[];
  /** Every combination of its fields' values. The last field varies fastest. None by default. */
  readonly grid?: ScenarioGrid;
  /** Individual scenarios. None by default. */
  readonly scenarios?: readonly ScenarioDefinition[];
}

export interface ListedScenario {
  readonly definition: ScenarioDefinition;
  readonly createError: ErrorFactory;
}

/** The values of one field, and the option that holds them. */
interface Axis {
  readonly field: string;
  readonly option: string;
  readonly values: readonly unknown[];
}

export function describeScenarioList(): FieldSchemas<ScenarioList> {
  const fields = describeMarketShocks();
  const axes = Object.entries(fields).map(([field, schema]) => [field, optional(requireArray(schema))]);
  return {
    spotShocks: optional(requireArray(requireShock('spot'))),
    volShocks: optional(requireArray(requireShock('vol'))),
    grid: optional(requireFields(Object.fromEntries(axes))),
    scenarios: optional(
      requireArray(requireFields<ScenarioDefinition>({ name: optional(requireString()), ...fields })),
    ),
  };
}

function countCombinations(axes: readonly Axis[]): number {
  return axes.length === 0 ? 0 : axes.reduce((count, { values }) => count * values.length, 1);
}

function expandGrid(axes: readonly Axis[]): ListedScenario[] {
  return Array.from({ length: countCombinations(axes) }, (_, combination) => {
    const indices = axes.map(
      ({ values }, i) => Math.floor(combination / (countCombinations(axes.slice(i + 1)) || 1)) % values.length,
    );
    return {
      definition: Object.fromEntries(axes.map(({ field, values }, i) => [field, values[indices[i]]])),
      createError(field, reason) {
        const axisIndex = axes.findIndex((axis) => axis.field === field);
        return createInputError(RangeError, axes[axisIndex]?.option ?? field, reason, indices[axisIndex]);
      },
    };
  });
}

/** `list` has passed its schema. */
export function listScenarios(list: ScenarioList): ListedScenario[] {
  const { spotShocks = [0], volShocks = [0], grid = {}, scenarios = [] } = list;
  const pairAxes = [
    { field: 'spotShock', option: 'spotShocks', values: spotShocks },
    { field: 'volShock', option: 'volShocks', values: volShocks },
  ];
  const gridAxes = Object.entries<readonly unknown[] | undefined>(grid).flatMap(([field, values]) =>
    values ? { field, option: `grid.${field}`, values } : [],
  );
  const countZeros = (shocks: readonly Shock[]): number => Array.from(shocks, parseShock).filter((x) => x === 0).length;
  const counts = {
    spotShocks: countCombinations(pairAxes) - countZeros(spotShocks) * countZeros(volShocks),
    grid: countCombinations(gridAxes),
    scenarios: scenarios.length,
  };
  const count = counts.spotShocks + counts.grid + counts.scenarios;
  if (count > MAX_SCENARIO_COUNT) {
    const [option] = Object.entries(counts).reduce((largest, entry) => (entry[1] > largest[1] ? entry : largest));
    throw createInputError(
      RangeError,
      option,
      `must give at most ${MAX_SCENARIO_COUNT} scenarios in all, got ${count}`,
    );
  }
  return [
    ...expandGrid(pairAxes).filter(
      ({ definition }) => parseShock(definition.spotShock) || parseShock(definition.volShock),
    ),
    ...expandGrid(gridAxes),
    ...Array.from(
      scenarios,
      (definition, i): ListedScenario => ({
        definition,
        createError: (field, reason, index) => createInputError(RangeError, `scenarios[${i}].${field}`, reason, index),
      }),
    ),
  ];
}
