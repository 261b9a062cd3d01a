/** `3M`, `3 Mo` and `1.5 Month`, or FRED's `DGS3MO` and `DGS10`. */
const TENOR =
  /^(dgs)?\s*(\d+(?:\.\d+)?)[\s_-]*(?:(d(?:ays?)?|w(?:(?:ee)?ks?)?|m(?:(?:o|on|th|onth)s?)?|y(?:(?:ea)?rs?)?))?$/i;
const YEARS_PER_UNIT: Readonly<Record<string, number>> = { d: 1 / 365, w: 7 / 365, m: 1 / 12, y: 1 };

/** NaN if `text` is not a number with a unit. */
export function parseTenorYears(text: string): number {
  const [, fred, count, unit = fred ? 'y' : '-'] = TENOR.exec(text.trim()) ?? [];
  return Number(count) * YEARS_PER_UNIT[unit[0].toLowerCase()];
}
