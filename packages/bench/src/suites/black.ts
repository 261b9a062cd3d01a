import { execFileSync } from 'node:child_process';
import { randomStream } from '@surr/data';
import {
  blackScholesGreekArrays,
  blackScholesPrice,
  blackScholesPrices,
  impliedVol,
  impliedVols,
  type OptionType,
} from '@surr/pricing';
import { BlackScholes } from '@uqee/black-scholes';
import { type BenchmarkRow, measureTime, runPeer, type Suite, type Timing } from '../suite.ts';

const SCALAR_CALL_COUNT = 20_000;
const BATCH_SIZE = 1_000_000;

function sampleUniform(label: string, count: number, low: number, high: number): number[] {
  const random = randomStream(1, label);
  return Array.from({ length: count }, () => low + (high - low) * random.uniform());
}

function formatMaxRelativeError(actual: ArrayLike<number>, expected: ArrayLike<number>): string {
  const maxError = Array.from(actual).reduce(
    (max, value, i) => (value === expected[i] ? max : Math.max(max, Math.abs(value / expected[i] - 1))),
    0,
  );
  return maxError.toExponential(0);
}

function divideTiming(
  count: number,
  { seconds, firstSeconds }: Timing<unknown>,
): Pick<BenchmarkRow, 'seconds' | 'firstSeconds'> {
  return { seconds: seconds / count, firstSeconds: firstSeconds / count };
}

/** The box of the `black` peer, which prices only calls. */
function sampleOptions(
  count: number,
): Record<'spot' | 'strike' | 'expiry' | 'vol' | 'rate', number[]> & { type: OptionType[] } {
  return {
    type: sampleUniform('type', count, 0, 1).map((draw) => (draw < 0.5 ? 'call' : 'put')),
    spot: sampleUniform('spot', count, 50, 150),
    strike: sampleUniform('strike', count, 50, 150),
    expiry: sampleUniform('expiry', count, 0.1, 2),
    vol: sampleUniform('vol', count, 0.05, 0.6),
    rate: sampleUniform('rate', count, 0.01, 0.08),
  };
}

/** The draws of the `quantlib` peer: out of the money, within 4 deviations. */
function sampleQuotes(count: number): Record<'strike' | 'expiry' | 'vol' | 'price', number[]> & { type: OptionType[] } {
  const expiry = sampleUniform('expiry', count, 0.02, 2);
  const vol = sampleUniform('vol', count, 0.05, 0.8);
  const strike = sampleUniform('deviation', count, -4, 4).map(
    (z, i) => 100 * Math.exp(z * vol[i] * Math.sqrt(expiry[i])),
  );
  const type = strike.map((level): OptionType => (level >= 100 ? 'call' : 'put'));
  return { type, strike, expiry, vol, price: [...blackScholesPrices({ type, spot: 100, strike, expiry, vol })] };
}

function priceIndividually(
  { type, spot, strike, expiry, vol, rate }: ReturnType<typeof sampleOptions>,
  out: Float64Array,
): Float64Array {
  for (let i = 0; i < out.length; i++) {
    const option = {
      type: type[i],
      spot: spot[i],
      strike: strike[i],
      expiry: expiry[i],
      vol: vol[i],
      rate: rate[i],
    };
    out[i] = blackScholesPrice(option);
  }
  return out;
}

async function benchmarkBatchPrices(): Promise<BenchmarkRow[]> {
  const options = sampleOptions(BATCH_SIZE);
  const { type, ...numbers } = options;
  const typedArrays = Object.fromEntries(
    Object.entries(numbers).map(([name, column]) => [name, Float64Array.from(column)]),
  ) as Record<keyof typeof numbers, Float64Array>;
  const prices = await measureTime(10, () => blackScholesPrices(options));
  const typed = await measureTime(10, () => blackScholesPrices({ ...typedArrays, type }));
  const calls = await measureTime(10, () => blackScholesPrices({ ...typedArrays, type: 'call' }));
  const greeks = await measureTime(5, () => blackScholesGreekArrays(options));
  // Each of these strings is an object of its own, unlike a literal or a short string from JSON.parse.
  const splitTypes = type.join().split(',') as OptionType[];
  const split = await measureTime(10, () => blackScholesPrices({ ...options, type: splitTypes }));

  const { numpyNs, torchNs } = runPeer('black');
  const peer = { name: torchNs < numpyNs ? 'PyTorch' : 'NumPy', seconds: 1e-9 * Math.min(torchNs, numpyNs) };
  const createRow = (name: string, { seconds }: Timing<unknown>): BenchmarkRow => ({
    name,
    seconds: seconds / BATCH_SIZE,
    peer,
    target: 1.5,
  });
  const difference = formatMaxRelativeError(prices.result, priceIndividually(options, new Float64Array(BATCH_SIZE)));
  return [
    {
      ...createRow('Black-Scholes price, each of a million', prices),
      firstSeconds: prices.firstSeconds / BATCH_SIZE,
      note: `worst relative difference from single calls ${difference}`,
    },
    createRow('The same, with types from splitting a text', split),
    createRow('The same, with typed arrays of numbers', typed),
    createRow('The same, with typed arrays and only calls', calls),
    { name: 'Black-Scholes price and 8 Greeks, each of a million', ...divideTiming(BATCH_SIZE, greeks) },
  ];
}

async function benchmarkBatchVols(): Promise<BenchmarkRow> {
  const { vol, ...inputs } = sampleQuotes(200_000);
  const timing = await measureTime(2, () => impliedVols({ ...inputs, spot: 100 }).vols);
  return {
    name: 'Implied vol, each of 200,000',
    ...divideTiming(vol.length, timing),
    peer: { name: 'QuantLib', seconds: 1e-9 * runPeer('quantlib').impliedVolNs },
    target: 30,
    note: `worst relative error ${formatMaxRelativeError(timing.result, vol)}`,
  };
}

async function benchmarkScalarPrice(): Promise<BenchmarkRow> {
  const options = sampleOptions(SCALAR_CALL_COUNT);
  const { type, spot, strike, expiry, vol, rate } = options;
  const [results, peerResults] = [new Float64Array(SCALAR_CALL_COUNT), new Float64Array(SCALAR_CALL_COUNT)];
  const peer = new BlackScholes();
  const timing = await measureTime(20, () => priceIndividually(options, results));
  const peerTiming = await measureTime(20, () => {
    for (let i = 0; i < SCALAR_CALL_COUNT; i++) {
      peerResults[i] = peer.option({
        type: type[i],
        underlying: spot[i],
        strike: strike[i],
        time: expiry[i],
        sigma: vol[i],
        rate: rate[i],
      }).price;
    }
  });
  return {
    name: 'Black-Scholes price, one call',
    ...divideTiming(SCALAR_CALL_COUNT, timing),
    peer: { name: '@uqee/black-scholes', seconds: peerTiming.seconds / SCALAR_CALL_COUNT },
    target: 2,
    note: `the peer's worst relative error is ${formatMaxRelativeError(peerResults, results)}`,
  };
}

async function benchmarkScalarVol(): Promise<BenchmarkRow> {
  const { type, strike, expiry, vol, price } = sampleQuotes(SCALAR_CALL_COUNT);
  const [results, peerResults] = [new Float64Array(SCALAR_CALL_COUNT), new Float64Array(SCALAR_CALL_COUNT)];
  const peer = new BlackScholes();
  const timing = await measureTime(20, () => {
    for (let i = 0; i < SCALAR_CALL_COUNT; i++) {
      results[i] = impliedVol({ type: type[i], spot: 100, strike: strike[i], expiry: expiry[i], price: price[i] });
    }
  });
  const peerTiming = await measureTime(20, () => {
    for (let i = 0; i < SCALAR_CALL_COUNT; i++) {
      peerResults[i] = peer.sigma({
        type: type[i],
        underlying: 100,
        strike: strike[i],
        time: expiry[i],
        price: price[i],
        rate: 0,
      });
    }
  });
  return {
    name: 'Implied vol, one call',
    ...divideTiming(SCALAR_CALL_COUNT, timing),
    peer: { name: '@uqee/black-scholes', seconds: peerTiming.seconds / SCALAR_CALL_COUNT },
    target: 2,
    note: `worst relative error ${formatMaxRelativeError(results, vol)}; the peer's ${formatMaxRelativeError(peerResults, vol)}`,
  };
}

/** Times the built package, as users import it. */
async function benchmarkImport(): Promise<BenchmarkRow> {
  const measureProcess = (code: string): Promise<Timing<unknown>> =>
    measureTime(10, () =>
      execFileSync(process.execPath, ['--input-type=module', '-e', code], { cwd: import.meta.dirname }),
    );
  const baseline = await measureProcess('');
  const loaded = await measureProcess(`import { blackScholesPrice } from '@surr/pricing';
    blackScholesPrice({ type: 'call', spot: 100, strike: 100, expiry: 1, vol: 0.2 });`);
  return {
    name: 'Importing @surr/pricing and one call',
    seconds: loaded.seconds - baseline.seconds,
    peer: { name: "Node's start-up", seconds: baseline.seconds },
    target: 1,
  };
}

export const runSuite: Suite = async () => [
  await benchmarkScalarPrice(),
  await benchmarkScalarVol(),
  ...(await benchmarkBatchPrices()),
  await benchmarkBatchVols(),
  await benchmarkImport(),
];
