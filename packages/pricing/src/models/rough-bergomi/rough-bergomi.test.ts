import { describe, expect, test } from 'vitest';
import { bergomiVols, roughBergomiVols } from '../../index.ts';
import { SmileEstimator } from '../../methods/monte-carlo/estimators/smile-estimator.ts';
import { createSimulator } from '../../methods/monte-carlo/integrators/simulator.ts';
import { loadRunner } from '../../methods/monte-carlo/runners/runner.ts';
import { computeEulerVols } from '../bergomi/euler.test-support.ts';
import { roughBergomiModel } from './rough-bergomi.ts';

const getMaxError = (actual, expected) => Math.max(...Array.from(expected, (vol, i) => Math.abs(actual[i] - vol)));
const toVolterra = ({ eta, hurst, rho, forwardVariance }) => ({
  kernels: [(lag) => eta * Math.sqrt(2 * hurst) * lag ** (hurst - 0.5)],
  rhos: [rho],
  variance: forwardVariance,
});

describe('against table 2 of McCrickerd and Pakkanen, arXiv 1708.02563', () => {
  const params = { eta: 1.9, hurst: 0.07, forwardVariance: 0.235 ** 2 };
  const createSmile = (...logMoneyness) => ({ expiry: 0.25, moneyness: logMoneyness.map(Math.exp) });

  test('with no correlation', async () => {
    const { vols } = await roughBergomiVols({ ...params, rho: 0 }, createSmile(-0.1475, 0, 0.1656));
    expect(getMaxError(vols, [0.2417, 0.2173, 0.2466])).toBeLessThan(4e-4);
  });

  test('with a correlation of -0.9, the put and the money', async () => {
    const { vols } = await roughBergomiVols({ ...params, rho: -0.9 }, createSmile(-0.1787, 0));
    expect(getMaxError(vols, [0.2961, 0.2061])).toBeLessThan(8e-4);
  });

  test("their call of 15.76% lies between Euler's scheme and its limit, which the engine matches", async () => {
    const [model, call] = [{ ...params, rho: -0.9 }, createSmile(0.1041)];
    const [coarse, fine] = [64, 128].map(
      (stepCount) => computeEulerVols(toVolterra(model), call, stepCount, 2 ** 15)[0],
    );
    const [actual] = (await roughBergomiVols(model, call)).vols;
    expect(fine).toBeGreaterThan(0.1576);
    expect(Math.abs(fine - (coarse - fine) / (2 ** (3 * 0.07 + 0.5) - 1) - actual)).toBeLessThan(17e-4);
    expect(0.1576 - actual).toBeGreaterThan(20e-4);
  });
});

test('against the exact covariance, extrapolated in the step', async () => {
  const model = { eta: 1.5, hurst: 0.25, rho: -0.6, forwardVariance: 0.04 };
  const smile = { expiry: 0.5, moneyness: [0.8, 0.9, 1, 1.1] };
  const [coarse, fine] = [16, 32].map((stepCount) => computeEulerVols(toVolterra(model), smile, stepCount, 2 ** 16));
  const { vols } = await roughBergomiVols(model, smile);
  expect(
    getMaxError(
      vols,
      fine.map((vol, i) => 2 * vol - coarse[i]),
    ),
  ).toBeLessThan(5e-4);
});

test('with hurst 1/2 it is one-factor Bergomi with no mean reversion, on a stepped curve too', async () => {
  const shared = { rho: -0.8, forwardVariance: { times: [0.13, 0.4, 1], values: [0.08, 0.02, 0.05] } };
  const smile = { expiry: 0.75, moneyness: [0.6, 0.8, 1, 1.15] };
  const rough = await roughBergomiVols({ eta: 2, hurst: 0.5, ...shared }, smile, { tolerance: 0.5e-4 });
  const markov = await bergomiVols({ omega: 2, kappa: 0, ...shared }, smile, { tolerance: 0.5e-4 });
  expect(getMaxError(rough.vols, markov.vols)).toBeLessThan(2e-4);
});

test.each([0.07, 0.2, 0.35])(
  'at hurst %f the measured order in the step is the one that the extrapolation assumes',
  async (hurst) => {
    const { integrator, createSchemes } = createSimulator(roughBergomiModel, {
      eta: 2,
      hurst,
      rho: -0.8,
      forwardVariance: 0.05,
    });
    const [scheme] = createSchemes({ times: [1], stepCount: 128 });
    const options = { runner: await loadRunner('cpu'), integrator, scheme, logStrikes: Float64Array.of(0.15), seed: 1 };
    const [fine, coarse] = await Promise.all(
      [
        [1, -1, 0],
        [0, 1, -1],
      ].map(async (bias) => {
        const estimator = new SmileEstimator({ ...options, weights: { extrapolation: [1, 0, 0], bias } });
        await estimator.extendSample(16, 16_384, () => undefined);
        return estimator.estimateSmile().biases[0];
      }),
    );
    expect(Math.abs(Math.log2(coarse / fine) - scheme.errorOrders[0])).toBeLessThan(0.2);
  },
);
