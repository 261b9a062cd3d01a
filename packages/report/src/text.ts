export interface Titled {
  /** The figure's title. */
  readonly title: string;
  /** Text under the figure. None by default. */
  readonly caption?: string;
}

/** Joins the non-empty `parts` with spaces. */
export function joinSentences(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

export function formatCount(count: number): string {
  return Math.round(count).toLocaleString('en-US');
}

/** Rounds to `digits` significant digits, 4 by default, but never rounds the integer part. */
export function formatNumber(value: number, digits = 4): string {
  const magnitude = Math.abs(value);
  if (magnitude > 0 && magnitude < 1e-4) return value.toExponential(Math.min(digits, 3) - 1);
  return magnitude >= 10 ** digits ? formatCount(value) : String(Number(value.toPrecision(digits)));
}
