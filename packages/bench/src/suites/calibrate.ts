import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { calibrate, calibrateChain } from '@surr/calibrate';
import { readChains } from '@surr/market';
import { loadSurrogate } from '@surr/models';
import { createEngine, type Engine } from '@surr/pricing';
import { type BenchmarkRow, CHAIN, measureTime, runPeer, type Suite } from '../suite.ts';

const resolveRepositoryPath = (path: string): string => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));

const PRINT_PEAK_MEMORY = 'data:text/javascript,process.on("exit",()=>console.log(process.resourceUsage().maxRSS))';

export const runSuite: Suite = async () => {
  const engine = await loadSurrogate('bergomi');
  const snapshot = (await readChains(CHAIN).next()).value;
  const chainTiming = await measureTime(5, () => calibrateChain(snapshot, { engine }));
  const { expiries } = chainTiming.result;
  const quotes = {
    expiry: expiries.flatMap(({ years, smile }) => smile.strike.map(() => years)),
    moneyness: expiries.flatMap(({ forward, smile }) => smile.strike.map((strike) => strike / forward)),
    vol: expiries.flatMap(({ smile }) => smile.vol),
  };
  const fit = await measureTime(200, () => calibrate({ engine, quotes, starts: 8 }));
  const direct = await measureTime(1, () => calibrate({ engine: engine.reference, quotes, starts: 1 }));
  const command = await measureTime(5, () => {
    const args = [
      '--import',
      PRINT_PEAK_MEMORY,
      resolveRepositoryPath('packages/cli/bin/surr.js'),
      'calibrate',
      CHAIN,
      '--json',
    ];
    return execFileSync(process.execPath, args, { encoding: 'utf8' }).trim().split('\n');
  });
  const everyExpiry = await measureTime(1, () => calibrateChain(snapshot, { engine, expiries: 'all' }));
  const others: BenchmarkRow[] = [];
  for (const model of ['heston', 'rough-bergomi', 'bergomi2f'] as const) {
    const other = (await loadSurrogate(model)) as Engine<unknown>;
    const { seconds, firstSeconds } = await measureTime(2, () => calibrateChain(snapshot, { engine: other }));
    others.push({ name: `calibrateChain, ${model}`, seconds, firstSeconds });
  }
  const hestonFit = await calibrate({ engine: createEngine('heston'), quotes });
  const batesFits = [];
  for (const starts of [1, 8]) {
    batesFits.push({
      starts,
      ...(await measureTime(20, () => calibrate({ engine: createEngine('bates'), quotes, starts }))),
    });
  }
  const book = Array.from({ length: 100_000 }, (_, i) => 0.85 + (0.2 * i) / 100_000);
  const batch = await measureTime(20, () => engine.vols(fit.result.params, { expiry: 0.5, moneyness: book }));
  const single = await measureTime(2000, () => engine.vols(fit.result.params, { expiry: 0.5, moneyness: 0.9 }));

  const quantLib = runPeer('quantlib').hestonFitMs / 1e3;
  const formatBasisPoints = (vol: number): string => `${(1e4 * vol).toFixed(1)} bp`;
  const convergedCount = fit.result.minima.reduce((sum, { starts }) => sum + starts, 0);
  return [
    {
      name: `Bergomi surrogate fit, ${quotes.vol.length} quotes, 8 starts`,
      seconds: fit.seconds,
      firstSeconds: chainTiming.result.milliseconds.fit / 1e3,
      peer: { name: "QuantLib's Heston fit", seconds: quantLib },
      target: 50,
      note: `${convergedCount} starts converged in ${fit.result.evaluations} evaluations; RMSE ${formatBasisPoints(fit.result.rmse)}`,
    },
    {
      name: 'The same fit by the reference engine at 1 bp, 1 start',
      seconds: direct.seconds,
      note: `${direct.result.evaluations} evaluations; RMSE ${formatBasisPoints(direct.result.rmse)}`,
    },
    ...batesFits.map(({ starts, result, ...timing }) => ({
      name: `Bates fit to those quotes by the COS method, starts: ${starts}`,
      ...timing,
      peer: { name: "QuantLib's Heston fit", seconds: quantLib },
      target: 50,
      note: `${result.evaluations} evaluations; RMSE ${formatBasisPoints(result.rmse)}, and Heston's ${formatBasisPoints(hestonFit.rmse)}`,
    })),
    { name: 'calibrateChain, with repricing', seconds: chainTiming.seconds, firstSeconds: chainTiming.firstSeconds },
    ...others,
    {
      name: `calibrateChain, all ${everyExpiry.result.expiries.length} expiries`,
      seconds: everyExpiry.seconds,
      note: `${everyExpiry.result.quotes} quotes`,
    },
    {
      name: '`surr calibrate`, file to repriced answer',
      seconds: command.seconds,
      peer: { name: '5 QuantLib fits', seconds: 5 * quantLib },
      target: 1,
      note: `peak memory ${Math.round(Number(command.result[1]) / 1024)} MB`,
    },
    { name: 'Surrogate vols, one contract', seconds: single.seconds },
    { name: 'Surrogate vols, each of 100,000', seconds: batch.seconds / book.length },
  ] satisfies BenchmarkRow[];
};
