// Learns a pricer of the user's own, an American put on a binomial tree, and calibrates through the surrogate.
//
//   node examples/06-learn-american-put.ts [--quick]
import { calibrate } from '@surr/calibrate';
import { writeFileAtomically } from '@surr/data/node';
import { buildSurrogate } from '@surr/models';
import { defineModel } from '@surr/pricing';
import { sliceFigure } from '@surr/report';
import { renderReport } from '@surr/report/node';

const SPOT = 100;
const STEP_COUNT = 250;

/** Cox, Ross and Rubinstein's tree. */
function priceAmericanPut({ strike, expiry, vol, rate }: Record<'strike' | 'expiry' | 'vol' | 'rate', number>): number {
  const up = Math.exp(vol * Math.sqrt(expiry / STEP_COUNT));
  const growth = Math.exp((rate * expiry) / STEP_COUNT);
  const upProbability = (growth - 1 / up) / (up - 1 / up);
  const exercise = new Float64Array(2 * STEP_COUNT + 1).map((_, level) =>
    Math.max(strike - SPOT * up ** (level - STEP_COUNT), 0),
  );
  const values = new Float64Array(STEP_COUNT + 1).map((_, upCount) => exercise[2 * upCount]);
  for (let step = STEP_COUNT - 1; step >= 0; step--) {
    for (let upCount = 0; upCount <= step; upCount++) {
      const continuationValue = (upProbability * values[upCount + 1] + (1 - upProbability) * values[upCount]) / growth;
      values[upCount] = Math.max(continuationValue, exercise[STEP_COUNT - step + 2 * upCount]);
    }
  }
  return values[0];
}

const parameters = { vol: [0.1, 0.6], rate: [0, 0.08] } as const;
const surrogate = await buildSurrogate({
  domain: { strike: [70, 130], expiry: [0.1, 2], ...parameters },
  fn: priceAmericanPut,
  bounds: [0, Infinity],
  rows: process.argv.includes('--quick') ? 2048 : 16_384,
});
const { message, labelSeconds, trainSeconds } = surrogate.report;
console.log(`Labelled in ${labelSeconds.toFixed(1)} s and trained in ${trainSeconds.toFixed(1)} s. ${message}`);

const put = { strike: 105, expiry: 1, vol: 0.3, rate: 0.05 };
const { value, gradient } = surrogate.derivatives(put);
console.log(`\nA one-year put struck at 105: ${value.toFixed(4)}, and ${priceAmericanPut(put).toFixed(4)} on the tree`);
console.log(`vega ${gradient.vol.toFixed(2)}, rho ${gradient.rate.toFixed(2)}, theta ${(-gradient.expiry).toFixed(2)}`);

const contracts = [0.25, 0.5, 1, 1.5].flatMap((expiry) =>
  [80, 90, 100, 110, 120].map((strike) => ({ strike, expiry })),
);
const quotes = {
  strike: contracts.map(({ strike }) => strike),
  expiry: contracts.map(({ expiry }) => expiry),
  value: contracts.map((contract) => Math.round(100 * priceAmericanPut({ ...contract, vol: 0.27, rate: 0.04 })) / 100),
};
console.log(`\n${contracts.length} synthetic quotes, from vol 0.27 and rate 0.04, rounded to a cent`);
const engines = [
  defineModel({ name: 'surrogate', parameters, pricer: surrogate }),
  defineModel({ name: 'tree', parameters, pricer: priceAmericanPut }),
];
for (const engine of engines) {
  const start = performance.now();
  const { params, rmse } = await calibrate({ engine, quotes });
  const fitted = `vol ${params.vol.toFixed(4)}, rate ${params.rate.toFixed(4)}, RMSE ${rmse.toFixed(4)}`;
  console.log(`${engine.name.padEnd(9)}  ${fitted}, in ${(performance.now() - start).toFixed(0)} ms`);
}

const x = Array.from({ length: 121 }, (_, i) => 70 + i / 2);
const figures = [
  sliceFigure({
    title: 'One-year puts',
    x,
    axis: { label: 'Strike' },
    quantity: { label: 'Price' },
    truth: x.map((strike) => priceAmericanPut({ ...put, strike })),
    models: { Surrogate: x.map((strike) => surrogate.evaluate({ ...put, strike })) },
  }),
];
await writeFileAtomically(
  'reports/06-learn-american-put.html',
  await renderReport({ title: 'Learning an American put', figures }),
);
console.log('The figures are in reports/06-learn-american-put.html');
