import { spawnSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { calibrateChain, calibrateSurface, type MarketFit } from '@surr/calibrate';
import { readChains } from '@surr/market';
import { loadSurrogate } from '@surr/models';
import { type BenchmarkRow, CHAIN, COMMAND, measureTime, type Suite } from '../suite.ts';

const resolvePath = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const VALUATION_ROW_COUNT = 1_000_000;
const WRITE_ROW_COUNT = 100_000;
const REPORT_MEMORY = `process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;
const SHOCKS = ['--json', '--spot-shock', '-10%,-5%,0,5%,10%', '--vol-shock', '-2%,0,2%,5%,10%'];

function writeBook(file: string, rowCount: number, expiryCount: number): void {
  const formatRow = (i: number): string => {
    const expiry = 0.1 + (0.8 * ((i * 7919) % expiryCount)) / expiryCount;
    return `t${i},SPX,${i % 2 ? 'call' : 'put'},${4500 + (i % 181) * 5},${expiry},${1 + (i % 20)},${i % 3 ? 'B' : 'S'},100\n`;
  };
  writeFileSync(file, 'id,underlying,type,strike,years,quantity,B/S,multiplier\n');
  for (let start = 0; start < rowCount; start += WRITE_ROW_COUNT) {
    appendFileSync(file, Array.from({ length: WRITE_ROW_COUNT }, (_, i) => formatRow(start + i)).join(''));
  }
}

/** Returns the command's standard error. */
function runCommand(...args: string[]): string {
  const nodeOptions = ['--import', `data:text/javascript,${REPORT_MEMORY}`];
  const { status, stderr } = spawnSync(process.execPath, [...nodeOptions, ...COMMAND, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stderr);
  return stderr;
}

/** Plain arrays in no order, with strikes within 20% of the spot. Many lie beyond a surrogate's domain. */
async function measureValuations(): Promise<BenchmarkRow[]> {
  const { value: snapshot } = await readChains(CHAIN).next();
  const surface = await calibrateSurface(snapshot);
  const fits: Record<string, MarketFit> = {
    'a surface': surface,
    'a surrogate': await calibrateChain(snapshot, { engine: await loadSurrogate('bergomi') }),
  };
  const drawColumn = <Value>(step: number, getValue: (fraction: number) => Value): Value[] =>
    Array.from({ length: VALUATION_ROW_COUNT }, (_, i) => getValue((i * step) % 1));
  const dates = surface.curve.filter(({ years }) => years < 2).map(({ date }) => date);
  const type = drawColumn(0.8191725134, (fraction) => (fraction < 0.5 ? 'call' : 'put'));
  const strike = drawColumn(0.6710436067, (fraction) => surface.spot * (0.8 + 0.4 * fraction));
  const expiries = {
    [`${dates.length} dates`]: (fraction: number) => dates[Math.floor(fraction * dates.length)],
    'distinct years': (fraction: number) => 0.05 + 1.9 * fraction,
  };
  const rows: BenchmarkRow[] = [];
  for (const [expiryName, getExpiry] of Object.entries(expiries)) {
    const book = { type, strike, expiry: drawColumn<string | number>(0.5497004779, getExpiry) };
    for (const [fitName, fit] of Object.entries(fits)) {
      const { seconds, firstSeconds } = await measureTime(3, async () => (await fit.value(book)).rmseBp);
      rows.push({
        name: `\`value\` under ${fitName}, a million rows with Greeks, ${expiryName}`,
        seconds,
        firstSeconds,
      });
    }
  }
  return rows;
}

export const runSuite: Suite = async () => {
  const directory = mkdtempSync(join(tmpdir(), 'surr-bench-'));
  const [book, fit] = [join(directory, 'book.csv'), join(directory, 'fit.json')];

  function measureBook(name: string, rowCount: number, expiryCount: number, options: string[] = []): BenchmarkRow {
    writeBook(book, rowCount, expiryCount);
    const start = performance.now();
    const kibibytes = Number(
      runCommand('price', '--fit', fit, book, ...options)
        .trimEnd()
        .split('\n')
        .at(-1),
    );
    return {
      name: `\`surr price --fit\`, ${name}`,
      seconds: (performance.now() - start) / 1e3,
      note: `One run of the whole process, which peaks at ${Math.round((kibibytes * 1024) / 1e6)} MB.`,
    };
  }

  try {
    runCommand('calibrate', resolvePath('../examples/data/synthetic-chain.csv'), '--out', fit);
    return [
      ...(await measureValuations()),
      measureBook('a million rows in 50 expiries', 1e6, 50),
      measureBook('the same, totals only', 1e6, 50, ['--totals']),
      measureBook('a million rows in as many expiries, 24 shocks, JSON', 1e6, 1e6, SHOCKS),
      measureBook('10 million rows in as many expiries', 1e7, 1e7),
    ];
  } finally {
    rmSync(directory, { recursive: true });
  }
};
