import { createEngine, evaluateEngine, getModel, hasVolEngine, listModels } from '@surr/pricing';
import { expect, test } from 'vitest';
import { buildSmileSurrogate, loadSurrogate, selectEngine } from './index.ts';

test('selects a shipped surrogate only where the reference engine has no Jacobian', async () => {
  const getName = async (options) => (await selectEngine(options)).name;
  expect(await getName()).toBe('bergomi surrogate');
  expect(await getName({ exact: true })).toBe('bergomi PDE');
  expect(await getName({ model: 'heston' })).toBe('heston');
  // The shipped weights are not of a caller's definition, whatever its name.
  expect(await getName({ model: { ...getModel('bergomi') } })).toBe('bergomi PDE');
});

test("a caller's surrogate must be of the model", async () => {
  const surrogate = await loadSurrogate('heston');
  expect(await selectEngine({ surrogate })).toBe(surrogate);
  expect((await selectEngine({ surrogate: surrogate.encode() })).name).toBe('heston surrogate');
  await expect(selectEngine({ surrogate, model: 'bates' })).rejects.toThrow('must be the saved model, "heston"');
  await expect(selectEngine({ surrogate, exact: true })).rejects.toMatchObject({ field: 'exact' });
});

test.each(
  listModels().filter(
    (model) => hasVolEngine(model) && !model.createSmileFeatures && !('forwardVariance' in model.parameters),
  ),
)(
  "a surrogate of $name on default features has its engine's vols, and the Jacobian of its own differences",
  async (model) => {
    const recipe = { model, domain: { expiry: [0.2, 1] }, rows: 1000, hidden: [32, 32], steps: 1000, testRows: 20 };
    const surrogate = await buildSmileSurrogate(recipe);
    const contracts = { expiry: [0.3, 0.3, 0.8, 0.8], moneyness: [0.9, 1.05, 0.8, 1] };
    const { parameters, toParams } = surrogate.model.layout(contracts);
    const vector = Float64Array.from(parameters, ({ start }) => 0.6 * start[0] + 0.4 * start[1]);
    const prepared = surrogate.prepare(contracts);
    const { values, jacobian } = structuredClone(prepared.evaluate(vector, true));
    const expected = await evaluateEngine(createEngine(model), toParams(vector), contracts);
    expect(surrogate.error.rmse).toBeLessThan(0.01);
    for (const [i, vol] of values.entries())
      expect(Math.abs(vol - expected.values[i])).toBeLessThan(surrogate.error.worst);
    for (const [j, { start }] of parameters.entries()) {
      const width = start[1] - start[0];
      const [below, above] = [-0.005, 0.005].map((share) => [
        ...prepared.evaluate(vector.with(j, vector[j] + share * width), false).values,
      ]);
      for (let i = 0; i < 4; i++) expect(width * jacobian[4 * j + i]).toBeCloseTo((above[i] - below[i]) / 0.01, 3);
    }
  },
);
