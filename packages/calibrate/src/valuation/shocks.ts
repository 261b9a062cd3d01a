import { type Rule, requireMatch, requireNumber, type Schema, selectSchema } from '@surr/kernel';

/** A decimal strictly between -1 and 1, so that 5 is not taken for 500%; or a percentage, as `'150%'`. */
export type Shock = number | `${number}%`;

const PERCENTAGE = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d\d?)?%$/i;
const DECIMAL_SHOCK: Rule = {
  text: "a decimal strictly between -1 and 1, such as 0.05 for 5%, or else text such as '150%'",
  accepts: (shock) => Math.abs(shock) < 1,
};
const PERCENTAGE_RULES = {
  spot: { text: ' above -100%', accepts: (shock) => shock > -1 },
  vol: { text: '', accepts: () => true },
  rate: { text: ' between -100% and 100%', accepts: (shock) => Math.abs(shock) <= 1 },
  cashDividend: { text: ' of at least -100%', accepts: (shock) => shock >= -1 },
} satisfies Record<string, Rule>;

export function parseShock(shock: Shock = 0): number {
  return typeof shock === 'string' ? Number.parseFloat(shock) / 100 : shock;
}

/** As a signed percentage. */
export function formatShock(shock: Shock): string {
  const value = parseShock(shock);
  return `${value < 0 ? '' : '+'}${Number((100 * value).toPrecision(12))}%`;
}

export function requireShock(kind: keyof typeof PERCENTAGE_RULES): Schema {
  const rule: Rule = PERCENTAGE_RULES[kind];
  const decimal = requireNumber(DECIMAL_SHOCK);
  const percentage = requireMatch(
    `a decimal such as 0.05, or a percentage${rule.text} such as '5%'`,
    (shock) => PERCENTAGE.test(shock as string) && rule.accepts(parseShock(shock as Shock)),
  );
  return selectSchema((shock) => (typeof shock === 'string' ? percentage : decimal));
}
