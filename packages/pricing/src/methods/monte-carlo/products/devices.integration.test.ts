import { expect, test } from 'vitest';
import { priceProduct } from '../../../index.ts';
import { autocallable, CONTEXTS, cliquet, knockOut, put, quarters } from './contexts.test-support.ts';

// Absent limits and levels are infinite in the terms, and shaders have no infinity.
const book = [
  { kind: 'european', ...put, type: 'call', strike: 0 },
  { kind: 'digital', ...put },
  { kind: 'asian', ...put, fixings: quarters },
  { kind: 'asian', ...put, fixings: quarters, average: 'geometric' },
  { kind: 'forwardStart', type: 'call', strikeRatio: 1, start: 0.5, expiry: 1 },
  { kind: 'varianceSwap', fixings: quarters, strike: 0.2 },
  { ...knockOut, observations: quarters.slice(0, 3), rebate: 1 },
  { ...knockOut, observations: 'continuous', knock: 'in' },
  { kind: 'custom', observations: quarters, unit: 'spot', getPayoff: (spots) => Math.max(...spots) },
  autocallable,
  cliquet,
];

// Bates's integrator contains Heston's, and that of two factors the one of one.
test.each(['blackScholes', 'bates', 'bergomi2f', 'rough', 'localVol'])(
  "WebGPU gives the CPU's prices under %s, to rounding",
  async (name) => {
    const options = { method: 'monteCarlo', tolerance: 1e-2, greeks: ['blackScholes', 'localVol'].includes(name) };
    const [cpu, gpu] = await Promise.all(
      ['cpu', 'webgpu'].map((device) => priceProduct(CONTEXTS[name], book, { ...options, device })),
    );
    expect(gpu.map(({ price }) => price)).not.toEqual(cpu.map(({ price }) => price));
    for (const [i, { price, greeks }] of cpu.entries()) {
      // Rounding can move a path across a jump's threshold, or between the two draws of Heston's scheme.
      expect(gpu[i].price).toBeCloseTo(price, 2.5);
      if (greeks) expect(gpu[i].greeks.delta).toBeCloseTo(greeks.delta, 3);
    }
  },
);

test("a user's dynamics refuse WebGPU", async () => {
  await expect(priceProduct(CONTEXTS.plain, cliquet, { device: 'webgpu' })).rejects.toThrow('must be cpu');
});
