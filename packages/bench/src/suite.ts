import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export { measureTime, type Timing } from './timing.ts';

/** One line of the benchmark. Times are in seconds. */
export interface BenchmarkRow {
  readonly name: string;
  /** The best of several warm runs, which is the peers' statistic too. */
  readonly seconds: number;
  readonly firstSeconds?: number;
  readonly peer?: { readonly name: string; readonly seconds: number };
  /** The minimum ratio of the peer's time to ours that we accept. */
  readonly target?: number;
  /** The error achieved, or other context for the time. */
  readonly note?: string;
}

/** Each file in `suites/` exports one as `runSuite`, and runs in a process of its own. */
export type Suite = () => Promise<BenchmarkRow[]>;

/** A suite with other columns exports one as `runTable`. It yields the titles, and then each row that `filter` matches. */
export type TableSuite = (filter: RegExp) => AsyncIterable<readonly (string | number | undefined)[]>;

/** A real quote file if `SURR_TEST_DATA` is set, and the synthetic chain otherwise. */
export function locateChain(file: string): string {
  const directory = process.env.SURR_TEST_DATA;
  return directory
    ? `${directory}/market/${file}`
    : fileURLToPath(new URL('../../../examples/data/synthetic-chain.csv', import.meta.url));
}

/** The real one has 9,321 quotes. */
export const CHAIN: string = locateChain('cboe-quotedata/spx-2024-01-07-new-layout.csv.gz');

/** Runs a workload of `peers/run` now, and returns its figures. `input` is its standard input. */
export function runPeer<Result = Record<string, number>>(workload: string, input = ''): Result {
  const script = fileURLToPath(new URL('../peers/run', import.meta.url));
  return JSON.parse(execFileSync(script, [workload], { encoding: 'utf8', input, stdio: ['pipe', 'pipe', 'inherit'] }));
}

/** The `surr` command as arguments of Node: the build, or the sources if this process runs them. */
export const COMMAND: readonly string[] = [
  ...process.execArgv,
  fileURLToPath(
    new URL(
      process.execArgv.includes('--conditions=surr-source') ? '../../cli/src/main.ts' : '../../cli/bin/surr.js',
      import.meta.url,
    ),
  ),
];
