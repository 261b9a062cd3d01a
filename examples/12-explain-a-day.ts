// A hedged book's risk under each convention, a grid of scenarios, and the next day's P&L split into its Greeks.
import { CONVENTIONS, calibrateSurface, explainPnl, valuePositions } from '@surr/calibrate';
import { readChain, type Snapshot } from '@surr/market';

const DAY_MS = 86_400_000;

/** A synthetic next day: the spot and the forwards scale by `ratio`, and each strike's vol rises by `volMove`. */
function createNextDay(today: Snapshot, ratio: number, volMove: number): Snapshot {
  const shiftVols = (vols: readonly number[]): number[] => vols.map((vol) => vol + volMove);
  return {
    ...today,
    spot: today.spot && ratio * today.spot,
    paritySpot: today.paritySpot && ratio * today.paritySpot,
    valuation: { ...today.valuation, instant: new Date(Date.parse(today.valuation.instant) + DAY_MS).toISOString() },
    expiries: today.expiries.map(({ quotes, ...expiry }) => ({
      ...expiry,
      years: expiry.years - 1 / 365,
      forward: ratio * expiry.forward,
      atmVol: expiry.atmVol + volMove,
      quotes: {
        strike: quotes.strike,
        moneyness: quotes.moneyness.map((moneyness) => moneyness / ratio),
        vol: shiftVols(quotes.vol),
        bidVol: quotes.bidVol && shiftVols(quotes.bidVol),
        askVol: quotes.askVol && shiftVols(quotes.askVol),
      },
    })),
  };
}

function roundValues(values: Readonly<Record<string, number>>): Record<string, number> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, Number(value.toPrecision(4))]));
}

const snapshot = await readChain(new URL('data/synthetic-chain.csv', import.meta.url));
const before = await calibrateSurface(snapshot);
const book = {
  type: ['put', 'put', 'call', 'future'] as const,
  strike: [4800, 4400, 5200, Number.NaN],
  expiry: ['2025-03-21', '2025-06-20', '2025-06-20', '2025-03-21'],
  quantity: [-20, 10, -10, -2],
  multiplier: [100, 100, 100, 50],
};

for (const convention of CONVENTIONS) {
  const { delta, gamma, vanna } = (await valuePositions(before, book, { convention })).totals;
  console.log(convention, roundValues({ delta, gamma, vanna }));
}

const { vegaBuckets, scenarios } = await valuePositions(before, book, {
  vegaBuckets: { expiries: ['2025-03-21', '2025-06-20'], strikes: [4400, 4800, 5200] },
  grid: { spotShock: ['-5%', '5%'], rollDays: [1, 30] },
  scenarios: [{ name: 'crash', spotShock: '-15%', weightedVolShock: 0.25, skewShock: 0.03, rateShock: -0.005 }],
});
console.log('Vega for one vol point, by expiry and strike:');
console.table(vegaBuckets.vega.map((row) => row.map((vega) => Math.round(vega / 100))));
console.table(scenarios.map(({ name, change }) => ({ name, change: Math.round(change) })));

const after = await calibrateSurface(createNextDay(snapshot, 0.985, 0.008));
const { totals, convention } = await explainPnl(before, after, book);
console.log(`The next day, under ${convention}:`, roundValues(totals));
