import { checkChoice } from '@surr/kernel';
import { CONVENTIONS, type Convention, DEFAULT_CONVENTION } from './conventions.ts';

export const GREEK_NAMES = [
  'delta',
  'gamma',
  'vega',
  'theta',
  'rho',
  'vanna',
  'volga',
  'dividendRho',
  'cashDividendRho',
  'calendarTheta',
  'vixDelta',
  'vixVega',
] as const;
export type GreekName = (typeof GREEK_NAMES)[number];

/** A price and its Greeks for each row. */
export type GreekColumns = Readonly<Record<'price' | GreekName, Float64Array>>;

const SPOT_GREEKS_HOLD: Readonly<Record<Convention, string>> = {
  stickyStrike: "the rates, the time and the contract's implied vol (sticky strike)",
  stickyMoneyness: 'the rates, the time and the vol at each K / F (sticky moneyness)',
  model: "the rates and the time; the vols follow the fit's own dynamics",
};

/** What each Greek holds fixed under `convention`. All are per unit and per year. */
export function describeGreeks(convention: Convention): Readonly<Record<GreekName, string>> {
  return {
    delta: SPOT_GREEKS_HOLD[checkChoice('convention', convention, CONVENTIONS)],
    gamma: 'the same as delta',
    vega: "the spot, the rates and the time; the contract's implied vol moves",
    theta: "the spot, the rates and the contract's vol on the fit's clock",
    rho: "the spot, the dividends and the contract's implied vol",
    vanna: 'the same as delta, whose derivative in the implied vol it is',
    volga: 'the same as vega, whose derivative in the implied vol it is',
    dividendRho: "the spot, the rates and the contract's implied vol; the dividend yield moves",
    cashDividendRho: "the spot, the rates and the contract's implied vol; every cash dividend is scaled",
    calendarTheta: "the spot, the rates and the contract's implied vol",
    vixDelta: "the rates, the time and a VIX option's vol; the contract's VIX future moves",
    vixVega: "the rates, the time and the VIX futures; a VIX option's vol moves",
  };
}

/** What each Greek holds fixed under the default convention. */
export const GREEKS_HOLD: Readonly<Record<GreekName, string>> = /* @__PURE__ */ describeGreeks(DEFAULT_CONVENTION);
