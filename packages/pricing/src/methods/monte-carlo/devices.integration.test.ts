import { describe, expect, test } from 'vitest';
import oneFactorTable from '../../../../../reference/bergomi.json' with { type: 'json' };
import twoFactorTable from '../../../../../reference/bergomi-2f.json' with { type: 'json' };
import { bergomi2fVols, bergomiVols, roughBergomiVols, simulatePaths } from '../../index.ts';
import { bergomiModel } from '../../models/bergomi/bergomi.ts';
import { bergomi2fModel } from '../../models/bergomi-2f/bergomi-2f.ts';
import { getMonteCarloVols } from './vols.ts';

const getRms = (values) => Math.hypot(...values) / Math.sqrt(values.length);
const getErrors = (actual, expected) => Array.from(expected, (vol, i) => actual[i] - vol);
const forwardVariance = { times: [0.2, 0.6, 1], values: [0.05, 0.02, 0.04] };
const surface = { expiry: [0.1, 0.1, 0.5, 0.5, 0.5, 1.5], moneyness: [0.9, 1, 0.7, 1, 1.1, 0.6] };
const CALLS = {
  bergomi: (options) => bergomiVols({ omega: 5, kappa: 4, rho: -0.8, forwardVariance }, surface, options),
  bergomi2f: (options) => bergomi2fVols({ ...twoFactorTable[0].params, forwardVariance }, surface, options),
  rough: (options) => roughBergomiVols({ eta: 1.8, hurst: 0.1, rho: -0.8, forwardVariance }, surface, options),
};

describe.each(['cpu', 'webgpu'])('%s', (device) => {
  test.each([
    ['one', oneFactorTable, (...args) => getMonteCarloVols(bergomiModel, ...args)],
    ['two', twoFactorTable, (...args) => getMonteCarloVols(bergomi2fModel, ...args)],
  ])('%s-factor Bergomi is within a basis point of its table', async (_, table, getVols) => {
    const results = await Promise.all(table.map((row) => getVols(row.params, row, { device, tolerance: 0.7e-4 })));
    expect(results.filter(({ converged }) => !converged)).toEqual([]);
    expect(getRms(table.flatMap((row, i) => getErrors(results[i].vols, row.vols)))).toBeLessThan(1e-4);
  });

  test('a spot that is not a martingale is rejected', async () => {
    const params = { omega: 7, kappa: 4, rho: 0.3, forwardVariance: 1 };
    const vols = bergomiVols(params, { expiry: 2, moneyness: 1 }, { device, paths: 32_768, tolerance: 1e-3 });
    await expect(vols).rejects.toThrow('not a martingale');
  });
});

test.each(Object.keys(CALLS))(
  "%s on WebGPU integrates the CPU's paths, to a hundredth of a basis point",
  async (model) => {
    const [cpu, gpu] = await Promise.all(['cpu', 'webgpu'].map((device) => CALLS[model]({ device, paths: 2048 })));
    expect(gpu.effort).toEqual(cpu.effort);
    expect(Math.max(...getErrors(gpu.vols, cpu.vols).map(Math.abs))).toBeLessThan(1e-6);
    expect(gpu.vols).not.toEqual(cpu.vols);
  },
);

test("WebGPU gives the CPU's statuses where single precision underflows", async () => {
  const params = { omega: 8, kappa: 1, rho: -1, forwardVariance: 0.04 };
  const smile = { expiry: 3, moneyness: [0.01, 0.8, 1, 3] };
  const [cpu, gpu] = await Promise.all(
    ['cpu', 'webgpu'].map((device) => bergomiVols(params, smile, { device, paths: 2048, tolerance: 1e-2 })),
  );
  expect(cpu.converged).toBe(false);
  expect(gpu.status).toEqual(cpu.status);
});

test.each([
  { omega: 40, rho: 0 },
  { omega: 20, rho: -0.8 },
])("where exp saturates, WebGPU's vol at the forward is the PDE's: %o", async ({ omega, rho }) => {
  const params = { omega, kappa: 0.01, rho, forwardVariance: 0.04 };
  const gpu = await bergomiVols(
    params,
    { expiry: 3, moneyness: 1 },
    { device: 'webgpu', paths: 2048, tolerance: 1e-2 },
  );
  // On nearly every path the variance has decayed to 0 by this expiry, so a longer one adds little total variance.
  const expiry = 24 / omega ** 2;
  const pde = await bergomiVols(params, { expiry, moneyness: 1 }, { tolerance: 1e-3 });
  expect(Math.abs(gpu.vols[0] - pde.vols[0] * Math.sqrt(expiry / 3))).toBeLessThan(2e-3);
});

test.each([
  ['bergomi', { omega: 5, kappa: 4, rho: -0.8 }],
  ['bergomi2f', twoFactorTable[0].params],
  ['rough-bergomi', { eta: 1.8, hurst: 0.1, rho: -0.8 }],
])("the spot paths of %s on WebGPU are the CPU's, to rounding", async (model, params) => {
  const context = { model, params: { ...params, forwardVariance }, market: { spot: 1 } };
  const [[cpu], [gpu]] = await Promise.all(
    ['cpu', 'webgpu'].map((device) =>
      Array.fromAsync(simulatePaths(context, { times: [0.1, 0.5, 0.7], pathCount: 1500, stepCount: 32, device })),
    ),
  );
  for (const field of ['spots', 'variances']) {
    const ratios = gpu[field].map((value, i) => value / cpu[field][i] - 1);
    expect(getRms(ratios)).toBeLessThan(1e-4);
  }
});

test('a smile is bit-identical whatever shares its dispatch', async () => {
  const options = { device: 'webgpu', paths: 2048, tolerance: 1e-3 };
  const concurrentResults = await Promise.all([...Object.values(CALLS), CALLS.rough].map((call) => call(options)));
  for (const [i, call] of Object.values(CALLS).entries())
    expect((await call(options)).vols).toEqual(concurrentResults[i].vols);
});

test('TensorFlow is rejected, and not replaced by the CPU', async () => {
  await expect(CALLS.bergomi({ device: 'tensorflow' })).rejects.toThrow('must be cpu or webgpu');
});
