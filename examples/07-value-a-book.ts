// Save a fit, open it again, and value a book with it, today and under shocks.
import { calibrateChain, GREEKS_HOLD, loadFit, valuePositions } from '@surr/calibrate';
import { writeFileAtomically } from '@surr/data/node';
import { readChain } from '@surr/market';
import { loadSurrogate } from '@surr/models';
import { chart } from '@surr/report';
import { renderReport } from '@surr/report/node';

const snapshot = await readChain(new URL('data/synthetic-chain.csv', import.meta.url));
const saved = JSON.stringify(await calibrateChain(snapshot, { engine: await loadSurrogate('bergomi') }));
const fit = await loadFit(saved);

// The last two lie outside the surrogate's domain, so the reference engine prices them.
const book = {
  type: ['put', 'call', 'put', 'put', 'call'] as const,
  strike: [4800, 5200, 4500, 3000, 5500],
  expiry: ['2025-03-21', '2025-06-30', '2025-12-19', '2025-03-21', '2027-12-17'],
  quantity: [-20, 10, 15, 50, 5],
  multiplier: 100,
};

const { today, totals, scenarios, rmseBp, warnings } = await valuePositions(fit, book, {
  spotShocks: [-0.1, 0, 0.05],
  volShocks: [0, 0.05],
});
console.table(
  book.strike.map((strike, i) => ({
    contract: `${book.expiry[i]} ${strike} ${book.type[i]}`,
    ...Object.fromEntries(
      (['vol', 'price', 'delta', 'vega'] as const).map((name) => [name, +today[name][i].toPrecision(4)]),
    ),
    engine: today.engine[i],
    extrapolated: today.extrapolated[i],
  })),
);
console.log(`Valued at a spot of ${fit.spot}, under a fit with a residual of ${rmseBp.toFixed(1)} bp.`, ...warnings);
console.log('The whole book:', totals, `\nDelta holds fixed ${GREEKS_HOLD.delta}.`);
console.table(
  scenarios.map(({ spotShock, volShock, change }) => ({ spotShock, volShock, change: Math.round(change) })),
);

const series = [...Map.groupBy(scenarios, ({ volShock }) => volShock)].map(([volShock, rows]) => ({
  name: `Vol up ${100 * volShock} points`,
  x: rows.map(({ spotShock }) => spotShock),
  y: rows.map(({ change }) => change),
  style: 'linked' as const,
}));
const figures = [
  chart({
    title: 'The book under shocks',
    x: { label: 'Spot shock', unit: 'percent' },
    y: { label: 'Change in value' },
    series,
  }),
];
await writeFileAtomically('reports/07-value-a-book.html', await renderReport({ title: 'Valuing a book', figures }));
console.log('The figures are in reports/07-value-a-book.html');
