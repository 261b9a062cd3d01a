// Usage: npm run bench [-- SUITE[:FILTER]...]. Prints a Markdown table for each suite.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import type { BenchmarkRow, Suite, TableSuite } from './suite.ts';

/** A number is a time in seconds. */
type Cell = string | number | undefined;

const CHILD_PROCESS_FLAG = '--in-child';

function formatDuration(seconds: number): string {
  const step = Math.min(3, Math.max(0, Math.ceil(-Math.log10(seconds) / 3)));
  return `${Number((seconds * 1000 ** step).toPrecision(3))} ${['s', 'ms', 'µs', 'ns'][step]}`;
}

function listCells({ name, seconds, firstSeconds, peer, target, note }: BenchmarkRow): Cell[] {
  const ratio = peer && peer.seconds / seconds;
  const isBelowTarget = ratio !== undefined && target !== undefined && ratio < target;
  return [
    name,
    seconds,
    firstSeconds,
    peer && `${peer.name} ${formatDuration(peer.seconds)}`,
    ratio === undefined ? '' : String(Number(ratio.toPrecision(3))),
    target === undefined ? '' : `${target}${isBelowTarget ? ', missed' : ''}`,
    note,
  ];
}

async function* tabulateSuite(runSuite: Suite, filter: RegExp): ReturnType<TableSuite> {
  yield ['Work', 'surr', 'First call', 'Peer', 'Ratio', 'Target', 'Note'];
  yield* (await runSuite()).filter(({ name }) => filter.test(name)).map(listCells);
}

async function printSuite(argument: string): Promise<void> {
  const [name, pattern = ''] = argument.split(':');
  const { runSuite, runTable } = (await import(`./suites/${name}.ts`)) as { runSuite: Suite; runTable?: TableSuite };
  const filter = new RegExp(pattern, 'i');
  console.log(`\n## ${name}\n`);
  let rowCount = 0;
  for await (const cells of runTable?.(filter) ?? tabulateSuite(runSuite, filter)) {
    console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? formatDuration(cell) : cell)).join(' | ')} |`);
    if (rowCount++ === 0) console.log(`|${'---|'.repeat(cells.length)}`);
  }
}

const args = process.argv.slice(2);
if (args[0] === CHILD_PROCESS_FLAG) {
  await printSuite(args[1]);
} else {
  const suites = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
  const unknown = args.find((argument) => !suites.includes(argument.split(':')[0]));
  if (unknown) throw new RangeError(`There is no suite "${unknown}". The suites are ${suites.join(', ')}.`);
  for (const name of args.length > 0 ? args : suites) {
    const child = spawnSync(process.execPath, [...process.execArgv, import.meta.filename, CHILD_PROCESS_FLAG, name], {
      stdio: 'inherit',
    });
    if (child.status !== 0) process.exitCode = 1;
  }
}
