// The program that every bundler builds.
import { calibrateChain } from '@surr/calibrate';
import { getWorkerSpanCount, threadLimit } from '@surr/kernel';
import { readChains } from '@surr/market';
import { loadSurrogate } from '@surr/models';
import { blackScholesPrices } from '@surr/pricing';
import { fitFigures } from '@surr/report';
import { renderReport } from '@surr/report/node';

const FILE_NAMES = ['chain.xlsx', 'chain.zip', 'expiry-with-zone.parquet'];
const MAX_ATTEMPT_COUNT = 500;

/** Workers start in the background, and the caller does their share of the work until then. */
async function waitForWorkers() {
  const strike = Float64Array.from({ length: 100_000 }, (_, index) => 50 + index / 1000);
  for (let attempt = 0; attempt < MAX_ATTEMPT_COUNT && threadLimit() > 1 && getWorkerSpanCount() === 0; attempt++) {
    blackScholesPrices({ type: 'call', spot: 100, strike, expiry: 1, vol: 0.2 });
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** `openFile` gives a source for `readChains` by its name. */
export async function runJob(openFile) {
  const readSnapshot = async (name) => (await Array.fromAsync(readChains(await openFile(name))))[0];
  await waitForWorkers();
  const engine = await loadSurrogate('bergomi');
  const fit = await calibrateChain(await readSnapshot('synthetic-chain.csv'), { engine, starts: 1 });
  const { price } = await fit.value({ type: 'put', strike: [4800], expiry: '2025-06-20' });
  const report = { title: 'Bundled', figures: fitFigures([fit]) };
  const vols = {};
  for (const name of FILE_NAMES) vols[name] = (await readSnapshot(name)).expiries.flatMap(({ quotes }) => quotes.vol);
  const html = await renderReport(report);
  return { rmseBp: fit.rmseBp, price: price[0], vols, workerSpanCount: getWorkerSpanCount(), report, html };
}

export async function fetchFile(name) {
  return (await fetch(`${location.origin}/files/${name}`)).blob();
}
