import { randomStream } from '@surr/data';
import { expect, test } from 'vitest';
import { blackScholesPrice, blackScholesPrices, getModelVols, simulatePaths } from '../../index.ts';

const params = {
  kappa1: 12,
  kappa2: 1,
  theta: 0.8,
  rho: -0.7,
  alpha: [1, 4, 1, 6, 0, 20],
  forwardVariance: { times: [0.125, 1], values: [0.03, 0.05] },
  scale: { times: [0.125, 1], values: [1.2, 0.8] },
};

/** The definition, with E[p(Z)²] by the trapezoid rule. */
function getVol(time, x, y) {
  const { kappa1, kappa2, theta, alpha } = params;
  const piece = Number(time > 0.125);
  const evaluate = (z) =>
    alpha.reduce((sum, coefficient, power) => sum + coefficient * (params.scale.values[piece] * z) ** power, 0);
  const integrate = (rate) => -Math.expm1(-rate * time) / rate;
  const variance =
    theta ** 2 * integrate(2 * kappa1) +
    2 * theta * (1 - theta) * integrate(kappa1 + kappa2) +
    (1 - theta) ** 2 * integrate(2 * kappa2);
  let meanSquare = 0;
  for (let z = -8; z <= 8; z += 0.5)
    meanSquare += (0.5 * evaluate(z * Math.sqrt(variance)) ** 2 * Math.exp(-(z * z) / 2)) / Math.sqrt(2 * Math.PI);
  const factor = Math.sqrt(params.forwardVariance.values[piece] / meanSquare);
  return x.map((_, path) => factor * evaluate(theta * x[path] + (1 - theta) * y[path]));
}

/** Each path's Black price given its vols, by Euler's scheme on every `stride`-th node of `motions`. */
function simulatePrices(option, motions, stride) {
  const { kappa1, kappa2, rho } = params;
  const timeStep = (option.expiry * stride) / (motions.length - 1);
  const [x, y, drive, variance] = [0, 1, 2, 3].map(() => motions[0].slice());
  for (let node = 0; node < motions.length - 1; node += stride) {
    for (const [path, vol] of getVol((node / stride + 0.5) * timeStep, x, y).entries()) {
      const increment = motions[node + stride][path] - motions[node][path];
      drive[path] += vol * increment;
      variance[path] += vol ** 2 * timeStep;
      x[path] += increment - kappa1 * x[path] * timeStep;
      y[path] += increment - kappa2 * y[path] * timeStep;
    }
  }
  return blackScholesPrices({
    ...option,
    spot: drive.map((value, path) => Math.exp(rho * value - 0.5 * rho * rho * variance[path])),
    vol: variance.map((value) => Math.sqrt(((1 - rho * rho) * value) / option.expiry)),
  });
}

test.each([0.85, 1, 1.1])(
  "the price at %d agrees with Euler's scheme on the definition, extrapolated",
  async (strike) => {
    const [expiry, stepCount, pathCount] = [0.25, 80, 8192];
    const stream = randomStream(1, 'quintic');
    const motions = [new Float64Array(pathCount)];
    for (let step = 0; step < stepCount; step++) {
      motions.push(motions[step].map((value) => value + Math.sqrt(expiry / stepCount) * stream.normal()));
    }
    const option = { type: strike < 1 ? 'put' : 'call', strike, expiry };
    const coarse = simulatePrices(option, motions, 2);
    const samples = simulatePrices(option, motions, 1).map((price, path) => 2 * price - coarse[path]);
    const mean = samples.reduce((a, b) => a + b) / pathCount;
    const stdError = Math.sqrt(samples.reduce((sum, sample) => sum + (sample - mean) ** 2, 0)) / pathCount;
    const { vols } = await getModelVols('quintic', params, { expiry, moneyness: strike }, { tolerance: 3e-4 });
    expect(stdError).toBeLessThan(0.06 * mean);
    expect(Math.abs(blackScholesPrice({ ...option, spot: 1, vol: vols[0] }) - mean)).toBeLessThan(3 * stdError);
  },
);

test('the mean variance is the forward variance, and the spot is a martingale', async () => {
  const [times, pathCount] = [[0.1, 0.5], 32_768];
  const means = [0, 0, 0];
  for await (const { spots, variances } of simulatePaths(
    { model: 'quintic', params, market: { spot: 1 } },
    { times, pathCount },
  )) {
    for (let i = 0; i < spots.length; i += 2) {
      means[0] += variances[i] / pathCount;
      means[1] += variances[i + 1] / pathCount;
      means[2] += spots[i + 1] / pathCount;
    }
  }
  expect(means).toEqual([expect.closeTo(0.03, 3), expect.closeTo(0.05, 3), expect.closeTo(1, 3)]);
});

test('a constant polynomial is Black-Scholes, and one of zeros is refused', async () => {
  const contracts = { expiry: 0.25, moneyness: [0.8, 1.1] };
  const { vols } = await getModelVols('quintic', { ...params, alpha: [2, 0, 0, 0, 0, 0] }, contracts);
  expect([...vols]).toEqual([expect.closeTo(0.2, 3), expect.closeTo(0.2, 3)]);
  await expect(getModelVols('quintic', { ...params, alpha: Array(6).fill(0) }, contracts)).rejects.toThrow('alpha');
});
