// The leverage function of two-factor Bergomi over two years. The peer calibrates Heston's to a flat vol, and does not check it.
import { calibrateLeverage, calibrateSurface } from '@surr/calibrate';
import { readChains } from '@surr/market';
import { type BenchmarkRow, CHAIN, locateChain, measureTime, runPeer, type Suite } from '../suite.ts';

const PARAMS = { omega: 8, theta: 0.2, kappa1: 25, kappa2: 0.8, rho12: 0.4, rho1: -0.75, rho2: -0.7 };
const CRASH_CHAIN = locateChain('cboe-quotedata/spx-2020-03-22-mid-layout-crash.dat.gz');

/** One row for the whole call, and one for its stages before the check. */
async function timeLeverage(name: string, file: string, runCount: number): Promise<BenchmarkRow[]> {
  const surface = await calibrateSurface((await readChains(file).next()).value);
  let particleSeconds = Infinity;
  const { result, ...timing } = await measureTime(runCount, async () => {
    let [seconds, lastTime] = [0, performance.now()];
    const fit = await calibrateLeverage(surface, {
      model: 'bergomi2f',
      params: PARAMS,
      onProgress({ stage }) {
        const time = performance.now();
        if (stage === 'particles') seconds += (time - lastTime) / 1e3;
        lastTime = time;
      },
    });
    particleSeconds = Math.min(particleSeconds, seconds);
    return fit;
  });
  const { rmseBp, noiseBp, pathCount } = result.check;
  const note = `${rmseBp.toFixed(1)} bp RMS on ${pathCount} fresh paths, with ${noiseBp.toFixed(1)} bp of noise`;
  return [
    { name: `calibrateLeverage with its check, ${name}`, ...timing, note },
    { name: `The particles alone, ${name}`, seconds: particleSeconds, note: `${result.particleCount} particles` },
  ];
}

export const runSuite: Suite = async () => {
  const peer = { name: 'QuantLib', seconds: runPeer('leverage').seconds };
  const rows = await timeLeverage('SPX 2024', CHAIN, 5);
  return [...rows.map((row) => ({ ...row, peer, target: 20 })), ...(await timeLeverage('March 2020', CRASH_CHAIN, 1))];
};
