// Every feature, small and large, as a call and as the equivalent command. Also runs in a browser.
import {
  calibrateChain,
  calibrateJoint,
  calibrateLeverage,
  calibrateSurface,
  loadFit,
  type SurfaceFit,
  valuePositions,
} from '@surr/calibrate';
import { readChain, type Snapshot } from '@surr/market';
import { buildProductSurrogate, loadSurrogate } from '@surr/models';
import * as pricing from '@surr/pricing';
import { CONTEXTS, PRODUCTS } from '../exotic-cases.ts';
import { measureTime, type Timing } from '../timing.ts';
import { sampleContracts, sampleOptions, samplePositions, sampleQuotes } from './contracts.ts';

/** Opens one of the files of input-files.ts. */
export type OpenFile = (name: string) => Promise<Blob>;

type Operation = () => unknown;

export interface Workload {
  readonly name: string;
  /** Builds the inputs, which is not timed, and returns the call to time. */
  readonly prepare: (openFile: OpenFile) => Operation | Promise<Operation>;
  /** The arguments of `surr`, separated by spaces. They also name every file that `prepare` opens. */
  readonly command?: string;
}

const RUN_COUNT = 10;
const MAX_MEASUREMENT_SECONDS = 0.3;

const MARKET = { spot: 100, rate: 0.03 };
const PUT = { type: 'put', spot: 100, strike: 95, expiry: 0.5, rate: 0.03 } as const;
const HESTON = CONTEXTS.Heston.params;
const BERGOMI = CONTEXTS.Bergomi.params;
const TWO_FACTORS = { omega: 5, theta: 0.25, kappa1: 8, kappa2: 0.3, rho12: 0.2, rho1: -0.75, rho2: -0.5 };
const QUINTIC = { kappa1: 32, kappa2: 0.7, theta: 0.96, rho: -0.77, alpha: [0.0004, 0.005, 0, 0.01, 0, 1] };
const AUTOCALLABLE = PRODUCTS['three-year autocallable'];
const DOMAIN = { spot: [70, 130], time: [0, 1 / 12], volShift: [-0.1, 0.1] } as const;

function formatFlags(values: object): string {
  const formatName = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return Object.entries(values)
    .map(([name, value]) => `--${formatName(name)} ${value}`)
    .join(' ');
}

function defineWorkload<Input>(
  name: string,
  createInput: (openFile: OpenFile) => Input | Promise<Input>,
  run: (input: Input) => unknown,
  command?: string,
): Workload {
  const prepare = async (openFile: OpenFile): Promise<Operation> => {
    const input = await createInput(openFile);
    return () => run(input);
  };
  return { name, prepare, command };
}

function listPricerWorkloads(): Workload[] {
  const [put, market] = [PUT, MARKET].map(formatFlags);
  const [heston, bergomi] = [`--model heston ${formatFlags(HESTON)}`, `--model bergomi ${formatFlags(BERGOMI)}`];
  const createOption = (): pricing.BlackScholesOption => ({ ...PUT, vol: 0.2 });
  const createOptions = (count: number) => () => ({ ...MARKET, ...sampleOptions(count) });
  const createContracts = (count: number) => () => ({ ...MARKET, ...sampleContracts(count, 100, 10) });
  const createSmiles = (count: number) => () => {
    const { expiry, strike } = sampleContracts(count, 1, 10);
    return { expiry, moneyness: strike };
  };
  return [
    defineWorkload('Black-Scholes, one price', createOption, pricing.blackScholesPrice, `price ${put} --vol 0.2`),
    defineWorkload(
      'Black-Scholes, 100 prices',
      createOptions(100),
      pricing.blackScholesPrices,
      `price options-100.csv ${market}`,
    ),
    defineWorkload(
      'Black-Scholes, a million prices',
      createOptions(1e6),
      pricing.blackScholesPrices,
      `price options-1000000.csv ${market}`,
    ),
    defineWorkload(
      'Black-Scholes, 100,000 Greeks',
      createOptions(1e5),
      pricing.blackScholesGreekArrays,
      `price options-100000.csv ${market} --greeks`,
    ),
    defineWorkload('Implied vol, one', () => ({ ...PUT, price: 3 }), pricing.impliedVol, `iv ${put} --price 3`),
    defineWorkload(
      'Implied vol, a million',
      () => ({ ...MARKET, ...sampleQuotes(1e6) }),
      pricing.impliedVols,
      `iv quotes-1000000.csv ${market}`,
    ),
    defineWorkload(
      'American, one price',
      createOption,
      pricing.americanPrice,
      `price ${put} --vol 0.2 --exercise american`,
    ),
    defineWorkload(
      'American, 100,000 prices',
      createOptions(1e5),
      pricing.americanPrices,
      `price options-100000.csv ${market} --exercise american`,
    ),
    defineWorkload(
      'Heston, one price',
      () => PUT,
      (option) => pricing.hestonPrice(HESTON, option),
      `price ${put} ${heston}`,
    ),
    defineWorkload(
      'Heston, 100,000 prices at 10 expiries',
      createContracts(1e5),
      (options) => pricing.hestonPrices(HESTON, options),
      `price contracts-100000.csv ${market} ${heston}`,
    ),
    defineWorkload(
      'Bergomi, one vol',
      () => ({ expiry: 0.5, moneyness: 0.95 }),
      (contract) => pricing.bergomiVols(BERGOMI, contract),
      `price ${put} ${bergomi}`,
    ),
    defineWorkload(
      'Bergomi, 1,000 vols at 10 expiries',
      createSmiles(1000),
      (contracts) => pricing.bergomiVols(BERGOMI, contracts),
      `price contracts-1000.csv --spot 100 ${bergomi}`,
    ),
    ...[1, 10].map((expiryCount) =>
      defineWorkload(
        expiryCount === 1 ? 'VIX, one option' : 'VIX, 1,000 options at 10 expiries',
        () => sampleContracts(expiryCount ** 3, 20, expiryCount),
        (options) =>
          pricing.priceVixOptions({ model: 'quintic', params: { ...QUINTIC, forwardVariance: 0.04 } }, options),
      ),
    ),
  ];
}

/** `calibrate` gets the file, as the command does. */
function listChainWorkloads(size: 'small' | 'large', horizon: number): Workload[] {
  const file = `${size}-chain`;
  const defineFit = (name: string, calibrate: (snapshot: Snapshot) => unknown, flags: string): Workload =>
    defineWorkload(
      `${name}, ${size} chain`,
      async (openFile) => readChain(await openFile(file)),
      calibrate,
      `calibrate ${file} ${flags}`,
    );
  const fixed = Object.entries(TWO_FACTORS).map((entry) => entry.join('='));
  return [
    defineWorkload(`Reading, ${size} chain`, (openFile) => openFile(file), readChain, `chain ${file}`),
    defineFit(
      'Model fit',
      async (snapshot) => calibrateChain(snapshot, { engine: await loadSurrogate('bergomi') }),
      '--model bergomi',
    ),
    defineFit('Surface', calibrateSurface, '--model local-vol'),
    defineFit(
      'Leverage',
      async (snapshot) =>
        calibrateLeverage(await calibrateSurface(snapshot), { model: 'bergomi2f', params: TWO_FACTORS, horizon }),
      `--model bergomi2f --leverage --horizon ${horizon} --fix ${fixed.join(',')}`,
    ),
  ];
}

function listBookWorkloads(): Workload[] {
  const defineBook = (name: string, count: number, shocks: readonly number[] = []): Workload =>
    defineWorkload(
      name,
      async (openFile): Promise<[SurfaceFit, ReturnType<typeof samplePositions>]> => [
        await loadFit(await (await openFile('surface.json')).text(), { model: 'local-vol' }),
        samplePositions(count),
      ],
      ([fit, book]) => valuePositions(fit, book, { scenarios: shocks.map((spotShock) => ({ spotShock })) }),
      `price --fit surface.json book-${count}.csv${shocks.length > 0 ? ` --spot-shock ${shocks} --totals` : ''}`,
    );
  const shocks = [-0.2, -0.15, -0.1, -0.05, -0.02, 0.02, 0.05, 0.1, 0.15, 0.2];
  return [
    defineBook('Book marks and Greeks, 10 rows', 10),
    defineBook('Book marks and Greeks, a million rows', 1e6),
    defineBook('Book risk, 10 scenarios of 10 rows', 10, shocks),
    defineBook('Book risk, 10 scenarios of 100,000 rows', 1e5, shocks),
  ];
}

function listProductWorkloads(): Workload[] {
  const [heston, twoFactors] = [CONTEXTS.Heston, CONTEXTS['two-factor Bergomi']];
  const formatContext = ({ model, params, market }: typeof heston | typeof twoFactors): string =>
    formatFlags({ model, ...params, ...market });
  const buildPricer = (): ReturnType<typeof buildProductSurrogate> =>
    buildProductSurrogate(twoFactors, PRODUCTS['monthly cliquet'], { domain: DOMAIN });
  return [
    defineWorkload(
      'Exotic, a Heston Asian',
      () => PRODUCTS['monthly Asian'],
      (product) => pricing.priceProduct(heston, product),
      `price --product asian.json ${formatContext(heston)}`,
    ),
    defineWorkload(
      'Exotic, a two-factor autocallable with Greeks',
      () => AUTOCALLABLE,
      (product) => pricing.priceProduct(twoFactors, product, { greeks: true }),
      `price --product autocallable.json --greeks ${formatContext(twoFactors)}`,
    ),
    { name: 'Learned pricer, building one for a cliquet', prepare: () => buildPricer },
    ...[1, 10_000].map((count) =>
      defineWorkload(
        `Learned pricer, Greeks in ${count === 1 ? 'one scenario' : '10,000 scenarios'}`,
        async () => ({ pricer: await buildPricer(), spot: sampleContracts(count, 100, 1).strike }),
        ({ pricer, spot }) => pricer.getGreeks({ spot, time: 0.05, volShift: 0.02 }),
      ),
    ),
  ];
}

export function listWorkloads(): Workload[] {
  const [smallChain, largeChain] = [listChainWorkloads('small', 0.5), listChainWorkloads('large', 2)];
  return [
    ...listPricerWorkloads(),
    ...smallChain.flatMap((workload, i) => [workload, largeChain[i]]),
    defineWorkload(
      'Joint fit to SPX and VIX',
      async (openFile) => ({
        spx: await readChain(await openFile('joint-spx.csv')),
        vix: await readChain(await openFile('joint-vix.csv')),
      }),
      (markets) => calibrateJoint(markets, { model: 'quintic' }),
      'calibrate joint-spx.csv --vix joint-vix.csv',
    ),
    ...listBookWorkloads(),
    ...listProductWorkloads(),
  ];
}

export type WorkloadTiming = Omit<Timing<unknown>, 'result'>;

/** Call it once in a process or a worker, so that its first call is cold. */
export async function measureWorkload(name: string, openFile: OpenFile): Promise<WorkloadTiming> {
  const { prepare } = listWorkloads().find((workload) => workload.name === name) as Workload;
  const { seconds, firstSeconds } = await measureTime(RUN_COUNT, await prepare(openFile), MAX_MEASUREMENT_SECONDS);
  return { seconds, firstSeconds };
}
