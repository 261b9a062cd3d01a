import { multiplyComplex, scaleComplex } from '../../core/complex.ts';
import type { ModelDefinition } from '../../core/model.ts';
import { americanGreekArrays, americanPrices } from './american/american.ts';
import { getPreciseAmericanPrice } from './american/precise-price.ts';
import { blackScholesGreekArrays, blackScholesPrices } from './black-scholes.ts';
import { blackScholesDynamics } from './dynamics.ts';
import { computeByStyle } from './exercise-styles.ts';

export const blackScholesModel: ModelDefinition<{ readonly vol: number }> = {
  name: 'black-scholes',
  description: 'a constant vol',
  parameters: {
    vol: { description: 'the vol', range: { min: 0 }, bounds: [1e-4, 10], start: [0.05, 0.8], scale: 'log' },
  },
  closedForm: {
    getPrices: ({ exercise, ...options }, cashDividends) =>
      computeByStyle(
        options,
        { exercise, cashDividends },
        {
          european: (rows) => ({ price: blackScholesPrices(rows) }),
          american: (rows) => ({ price: americanPrices(rows) }),
        },
      ).price,
    getGreeks: ({ exercise, ...options }, cashDividends) =>
      computeByStyle(
        options,
        { exercise, cashDividends },
        { european: blackScholesGreekArrays, american: americanGreekArrays },
      ),
    getLognormalVol: ({ vol }) => vol,
    getPreciseAmericanPrice: ({ vol }, option) => getPreciseAmericanPrice({ ...option, vol }),
    supportsAmerican: true,
    supportsCashDividends: true,
  },
  characteristicFunction: {
    getCumulant: ({ vol }, expiry, z) => scaleComplex(0.5 * vol * vol * expiry, multiplyComplex(z, z)),
    getMomentRange: () => [-Infinity, Infinity],
  },
  dynamics: blackScholesDynamics,
  createSpotDiffusion: ({ vol }) => ({
    getTotalVariance: (time) => vol * vol * time,
    getLocalVols: (_from, _to, logMoneyness) => new Float64Array(logMoneyness.length).fill(vol),
  }),
  scaleVol: ({ vol }, factor) => ({ vol: vol * factor }),
  moveState: (params) => params,
};
