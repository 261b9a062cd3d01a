// 10,000 scenarios with Greeks from a learned pricer, its build included, beside the engine at the same tolerance.
import { createBox, sampleBox } from '@surr/data';
import { rootMeanSquaredError } from '@surr/eval';
import { buildProductSurrogate } from '@surr/models';
import { priceProduct } from '@surr/pricing';
import { CONTEXTS, PRODUCTS } from '../exotic-cases.ts';
import { type BenchmarkRow, measureTime, type Suite } from '../suite.ts';

const context = CONTEXTS['two-factor Bergomi'];
const domain = { spot: [70, 130], time: [0, 1 / 12], volShift: [-0.1, 0.1] } as const;
const SCENARIO_COUNT = 10_000;
/** The engine is timed on this many scenarios. At a third of the tolerance it checks their deltas, and more values. */
const [SAMPLE_COUNT, VALUE_SAMPLE_COUNT] = [16, 64];

function sampleScenarios(count: number): Record<keyof typeof domain, number[]> {
  const rows = [...sampleBox(createBox(domain), count, { seed: 7 })];
  const [spot, time, volShift] = [0, 1, 2].map((input) => rows.filter((_, i) => i % 3 === input));
  return { spot, time, volShift };
}

export const runSuite: Suite = async () => {
  const [grid, sample, valueSample] = [SCENARIO_COUNT, SAMPLE_COUNT, VALUE_SAMPLE_COUNT].map(sampleScenarios);
  // Compiles the model's kernels, and starts the workers.
  await priceProduct(context, PRODUCTS['monthly barrier']);
  const rows: BenchmarkRow[] = [];
  for (const name of ['three-year autocallable', 'monthly barrier', 'monthly cliquet'] as const) {
    const buildStart = performance.now();
    const fast = await buildProductSurrogate(context, PRODUCTS[name], { domain });
    const buildSeconds = (performance.now() - buildStart) / 1e3;
    const { seconds: gridSeconds } = await measureTime(1, () => fast.getGreeks(grid));

    const engineStart = performance.now();
    await fast.reprice(sample, { tolerance: fast.report.tolerance, greeks: true });
    const scenarioSeconds = (performance.now() - engineStart) / 1e3 / SAMPLE_COUNT;
    const breakEvenCount = Math.ceil(buildSeconds / (scenarioSeconds - gridSeconds / SCENARIO_COUNT));

    const expected = await fast.reprice(sample, { tolerance: 1e-4, greeks: true, seed: 99 });
    const prices = await fast.reprice(valueSample, { tolerance: 1e-4, seed: 99 });
    const [value, { delta }] = [fast.evaluate(valueSample), fast.getGreeks(sample)];
    // Errors are those of a note whose notional is the spot, or of one option.
    const multiplier = PRODUCTS[name].kind === 'barrier' ? 1 : context.market.spot;
    const valueError =
      (multiplier / context.market.spot) *
      rootMeanSquaredError(
        value,
        prices.map(({ price }) => price),
      );
    const deltaError =
      multiplier *
      rootMeanSquaredError(
        delta,
        expected.map((result) => result.delta as number),
      );
    rows.push({
      name: `${name}: build, and 10,000 scenarios with Greeks`,
      seconds: buildSeconds + gridSeconds,
      peer: { name: `the engine, scaled from ${SAMPLE_COUNT} scenarios`, seconds: SCENARIO_COUNT * scenarioSeconds },
      target: 100,
      note:
        `scenarios ${gridSeconds.toPrecision(2)} s, break-even at ${breakEvenCount}; against the engine ` +
        `${(1e4 * valueError).toPrecision(2)} bp and delta ${deltaError.toPrecision(2)}; own test ${(1e4 * fast.error.rmse).toPrecision(2)} bp`,
    });
  }
  return rows;
};
