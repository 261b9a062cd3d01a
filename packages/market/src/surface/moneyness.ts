// Converts the moneyness of a table of vols to strikes.
import { adviseOption, composeMessage, computeMedian } from '@surr/kernel';
import type { QuoteFile } from '../chain/quote-file.ts';
import { FileError } from '../file-error.ts';
import type { Quote, Series } from './series.ts';

export type MoneynessBase = 'spot' | 'forward';

/** The two bases are equivalent if they differ by less than this fraction. */
const BASE_TOLERANCE = 1e-4;

/** Returns `series` if its strikes are prices. A matrix around 1 or 100 has moneyness if its forward is far from both. */
export function convertMoneyness(
  series: Series,
  file: QuoteFile,
  forward: number,
  spot?: number,
  givenBase?: MoneynessBase,
): Series {
  const { layout, sample, isMatrix, sections } = file.scan;
  const { moneyness: column } = layout.legs[0].columns;
  if (column === undefined && !isMatrix) return series;
  const values = [...series.calls, ...series.puts].map(({ strike }) => strike);
  const unit = computeMedian(values) > 10 ? 100 : 1;
  const isInRange = (price: number, factor: number): boolean =>
    values.some((value) => value <= factor * price) && values.some((value) => value >= price / factor);
  if (column === undefined && (file.basis !== 'vol' || isInRange(forward, 2) || !isInRange(unit, 1))) return series;

  const label = [sample.table.names[column ?? -1], ...sections[0].titles.remarks].join(' ');
  const [namesSpot, namesForward] = [
    /spot.?money|of spot|\bk ?\/ ?s0?\b/i.test(label),
    /(?:forward|fwd).?money|of (?:the )?forward|\bk ?\/ ?f\b/i.test(label),
  ];
  const isEquivalent = spot !== undefined && Math.abs(spot / forward - 1) < BASE_TOLERANCE;
  const base =
    givenBase ?? (namesSpot !== namesForward ? (namesSpot ? 'spot' : 'forward') : isEquivalent ? 'forward' : undefined);
  const price = base === 'forward' ? forward : spot;
  if (!base || !price) {
    const advice = base
      ? adviseOption('spot')
      : composeMessage`${adviseOption('moneynessBase', { choices: ['spot', 'forward'] })} as spot or forward`;
    const problem = base
      ? 'is relative to the spot'
      : `may be relative to the spot${spot ? `, ${spot},` : ''} or to the forward, ${Number(forward.toPrecision(6))}`;
    throw new FileError({ file: file.name }, composeMessage`its moneyness ${problem}; give ${advice}`);
  }
  const scaleStrikes = (quotes: Quote[]): Quote[] =>
    quotes.map((quote) => ({ ...quote, strike: (quote.strike * price) / unit }));
  return { ...series, calls: scaleStrikes(series.calls), puts: scaleStrikes(series.puts) };
}
