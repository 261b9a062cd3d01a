// From a quote file to the scenario grid and the value-at-risk of a book of autocallables. Each note is learned once, and
// the engine reprices the worst scenarios.
import { calibrateChain } from '@surr/calibrate';
import { randomStream } from '@surr/data';
import { readChain } from '@surr/market';
import { buildProductSurrogate, loadSurrogate, type ProductSurrogate } from '@surr/models';
import type { Autocallable } from '@surr/pricing';

const tolerance = process.argv.includes('--quick') ? 1.5e-3 : 3e-4;
const snapshot = await readChain(new URL('data/synthetic-chain.csv', import.meta.url));
const fit = await calibrateChain(snapshot, { engine: await loadSurrogate('bergomi') });
const { spot } = fit;

const terms = { kind: 'autocallable', autocallBarrier: 1, couponBarrier: 0.8, memory: true } as const;
const book: Autocallable[] = [
  { ...terms, id: 'new', notional: 2e6, observations: [0.25, 0.5, 0.75, 1], coupon: 0.02, knockInBarrier: 0.7 },
  {
    ...terms,
    id: 'under water',
    notional: 1e6,
    initialLevel: 1.15 * spot,
    observations: [0.1, 0.35, 0.6],
    coupon: 0.025,
    knockInBarrier: 0.75,
  },
];

const horizon = 10 / 252;
const domain = { spot: [0.7 * spot, 1.3 * spot], time: [0, horizon], volShift: [-0.05, 0.1] } as const;
const pricers: ProductSurrogate<keyof typeof domain>[] = [];
for (const note of book) {
  const pricer = await buildProductSurrogate(fit, note, { domain, tolerance });
  console.log(`${note.id}: learned to ${(1e4 * pricer.error.rmse).toFixed(1)} bp of notional`);
  pricers.push(pricer);
}
const valueBook = (scenarios: Record<keyof typeof domain, number[] | number>): Float64Array =>
  pricers.map((pricer) => pricer.evaluate(scenarios)).reduce((sum, values) => sum.map((value, i) => value + values[i]));
const [baseValue] = valueBook({ spot: [spot], time: 0, volShift: 0 });

console.log('Profit after ten days, by the move in the spot and in vol points');
const volShifts = [-0.05, 0, 0.05, 0.1];
const grid = [-0.3, -0.2, -0.1, 0, 0.1, 0.2].map((move) => {
  const values = valueBook({ spot: spot * (1 + move), time: horizon, volShift: volShifts });
  return [
    `${100 * move}%`,
    Object.fromEntries(volShifts.map((shift, i) => [`${100 * shift} pt`, Math.round(values[i] - baseValue)])),
  ];
});
console.table(Object.fromEntries(grid));

// Ten-day moves of a spot with 25% vol, whose implied vol rises as it falls. A desk would use its own history.
const random = randomStream(1, 'scenarios');
const returns = Array.from({ length: 10_000 }, () => 0.25 * Math.sqrt(horizon) * random.normal());
const scenarios = {
  spot: returns.map((move) => spot * Math.exp(move)),
  time: horizon,
  volShift: returns.map((move) => -0.15 * move + 0.005 * random.normal()),
};
const losses = valueBook(scenarios).map((value) => baseValue - value);
const worstRows = [...losses.keys()].sort((a, b) => losses[b] - losses[a]).slice(0, losses.length / 100);
const expectedShortfall = worstRows.reduce((sum, row) => sum + losses[row], 0) / worstRows.length;
console.log(
  `99% value-at-risk ${losses[worstRows[worstRows.length - 1]].toFixed(0)}, expected shortfall ${expectedShortfall.toFixed(0)}`,
);

const checks = [];
for (const row of worstRows.slice(0, 3)) {
  const scenario = { spot: scenarios.spot[row], time: horizon, volShift: scenarios.volShift[row] };
  let repriced = 0;
  for (const pricer of pricers) repriced += (await pricer.reprice(scenario, { tolerance: tolerance / 3 }))[0].price;
  checks.push({
    spot: Math.round(scenario.spot),
    learned: Math.round(baseValue - losses[row]),
    engine: Math.round(repriced),
  });
}
console.log("The book's value in the worst scenarios");
console.table(checks);
