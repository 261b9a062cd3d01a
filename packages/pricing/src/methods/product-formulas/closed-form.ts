// Products by a model's closed form.
import { normalCdf } from '@surr/kernel';
import type { ClosedForm } from '../../core/closed-form.ts';
import type { SpotOption } from '../../core/option-fields.ts';
import type { Market } from '../../market/market.ts';
import { hasConstantRates, listExDates, type Timeline } from '../../market/timeline.ts';
import type { AmericanTerms, EuropeanTerms, ProductTerms } from '../../products/terms.ts';
import { priceOnForward } from '../black/prices.wasm.ts';
import { priceLognormalBarrier } from './barrier.ts';
import { convertToPowerOption, getIntrinsicPrice, type PowerOption } from './power-option.ts';
import { priceVarianceSwap } from './variance-swap.ts';

function priceLognormalOption(option: PowerOption, vol: number): number {
  const { sign, strike, level, unit, times, powers } = option;
  let [totalVariance, logMean] = [0, 0];
  // No return has both a power and a power of the numeraire, so the measure changes nothing.
  for (const [i, power] of powers.entries()) {
    const variance = vol * vol * (times[i] - (times[i - 1] ?? 0));
    totalVariance += power * power * variance;
    logMean += 0.5 * power * (power - 1) * variance;
  }
  const [forward, totalVol] = [level * Math.exp(logMean), Math.sqrt(totalVariance)];
  if (totalVol === 0) return getIntrinsicPrice(option, forward);
  if (!option.isDigital) return priceOnForward(sign, forward, strike, 1, totalVol, unit);
  return unit * normalCdf(sign * (Math.log(forward / strike) / totalVol - 0.5 * totalVol));
}

/** The option with the constant rates that give its discount and its forward. */
function flattenOption(terms: Omit<EuropeanTerms, 'kind'>, timeline: Timeline): Required<SpotOption> {
  const expiry = terms.expiry - timeline.start;
  const rate = -Math.log(timeline.getDiscount(terms.expiry)) / expiry;
  const carry = Math.log(timeline.getGrowth(terms.expiry)) / expiry;
  const spot = timeline.spot - timeline.getDividendValue(terms.expiry);
  // A yield of 0 must not round to either side of it, where early exercise differs.
  const dividend = Math.abs(rate - carry) * expiry < 1e-15 ? 0 : rate - carry;
  return { type: terms.sign > 0 ? 'call' : 'put', spot, strike: terms.strike, expiry, rate, dividend };
}

function priceContract(
  closedForm: ClosedForm<unknown>,
  params: unknown,
  option: Required<SpotOption>,
  exercise: (EuropeanTerms | AmericanTerms)['kind'],
): number | undefined {
  if (exercise === 'american' && closedForm.getPreciseAmericanPrice) {
    return closedForm.getPreciseAmericanPrice(params, option);
  }
  if (exercise === 'american' && !closedForm.supportsAmerican) return undefined;
  const { type, ...numbers } = { ...(params as object), ...option };
  const columns = Object.entries(numbers).map(([name, value]) => [name, Float64Array.of(value)]);
  return closedForm.getPrices({ ...Object.fromEntries(columns), type: [type], exercise: [exercise] })[0];
}

/** Undefined if the closed form does not cover the product in this market. */
export function priceByClosedForm(
  closedForm: ClosedForm<unknown>,
  params: unknown,
  terms: ProductTerms,
  market: Market,
  timeline: Timeline,
): number | undefined {
  const vol = closedForm.getLognormalVol?.(params);
  const powerOption = convertToPowerOption(terms, timeline);
  if (vol !== undefined && powerOption) return priceLognormalOption(powerOption, vol);
  if (vol !== undefined && terms.kind === 'varianceSwap' && terms.maxVariance === Infinity) {
    const getVariance = (from: number, to: number): number => vol * vol * (to - from);
    return priceVarianceSwap(terms, timeline, (from, to) => ({
      mean: -0.5 * getVariance(from, to),
      variance: getVariance(from, to),
    }));
  }
  if (terms.kind !== 'european' && terms.kind !== 'american' && terms.kind !== 'barrier') return undefined;
  const paymentTime = terms.expiry + terms.paymentLag;
  const isFlat = hasConstantRates(market, paymentTime) && listExDates(market, terms.expiry).length === 0;
  if (terms.kind !== 'european' && !isFlat) return undefined;
  const option = flattenOption(terms, timeline);
  const lagDiscount = timeline.getDiscount(paymentTime) / timeline.getDiscount(terms.expiry);
  let price: number | undefined;
  if (terms.kind !== 'barrier') price = priceContract(closedForm, params, option, terms.kind);
  else if (vol !== undefined && terms.observations === 'continuous') {
    const { spot, expiry, rate, dividend } = option;
    price = priceLognormalBarrier({ ...terms, expiry }, { spot, vol, rate, carry: rate - dividend });
  }
  return price && lagDiscount * price;
}
