import type { FitSummary } from '../fit/tasks.ts';

/** `expiry` is a position in the fit's expiries, from 0 for the first to 1 for the last. */
const SAMPLE_POSITIONS = [
  { id: 'strangle', type: 'put', moneyness: 0.95, expiry: 0.2, quantity: -40 },
  { id: 'strangle', type: 'call', moneyness: 1.04, expiry: 0.2, quantity: -40 },
  { id: 'calendar', type: 'call', moneyness: 1, expiry: 0.4, quantity: -25 },
  { id: 'calendar', type: 'call', moneyness: 1, expiry: 0.8, quantity: 25 },
  { id: 'risk reversal', type: 'put', moneyness: 0.9, expiry: 0.6, quantity: 30 },
  { id: 'risk reversal', type: 'call', moneyness: 1.08, expiry: 0.6, quantity: -30 },
  { id: 'crash put', type: 'put', moneyness: 0.8, expiry: 1, quantity: 50 },
];

/** A book on the fit's own spot and expiries, so that it suits any underlying. */
export function createSampleBook({ spot, expiries, valuation }: FitSummary): File {
  const lines = SAMPLE_POSITIONS.map(({ id, type, moneyness, expiry, quantity }) => {
    const { date, years } = expiries[Math.round(expiry * (expiries.length - 1))];
    const strike = Number((moneyness * spot).toPrecision(3));
    return [id, type, strike, valuation.basis === 'nominal' ? years.toFixed(6) : date, quantity, 100].join();
  });
  return new File([['id,type,strike,expiry,quantity,multiplier', ...lines].join('\n')], 'sample-book.csv');
}
