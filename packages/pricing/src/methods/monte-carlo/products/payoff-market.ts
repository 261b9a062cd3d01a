import type { Market } from '../../../market/market.ts';
import { createTimeline } from '../../../market/timeline.ts';
import type { PayoffMarket } from '../payoffs/payoff.ts';

/** The market as seen after `elapsedTime`, with the spot unchanged. Time 0 stands for that new origin. */
export function createPayoffMarket(market: Market, paymentLag: number, elapsedTime: number): PayoffMarket {
  const timeline = createTimeline(market, elapsedTime);
  const getForward = (time: number): number => (time === 0 ? market.spot : timeline.getForward(time));
  return {
    getForward,
    getCumDividendForward(time) {
      const amount = market.cashDividends.reduce(
        (sum, dividend) => sum + (dividend.time === time ? dividend.amount : 0),
        0,
      );
      return getForward(time) + amount * timeline.getDiscount(time) * timeline.getGrowth(time);
    },
    getDiscount: (time) => timeline.getDiscount(Math.max(time, elapsedTime) + paymentLag),
  };
}
