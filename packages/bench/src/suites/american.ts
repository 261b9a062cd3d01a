import { americanGreekArrays, americanImpliedVols, americanPrice, americanPrices } from '@surr/pricing';
import table from '../../../../reference/american.json' with { type: 'json' };
import { type BenchmarkRow, measureTime, runPeer, type Suite, type Timing } from '../suite.ts';

type PeerResult = { americanPutUs: number } & Record<
  'vols' | 'strikes' | 'days' | 'fastPrices' | 'referencePrices',
  number[]
>;

const SPOT = 100;
const QUARTERLY_DIVIDENDS = Array.from({ length: 8 }, (_, i) => ({ time: 0.1 + i / 4, amount: 0.5 }));
const CASH_DIVIDEND_OPTION_COUNT = 500;

/** The maximum absolute difference over the common elements, ignoring NaN, divided by `scale`. */
function formatMaxError(actual: ArrayLike<number>, expected: readonly number[], scale = SPOT): string {
  const errors = expected.map((value, i) => Math.abs(actual[i] - value) / scale || 0);
  return Math.max(...errors).toExponential(1);
}

/** The warm time is for one option, and the first call's for all of them. */
function createRow(
  name: string,
  count: number,
  { seconds, firstSeconds }: Timing<unknown>,
  note?: string,
): BenchmarkRow {
  return { name: `${name}, each of ${count.toLocaleString('en')}`, seconds: seconds / count, firstSeconds, note };
}

function measureLatticeError(): string {
  const rows = table.filter((row) => row.cashDividends !== undefined);
  const prices = rows.map(({ type, days, price: _price, cashDividends, ...option }) =>
    americanPrice({
      ...option,
      type: type as 'call' | 'put',
      expiry: days / 365,
      cashDividends: cashDividends.map(({ days, amount }) => ({ time: days / 365, amount })),
    }),
  );
  return formatMaxError(
    prices,
    rows.map(({ price }) => price),
  );
}

export const runSuite: Suite = async () => {
  const peer = runPeer<PeerResult>('american');
  const count = peer.vols.length;
  const market = { type: 'put', spot: SPOT, rate: 0.05, dividend: 0.01 } as const;
  const { vols: vol, strikes: strike } = peer;
  const expiry = peer.days.map((days) => days / 365);
  const batch = { ...market, type: vol.map(() => market.type), strike, expiry };
  const prices = await measureTime(30, () => americanPrices({ ...batch, vol }));
  const singles = await measureTime(5, () =>
    peer.referencePrices.map((_, i) => americanPrice({ ...market, strike: strike[i], expiry: expiry[i], vol: vol[i] })),
  );
  const greeks = await measureTime(3, () => americanGreekArrays({ ...batch, vol }));
  const vols = await measureTime(5, () => americanImpliedVols({ ...batch, price: prices.result }).vols);

  const [cashVol, cashStrike, cashExpiry] = [vol, strike, expiry].map((column) =>
    column.slice(0, CASH_DIVIDEND_OPTION_COUNT),
  );
  const cash = { ...market, dividend: 0, strike: cashStrike, expiry: cashExpiry, cashDividends: QUARTERLY_DIVIDENDS };
  const cashPuts = await measureTime(3, () => americanPrices({ ...cash, vol: cashVol }));
  const cashCalls = await measureTime(3, () => americanPrices({ ...cash, type: 'call', vol: cashVol }));

  const [error, peerError] = [prices.result, peer.fastPrices].map((column) =>
    formatMaxError(column, peer.referencePrices),
  );
  return [
    {
      ...createRow('American puts', count, prices, `worst error ${error} of spot; QuantLib's ${peerError}`),
      peer: { name: 'QuantLib', seconds: 1e-6 * peer.americanPutUs },
      target: 10,
    },
    createRow('American puts in single calls', singles.result.length, singles),
    createRow('American Greeks', count, greeks),
    createRow('American implied vols', count, vols, `worst round trip ${formatMaxError(vols.result, peer.vols, 1)}`),
    createRow(
      'American puts with quarterly dividends',
      CASH_DIVIDEND_OPTION_COUNT,
      cashPuts,
      `${measureLatticeError()} of spot from the reference table`,
    ),
    createRow('American calls with quarterly dividends', CASH_DIVIDEND_OPTION_COUNT, cashCalls),
  ];
};
