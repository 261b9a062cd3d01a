import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { readChains, type Snapshot } from '@surr/market';
import {
  createSyntheticRow,
  formatSyntheticTable,
  SPOT,
  type SyntheticRow,
} from '../../../market/fixtures/synthetic-table.ts';
import { type BenchmarkRow, measureTime, type Suite } from '../suite.ts';

const resolvePath = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** 55 weekly expiries, as many as a real SPX table has. */
function createChainRows(strikeCount: number): SyntheticRow[] {
  const rows = Array.from({ length: 55 }, (_, week) => {
    const days = 7 * (week + 1);
    const date = new Date(Date.UTC(2024, 0, 5 + days)).toISOString().slice(2, 10).replaceAll('-', '');
    const step = Math.ceil((8 * SPOT * Math.sqrt(days / 365)) / strikeCount) / 8;
    return Array.from({ length: strikeCount }, (_, i) =>
      createSyntheticRow('SPXW', date, days / 365, SPOT + step * (i - 0.6 * strikeCount)),
    );
  });
  return rows.flat();
}

function createContractsCsv(count: number): string {
  const formatRow = (i: number): string =>
    `t${i},${i % 2 ? 'call' : 'put'},100.25,${60 + (i % 801) / 10},${(1 + (i % 199)) / 100},${(100 + (i % 401)) / 1000},0.03,0.01\n`;
  return `id,type,spot,strike,expiry,vol,rate,dividend\n${Array.from({ length: count }, (_, i) => formatRow(i)).join('')}`;
}

/** The best of `runCount` runs of some Python, not counting its imports. */
function measurePandasSeconds(statement: string, file: string, runCount: number): number {
  const prefix = execFileSync(resolvePath('../../peers/run'), ['prefix'], { encoding: 'utf8' }).trim();
  const script = `import os, sys, timeit, numpy as np, pandas as pd
from scipy.special import ndtr
def work():
    ${statement}
print(min(timeit.repeat(work, number=1, repeat=${runCount})))`;
  return Number(execFileSync(join(prefix, 'bin/python'), ['-c', script, file], { encoding: 'utf8' }));
}

/** The time includes imports and first calls, but not Node's own start. */
function readInChildProcess(file: string): Record<'seconds' | 'readSeconds' | 'snapshots' | 'megabytes', number> {
  const script = `const start = performance.now();
    const { readChains } = await import('@surr/market');
    let snapshots = 0, readSeconds;
    for await (const _ of readChains(process.argv[1])) if (snapshots++ === 0) readSeconds = (performance.now() - start) / 1e3;
    const megabytes = (process.resourceUsage().maxRSS * 1024) / 1e6;
    console.log(JSON.stringify({ seconds: (performance.now() - start) / 1e3, readSeconds, snapshots, megabytes }));`;
  const args = [...process.execArgv, '--input-type=module', '--eval', script, file];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: resolvePath('.'), encoding: 'utf8' }));
}

async function benchmarkChain(directory: string, strikeCount: number): Promise<BenchmarkRow> {
  const file = join(directory, 'chain.csv.gz');
  writeFileSync(file, gzipSync(formatSyntheticTable(createChainRows(strikeCount))));
  const { seconds, result } = await measureTime(5, async () => (await readChains(file).next()).value as Snapshot);
  const quoteCount = result.expiries.reduce((sum, { quotes }) => sum + quotes.vol.length, 0);
  return {
    name: `Gzipped chain of ${(55 * strikeCount).toLocaleString('en-US')} rows to vols`,
    seconds,
    firstSeconds: Math.min(...[1, 2, 3].map(() => readInChildProcess(file).seconds)),
    peer: { name: 'pandas.read_csv', seconds: measurePandasSeconds('pd.read_csv(sys.argv[1], skiprows=3)', file, 5) },
    note: `pandas only parses; surr also fits 55 forwards and inverts ${3 * quoteCount} prices. The first call includes the import.`,
  };
}

/** The widths of HistoricalOptionData's rows, of a lean OptionMetrics query, and of a file with many Greeks. */
const DAY_LAYOUTS = {
  17: 'underlying,underlying_last,exchange,optionroot,type,expiration,quotedate,strike,last,net,bid,ask,volume,openinterest,impliedvol,delta,gamma',
  6: 'quotedate,expiration,type,strike,bid,ask',
  36: `quotedate,expiration,type,strike,bid,ask,${Array.from({ length: 30 }, (_, i) => `greek${i}`)}`,
};

/** A day of snapshots a minute apart, 5 million rows in all. */
function writeDay(file: string, header: string): void {
  const fixed = {
    underlying: 'SPX',
    underlying_last: SPOT + 0.25,
    exchange: 'CBOE',
    quotedate: 'TIME',
    last: 12.5,
    net: -0.25,
  };
  const greeks = { volume: 10, openinterest: 250, impliedvol: 0.2001, delta: 0.5012, gamma: 0.0011 };
  const lines = createChainRows(122).flatMap(({ root, date, strike, call, put }) =>
    Object.entries({ call, put }).map(([type, [bid, ask]]) => {
      const optionroot = `${root}${date}${type[0].toUpperCase()}${String(1000 * strike).padStart(8, '0')}`;
      const expiration = date.replace(/(..)(..)(..)/, '$2/$3/20$1');
      const cells: Record<string, unknown> = { ...fixed, ...greeks, optionroot, type, expiration, strike, bid, ask };
      return `${header.split(',').map((name) => cells[name] ?? 0.1234)}\n`;
    }),
  );
  writeFileSync(file, `${header}\n`);
  const text = lines.join('');
  for (let minute = 0; minute * lines.length < 5e6; minute++) {
    const time = new Date(Date.UTC(2024, 0, 5, 9, 35 + minute)).toISOString().slice(0, 16);
    appendFileSync(file, text.replaceAll('TIME', time));
  }
}

function benchmarkDay(directory: string, columnCount: keyof typeof DAY_LAYOUTS): BenchmarkRow {
  const file = join(directory, 'day.csv');
  writeDay(file, DAY_LAYOUTS[columnCount]);
  const { seconds, readSeconds, snapshots, megabytes } = readInChildProcess(file);
  return {
    name: `Chain of 5 million rows and ${columnCount} columns to vols`,
    seconds,
    peer: { name: 'pandas.read_csv', seconds: measurePandasSeconds('pd.read_csv(sys.argv[1])', file, 1) },
    target: 0.5,
    note: `One run each. pandas only parses; surr has read it all after ${readSeconds.toFixed(1)} s, then builds ${snapshots} surfaces, and peaks at ${Math.round(megabytes)} MB.`,
  };
}

function benchmarkPriceCommand(directory: string): BenchmarkRow {
  const file = join(directory, 'contracts.csv');
  writeFileSync(file, createContractsCsv(1e6));
  const command = process.execArgv.includes('--conditions=surr-source') ? 'src/main.ts' : 'bin/surr.js';
  const start = performance.now();
  execFileSync(process.execPath, [...process.execArgv, resolvePath(`../../../cli/${command}`), 'price', file], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const seconds = (performance.now() - start) / 1e3;
  const peer = `t = pd.read_csv(sys.argv[1]); sign = np.where(t.type == 'call', 1, -1); total = t.vol * np.sqrt(t.expiry)
    forward = t.spot * np.exp((t.rate - t.dividend) * t.expiry); d = np.log(forward / t.strike) / total + total / 2
    t['price'] = sign * np.exp(-t.rate * t.expiry) * (forward * ndtr(sign * d) - t.strike * ndtr(sign * (d - total)))
    t.to_csv(os.devnull, index=False)`;
  return {
    name: '`surr price`, a million rows from CSV to CSV',
    seconds,
    peer: { name: 'pandas and SciPy', seconds: measurePandasSeconds(peer, file, 1) },
    note: "One run each. surr's time is its whole process; Python's start and imports are left out.",
  };
}

export const runSuite: Suite = async () => {
  const directory = mkdtempSync(join(tmpdir(), 'surr-bench-'));
  try {
    return [
      await benchmarkChain(directory, 190),
      await benchmarkChain(directory, 1900),
      benchmarkDay(directory, 17),
      benchmarkDay(directory, 6),
      benchmarkDay(directory, 36),
      benchmarkPriceCommand(directory),
    ];
  } finally {
    rmSync(directory, { recursive: true });
  }
};
