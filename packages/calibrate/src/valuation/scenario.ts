// A scenario as users write it: plain data that survives JSON.
import {
  createIntervalRule,
  type FieldSchemas,
  optional,
  positive,
  requireArray,
  requireFields,
  requireNumber,
  requireString,
  type Schema,
  selectSchema,
} from '@surr/kernel';
import { MAX_EXPIRY } from './book.ts';
import { formatShock, requireShock, type Shock } from './shocks.ts';

export const DAYS_PER_YEAR = 365;

export interface ExpiryShock {
  /** Years, a date or an instant. */
  readonly expiry: number | string;
  /** The amount that is added to the implied vols of this expiry, such as 0.02. */
  readonly shock: Shock;
}

/** Shocks to the market, in any combination. They apply at once, and then time passes. Each is 0 by default. */
export interface MarketShocks {
  /**
   * A relative move of the spot, such as -0.05. The forwards move with it, and the vols as `convention` says. 0 by
   * default.
   */
  readonly spotShock?: Shock;
  /**
   * A new spot, in place of `spotShock`. With a roll it is the spot at the later time, after any ex-dividend drop. None
   * by default.
   */
  readonly spot?: number;
  /** Added to every implied vol, such as 0.02. 0 by default. */
  readonly volShock?: Shock;
  /**
   * Added to the vols of increasing expiries. It is linear between them, and constant beyond the first and the last.
   * None by default.
   */
  readonly volShocksByExpiry?: readonly ExpiryShock[];
  /** Added to the vol at expiry T after multiplying by √(`weightedVolExpiry` / T). 0 by default. */
  readonly weightedVolShock?: Shock;
  /** The expiry at which `weightedVolShock` has a weight of 1, in years. 30 days by default. */
  readonly weightedVolExpiry?: number;
  /** Added to the vol at 90% of the forward. It is linear in ln(K / F), and 0 at the forward. 0 by default. */
  readonly skewShock?: Shock;
  /** Added to the vols of VIX options, which no other vol shock moves. 0 by default. */
  readonly vixVolShock?: Shock;
  /** Added to every zero rate, such as 0.01. 0 by default. */
  readonly rateShock?: Shock;
  /** Added to the dividend yield, such as 0.01. 0 by default. */
  readonly dividendYieldShock?: Shock;
  /** A relative change in every cash dividend. `'-100%'` cancels them. 0 by default. */
  readonly cashDividendShock?: Shock;
  /** The calendar days that pass. 0 by default. */
  readonly rollDays?: number;
  /**
   * In place of `rollDays`: an instant, or a date, which stands for the time at which its last options settle. None by
   * default.
   */
  readonly rollTo?: string;
}

export interface ScenarioDefinition extends MarketShocks {
  /** The scenario's name. By default, a description of the shocks. */
  readonly name?: string;
}

/** Years, or else a date or an instant, which the fit's calendar checks. */
export function requireExpiry(): Schema {
  const [text, years] = [requireString(), requireNumber(createIntervalRule(0, MAX_EXPIRY))];
  return selectSchema((value) => (typeof value === 'string' ? text : years));
}

export function describeMarketShocks(): FieldSchemas<MarketShocks> {
  const [vol, rate] = [requireShock('vol'), requireShock('rate')];
  return {
    spotShock: optional(requireShock('spot')),
    spot: optional(requireNumber(positive)),
    volShock: optional(vol),
    volShocksByExpiry: optional(requireArray(requireFields<ExpiryShock>({ expiry: requireExpiry(), shock: vol }))),
    weightedVolShock: optional(vol),
    weightedVolExpiry: optional(requireNumber(positive)),
    skewShock: optional(vol),
    vixVolShock: optional(vol),
    rateShock: optional(rate),
    dividendYieldShock: optional(rate),
    cashDividendShock: optional(requireShock('cashDividend')),
    rollDays: optional(requireNumber(createIntervalRule(0, MAX_EXPIRY * DAYS_PER_YEAR))),
    rollTo: optional(requireString()),
  };
}

const FORMATTERS: { readonly [Name in keyof MarketShocks]-?: (value: NonNullable<MarketShocks[Name]>) => string } = {
  spotShock: (shock) => `spot ${formatShock(shock)}`,
  spot: (spot) => `spot ${spot}`,
  volShock: (shock) => `vol ${formatShock(shock)}`,
  volShocksByExpiry: (shocks) =>
    `vol (${shocks.map(({ expiry, shock }) => `${formatShock(shock)} at ${expiry}`).join(', ')})`,
  weightedVolShock: (shock) => `weighted vol ${formatShock(shock)}`,
  weightedVolExpiry: (expiry) => `at ${expiry} years`,
  skewShock: (shock) => `skew ${formatShock(shock)}`,
  vixVolShock: (shock) => `VIX vol ${formatShock(shock)}`,
  rateShock: (shock) => `rate ${formatShock(shock)}`,
  dividendYieldShock: (shock) => `dividend yield ${formatShock(shock)}`,
  cashDividendShock: (shock) => `cash dividends ${formatShock(shock)}`,
  rollDays: (dayCount) => `roll ${dayCount} day${dayCount === 1 ? '' : 's'}`,
  rollTo: (time) => `roll to ${time}`,
};

export function formatScenario(definition: ScenarioDefinition): string {
  const parts = Object.entries(FORMATTERS).flatMap(([field, formatValue]) => {
    const value = definition[field as keyof MarketShocks];
    return value === undefined ? [] : formatValue(value as never);
  });
  return definition.name ?? (parts.join(' ') || 'no change');
}
