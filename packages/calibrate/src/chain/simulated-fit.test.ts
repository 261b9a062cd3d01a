import { createEngine } from '@surr/pricing';
import { expect, test } from 'vitest';
import { calibrateChain, calibrateSeries } from '../index.ts';
import { createModelSnapshot } from './chain.test-support.ts';

const engine = createEngine('quintic');
const truth = { kappa1: 20, kappa2: 1, theta: 0.8, rho: -0.75, alpha: [1, 4, 2, 10, 0, 100], forwardVariance: 0.03 };
const snapshot = await createModelSnapshot(engine, truth, [0.08, 0.25, 0.5]);

test('a model with no surrogate is fitted in its search layout, and reported in its own parameters', async () => {
  const fit = await calibrateChain(snapshot, { engine });
  expect(fit.rmseBp).toBeLessThan(5);
  expect(fit.stopReason).toMatch(/converged|onBound/);
  expect(fit.params.forwardVariance.values).toEqual([0, 1, 2].map(() => expect.closeTo(0.03, 2)));
  expect(fit.params.scale.values).toEqual([1, 1, 1]);
  expect(fit.identifiability.names).toContain('hermite[1]');
  expect(fit.identifiability.stdErrors['alpha[1]']).toBeGreaterThan(0);
});

test("start, fixed and movePenalty take the model's own names", async () => {
  const shifted = await createModelSnapshot(engine, { ...truth, alpha: [1, 6, 2, 10, 0, 100] }, [0.08, 0.25, 0.5]);
  const options = { engine, start: truth, fixed: { theta: 0.8 }, maxWork: 0.4, warmStart: true, movePenalty: 1 };
  const [first, second] = (await Array.fromAsync(calibrateSeries([snapshot, shifted], options))).map(({ fit }) => fit);
  expect(first.rmseBp).toBeLessThan(6);
  expect(second.params.theta).toBe(0.8);
  expect(second.params.alpha[1] / first.params.alpha[1]).toBeCloseTo(1, 1);
  expect(second.rmseBp).toBeGreaterThan(3 * first.rmseBp);
});

test('holding a parameter that the search layout replaces selects the own layout', async () => {
  const fit = await calibrateChain(snapshot, { engine, fixed: { alpha: truth.alpha }, maxWork: 0.5 });
  expect(fit.params.alpha).toEqual(truth.alpha);
  expect(fit.rmseBp).toBeLessThan(15);
});
