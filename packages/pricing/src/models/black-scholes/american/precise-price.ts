import { solveByBoundary } from './boundary.ts';
import { PRECISE_SCHEME, PRICE_SCHEMES, selectSchemeIndex } from './boundary-scheme.ts';
import { VALUE_NAMES } from './columns.ts';
import { type AmericanOption, readOptions } from './fields.ts';
import { isEuropean, MIN_TOTAL_VOL, priceOptions } from './solve.ts';

/** The price on the finest scheme, to about 1e-8 of the spot. Undefined where it would need the lattice. */
export function getPreciseAmericanPrice(option: AmericanOption): number | undefined {
  const { options } = readOptions(option, 'vol', 'single');
  const hasNoVol = option.vol * Math.sqrt(option.expiry) < MIN_TOTAL_VOL;
  if (isEuropean(options, 0) || hasNoVol || option.strike === 0) return priceOptions(options)[0];
  if (selectSchemeIndex(options, 0) === PRICE_SCHEMES.length) return undefined;
  const [price, delta, gamma] = VALUE_NAMES.map(() => new Float64Array(1));
  solveByBoundary(options, [0], PRECISE_SCHEME, { price, delta, gamma });
  return Number.isNaN(price[0]) ? undefined : price[0];
}
