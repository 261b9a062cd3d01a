import { createMarket, getDividendValue, type MarketQuotes } from './market.ts';

/** The spot that the forwards imply. */
export interface SpotRange {
  /** The spot if the yield between the expiries also holds before the first. */
  readonly implied: number;
  /**
   * The lower limit of a plausible quoted spot. A spot beyond the limits is from another time than the forwards, and
   * would act as a huge yield.
   */
  readonly min: number;
  /** The upper limit of a plausible quoted spot. */
  readonly max: number;
}

/** The yields before the first expiry that are plausible, besides the one that the later forwards show. */
const MIN_YIELD = 0;
const MAX_YIELD = 0.04;
const YIELD_MARGIN = 0.005;
/** Expiries that span less than this fraction of the first expiry do not determine the yield. */
const MIN_RELATIVE_SPAN = 0.25;

export function getSpotRange({ cashDividends = [], ...quotes }: Omit<MarketQuotes, 'spot'>): SpotRange {
  const { times, forwards, discounts } = quotes;
  const last = times.length - 1;
  // Only its discounts are used, and they do not depend on the spot.
  const { interestRate } = createMarket({ ...quotes, spot: 1 });
  const getEscrow = (index: number): number => getDividendValue({ interestRate, cashDividends }, times[index]);
  const getPresentValue = (index: number): number => forwards[index] * discounts[index];

  const span = times[last] - times[0];
  const laterDividends = getEscrow(last) - getEscrow(0);
  const laterYield =
    span >= MIN_RELATIVE_SPAN * times[0]
      ? Math.log(getPresentValue(0) / (getPresentValue(last) + laterDividends)) / span
      : 0;
  const getSpot = (dividendYield: number): number =>
    getPresentValue(0) * Math.exp(dividendYield * times[0]) + getEscrow(0);
  return {
    implied: getSpot(laterYield),
    min: getSpot(Math.min(MIN_YIELD, laterYield) - YIELD_MARGIN),
    max: getSpot(Math.max(MAX_YIELD, laterYield) + YIELD_MARGIN),
  };
}
