// Writes examples/data/synthetic-joint-spx.csv and synthetic-joint-vix.csv: vols of both markets under one quintic model.
// Usage: node --conditions=surr-source scripts/synthetic-joint.ts
import { writeFileSync } from 'node:fs';
import { getModelVols, priceVixOptions } from '@surr/pricing';

const PARAMS = {
  kappa1: 22,
  kappa2: 1.5,
  theta: 0.85,
  rho: -0.75,
  alpha: [1, 5, 5, 30, 0, 150],
  forwardVariance: { times: [0.1, 0.2, 0.6], values: [0.028, 0.032, 0.036] },
};
const VALUATION = '2025-01-17T16:00-05:00';
const HEADER = 'time,underlying,expiry,forward,strike,bidVol,askVol';

/** Both markets settle at the open. */
function getYears(date: string): number {
  const offset = date < '2025-03-09' ? '-05:00' : '-04:00';
  return (Date.parse(`${date}T09:30${offset}`) - Date.parse(VALUATION)) / (365 * 86_400_000);
}

function formatRow(underlying: string, date: string, forward: number, strike: number, vol: number): string {
  const halfSpread = underlying === 'VIX' ? 0.015 : 0.001;
  const vols = [vol - halfSpread, vol + halfSpread].map((side) => side.toFixed(4));
  return [VALUATION, underlying, date, forward.toFixed(3), strike, ...vols].join();
}

const spxRows = [HEADER];
for (const date of ['2025-02-21', '2025-03-21', '2025-04-17', '2025-07-18']) {
  const expiry = getYears(date);
  const forward = 6000 * Math.exp(0.03 * expiry);
  const strikes = Array.from(
    { length: 21 },
    (_, i) => 5 * Math.round((forward / 5) * Math.exp(0.15 * Math.sqrt(expiry) * (i / 5 - 2.6))),
  );
  const moneyness = strikes.map((strike) => strike / forward);
  const { vols } = await getModelVols('quintic', PARAMS, { expiry, moneyness });
  spxRows.push(...strikes.map((strike, i) => formatRow('SPX', date, forward, strike, vols[i])));
}

const vixRows = [HEADER];
for (const date of ['2025-02-19', '2025-03-18', '2025-04-16', '2025-05-21']) {
  const strike = [14, 15, 16, 17, 18, 19, 20, 22, 24, 26, 28, 30, 35];
  const { futures, vols } = await priceVixOptions(
    { model: 'quintic', params: PARAMS },
    { expiry: getYears(date), strike },
  );
  vixRows.push(...strike.map((level, i) => formatRow('VIX', date, futures[i], level, vols[i])));
}

for (const [name, rows] of Object.entries({ spx: spxRows, vix: vixRows })) {
  writeFileSync(new URL(`../examples/data/synthetic-joint-${name}.csv`, import.meta.url), `${rows.join('\n')}\n`);
}
