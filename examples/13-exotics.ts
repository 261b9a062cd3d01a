// Two models that fit the same vanillas disagree about exotics. Price one book under each, with a payoff of your own.
import { readFile } from 'node:fs/promises';
import { calibrateChain, calibrateSurface } from '@surr/calibrate';
import { writeFileAtomically } from '@surr/data/node';
import { readChain } from '@surr/market';
import { loadSurrogate } from '@surr/models';
import type { Product } from '@surr/pricing';
import { productFigures } from '@surr/report';
import { renderReport } from '@surr/report/node';

const tolerance = process.argv.includes('--quick') ? 1e-3 : 1e-4;
const snapshot = await readChain(new URL('data/synthetic-chain.csv', import.meta.url));
const localVol = await calibrateSurface(snapshot);
const bergomi = await calibrateChain(snapshot, { engine: await loadSurrogate('bergomi') });

const months = Array.from({ length: 12 }, (_, i) => (i + 1) / 12);
const trades: Product[] = JSON.parse(await readFile(new URL('data/products.json', import.meta.url), 'utf8'));
const book: Product[] = [
  ...trades,
  { id: 'vanilla', kind: 'european', type: 'put', strike: 4800, expiry: '2025-09-19' },
  {
    id: 'cliquet',
    kind: 'cliquet',
    fixings: months,
    localFloor: -0.02,
    localCap: 0.02,
    globalFloor: 0,
    notional: 1000,
  },
  {
    id: 'lookback',
    kind: 'custom',
    unit: 'spot',
    observations: months,
    getPayoff: (spots) => Math.max(...spots) - spots[spots.length - 1],
  },
];

const [underLocalVol, underBergomi] = [
  await localVol.priceProduct(book, { tolerance }),
  await bergomi.priceProduct(book, { tolerance }),
];
console.table(
  book.map(({ id }, i) => ({
    id,
    'local vol': +underLocalVol[i].price.toFixed(2),
    Bergomi: +underBergomi[i].price.toFixed(2),
    stdError: +underBergomi[i].stdError.toFixed(2),
    method: underBergomi[i].method,
  })),
);

const spots = Array.from({ length: 29 }, (_, i) => bergomi.spot * (0.6 + 0.025 * i));
const results = await bergomi.priceProduct(trades, { tolerance, greeks: true, spots, outcomes: true });
const figures = productFigures({ results, spot: bergomi.spot });
await writeFileAtomically('reports/13-exotics.html', await renderReport({ title: 'Exotics under Bergomi', figures }));
console.log('The figures are in reports/13-exotics.html');
