import { calibrateSurface, type SurfaceFit } from '@surr/calibrate';
import { type ExpiryQuotes, readChains, type Snapshot } from '@surr/market';
import { type BenchmarkRow, CHAIN, locateChain, measureTime, runPeer, type Suite } from '../suite.ts';

const ROW_COUNT = 1_000_000;

async function readChain(file: string): Promise<Snapshot> {
  return (await readChains(file).next()).value;
}

function mapQuotes(
  snapshot: Snapshot,
  mapColumn: (column: readonly number[], name: keyof ExpiryQuotes) => number[],
): Snapshot {
  const expiries = snapshot.expiries.map((expiry) => {
    const columns = Object.entries(expiry.quotes).map(([name, column]) => [
      name,
      mapColumn(column, name as keyof ExpiryQuotes),
    ]);
    return { ...expiry, quotes: Object.fromEntries(columns) };
  });
  return { ...snapshot, expiries };
}

/** `factor` - 1 further values between each two. */
function subdivideColumn(column: readonly number[], factor: number): number[] {
  return Array.from({ length: factor * (column.length - 1) + 1 }, (_, i) => {
    const row = Math.floor(i / factor);
    return column[row] + (i / factor - row) * ((column[row + 1] ?? 0) - column[row]);
  });
}

function describeInside(fraction = Number.NaN): string {
  return `${(100 * fraction).toFixed(2)}% inside the spread.`;
}

async function timeCalibration(
  snapshot: Snapshot,
  warmStart?: SurfaceFit,
): Promise<BenchmarkRow & { fit: SurfaceFit }> {
  const { result: fit, ...timing } = await measureTime(20, () => calibrateSurface(snapshot, { warmStart }));
  const name = `calibrateSurface, ${fit.quotes} quotes of ${fit.expiries.length} expiries`;
  return { name, ...timing, note: describeInside(fit.insideSpread), fit };
}

async function timeWarmStart(label: string, earlier: Snapshot, snapshot: Snapshot): Promise<BenchmarkRow> {
  const cold = await timeCalibration(snapshot);
  const { name, seconds, note } = await timeCalibration(snapshot, await calibrateSurface(earlier));
  return {
    name: `${name}, warm from ${label}`,
    seconds,
    peer: { name: 'Cold start', seconds: cold.seconds },
    target: 3,
    note,
  };
}

async function timeAndreasenHuge(snapshot: Snapshot): Promise<BenchmarkRow> {
  const { fit, note, ...row } = await timeCalibration(snapshot);
  // QuantLib's expiries are dates, so of two roots on one date it gets the later.
  const byDay = new Map(snapshot.expiries.map(({ years, quotes }) => [Math.ceil(365 * years), quotes]));
  const lines = [...byDay].flatMap(([days, { moneyness, vol, bidVol = vol, askVol = vol }]) =>
    moneyness.map((ratio, i) => [days, ratio, vol[i], bidVol[i], askVol[i]].join(' ')),
  );
  const { seconds, insideSpread } = runPeer('andreasen-huge', lines.join('\n'));
  return {
    ...row,
    peer: { name: "QuantLib's Andreasen-Huge", seconds },
    target: 500,
    note: `${note} The peer: ${describeInside(insideSpread)}`,
  };
}

async function timeEvaluation(fit: SurfaceFit): Promise<BenchmarkRow[]> {
  // Every row has its own expiry and strike, in no order.
  const expiry = Array.from({ length: ROW_COUNT }, (_, i) => 0.002 + 2 * ((i * 0.7548776662) % 1));
  const moneyness = expiry.map((time, i) => Math.exp(0.15 * Math.sqrt(time) * (4.5 * ((i * 0.569840291) % 1) - 3)));
  const sorted = {
    expiry: expiry.map((_, i) => 0.002 * Math.ceil((i + 1) / 1000)),
    moneyness: expiry.map((_, i) => 0.7 + 5e-4 * (i % 1000)),
  };
  return Object.entries({
    'getVols on a grid': await measureTime(5, () => fit.getVols(sorted)),
    'getVols, scattered': await measureTime(5, () => fit.getVols({ expiry, moneyness })),
    'getLocalVols, scattered': await measureTime(3, () => fit.getLocalVols({ expiry, moneyness })),
  }).map(([name, { seconds, firstSeconds }]) => ({
    name: `A surface's ${name}, a million rows`,
    seconds,
    firstSeconds,
  }));
}

export const runSuite: Suite = async () => {
  const snapshot = await readChain(CHAIN);
  const { fit, ...calibration } = await timeCalibration(snapshot);
  const { fit: denseFit, ...dense } = await timeCalibration(
    mapQuotes(snapshot, (column) => subdivideColumn(column, 10)),
  );
  const shifted = mapQuotes(snapshot, (column, name) =>
    column.map((value) => (/vol/i.test(name) ? value + 0.002 : value)),
  );
  const [tuesday, wednesday] = await Promise.all(
    ['07', '08'].map((day) => readChain(locateChain(`panel-spx-2019-bidask/spx-2019-05-${day}.csv.gz`))),
  );
  return [
    {
      ...calibration,
      peer: { name: "QuantLib's Heston fit", seconds: runPeer('quantlib').hestonFitMs / 1e3 },
      target: 6,
    },
    { ...dense, note: 'The same chain with interpolated strikes.' },
    await timeAndreasenHuge(await readChain(locateChain('cboe-quotedata/spx-2011-01-24-old-layout.csv'))),
    await timeWarmStart('vols 20 bp higher', shifted, snapshot),
    await timeWarmStart('the day before', tuesday, wednesday),
    ...(await timeEvaluation(fit)),
  ];
};
