// Monte Carlo for products beside its peers, at the default tolerance of 1 bp.
import { type Product, priceProduct } from '@surr/pricing';
import { CONTEXTS, type Context, PRODUCTS } from '../exotic-cases.ts';
import { type BenchmarkRow, measureTime, runPeer, type Suite } from '../suite.ts';

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);
const MAX_GREEK_COST = 5;
const BOOK_SIZE = 100;

/** The work depends on the seed, so a timed run covers them all. The error is against a run at a fifth of the tolerance. */
async function timePrice(name: string, context: Context, product: Product, scale: number): Promise<BenchmarkRow[]> {
  const priceSeeds = async (greeks: boolean): Promise<number[]> => {
    const prices: number[] = [];
    for (const seed of SEEDS) prices.push((await priceProduct(context, product, { seed, greeks })).price);
    return prices;
  };
  const { firstSeconds } = await measureTime(0, () => priceProduct(context, product));
  const { seconds, result: prices } = await measureTime(2, () => priceSeeds(false));
  const reference = await priceProduct(context, product, { tolerance: 2e-5, seed: SEEDS.length });
  const error = Math.hypot(...prices.map((price) => price - reference.price)) / Math.sqrt(SEEDS.length) / scale;
  const greekSeconds = (await measureTime(0, () => priceSeeds(true))).firstSeconds;
  const cost = greekSeconds / seconds;
  return [
    {
      name: `${name} to 1 bp`,
      seconds: seconds / SEEDS.length,
      firstSeconds,
      note: `RMS error ${(1e4 * error).toFixed(2)} bp over ${SEEDS.length} seeds, bias included`,
    },
    {
      name: `${name} with all its Greeks`,
      seconds: greekSeconds / SEEDS.length,
      note: `${cost.toFixed(1)} prices, target ${MAX_GREEK_COST}${cost > MAX_GREEK_COST ? ', missed' : ''}`,
    },
  ];
}

export const runSuite: Suite = async () => {
  const fixings = Array.from({ length: 12 }, (_, month) => (30 * (month + 1)) / 365);
  const asian = { ...PRODUCTS['monthly Asian'], fixings, expiry: fixings[11] };
  const autocallable = PRODUCTS['three-year autocallable'];
  const twoFactors = CONTEXTS['two-factor Bergomi'];
  const [asianRow, asianGreekRow] = await timePrice(
    'Heston Asian',
    { ...CONTEXTS.Heston, market: { spot: 100 } },
    asian,
    100,
  );
  const [noteRow, noteGreekRow] = await timePrice('Two-factor autocallable', twoFactors, autocallable, 1);
  const book = Array.from({ length: BOOK_SIZE }, (_, i) => ({
    ...autocallable,
    knockInBarrier: 0.5 + (0.3 * i) / BOOK_SIZE,
  }));
  const { seconds } = await measureTime(1, () => priceProduct(twoFactors, book));
  return [
    { ...asianRow, peer: { name: 'QuantLib', seconds: runPeer('asian').cost }, target: 200 },
    asianGreekRow,
    { ...noteRow, peer: { name: 'Numba', seconds: runPeer('autocallable').cost }, target: 100 },
    noteGreekRow,
    {
      name: `A book of ${BOOK_SIZE} such autocallables`,
      seconds,
      note: `${(seconds / noteRow.seconds).toFixed(0)} prices of one`,
    },
  ];
};
