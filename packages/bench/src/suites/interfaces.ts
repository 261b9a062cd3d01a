// Every feature as a call in Node, as a command, and as a call in Chromium, which must be on PATH.
import { execFileSync } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startBrowser } from '../interfaces/browser.ts';
import { writeInputFiles } from '../interfaces/input-files.ts';
import { listWorkloads, type WorkloadTiming } from '../interfaces/workloads.ts';
import { COMMAND, type TableSuite } from '../suite.ts';

const COMMAND_MS = 600;
const NODE_ENTRY = fileURLToPath(new URL('../interfaces/node-entry.ts', import.meta.url));

function measureInNode(name: string, cwd: string): WorkloadTiming {
  return JSON.parse(execFileSync(process.execPath, [...process.execArgv, NODE_ENTRY, name], { cwd, encoding: 'utf8' }));
}

/** The whole process, with its output discarded: the best of the runs that start within `COMMAND_MS`. */
function measureCommand(args: readonly string[], cwd: string): number {
  const endTime = performance.now() + COMMAND_MS;
  let milliseconds = Infinity;
  for (let start = performance.now(); start < endTime; start = performance.now()) {
    execFileSync(process.execPath, [...COMMAND, ...args], { cwd, stdio: ['ignore', 'ignore', 'pipe'] });
    milliseconds = Math.min(milliseconds, performance.now() - start);
  }
  return milliseconds / 1e3;
}

export const runTable: TableSuite = async function* (filter) {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'surr-bench-'));
  await using browser = await startBrowser(directory.path);
  yield ['Work', 'Node', 'First call', 'Chromium', 'First call', 'Command'];
  for (const { name, command } of listWorkloads().filter((workload) => filter.test(workload.name))) {
    const args = command?.split(' ');
    if (args) await writeInputFiles(directory.path, args);
    const timings = [measureInNode(name, directory.path), await browser.measureWorkload(name)];
    const cells = timings.flatMap(({ seconds, firstSeconds }) => [seconds, firstSeconds]);
    yield [name, ...cells, args && measureCommand(args, directory.path)];
  }
};
