import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import computeProduct from '../../fixtures/worker-functions.js';
import { buildSurrogate } from './build-surrogate.ts';
import { labelFile } from './label-file.ts';
import { onWorkers } from './workers.ts';

const smallOptions = { domain: { x: [0, 1], y: [1, 100, 'log'] }, rows: 256, hidden: [8], steps: 30 };
const getFixtureUrl = (name) => new URL(`../../fixtures/${name}`, import.meta.url);
const functions = getFixtureUrl('worker-functions.js');
const computeSum = ({ x, y }) => x + Math.log(y);

function createTemporaryPath() {
  const directory = mkdtempSync(join(tmpdir(), 'surr-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  return join(directory, 'labels.safetensors');
}

test('worker threads return the same labels and failures as the main thread', async () => {
  const onMainThread = await buildSurrogate({ ...smallOptions, fn: computeProduct });
  const onWorkerThreads = await buildSurrogate({ ...smallOptions, fn: onWorkers(functions, { threads: 3 }) });
  expect(onWorkerThreads.report.failedRows).toBeGreaterThan(0);
  expect([onWorkerThreads.network, onWorkerThreads.report.failures]).toEqual([
    onMainThread.network,
    onMainThread.report.failures,
  ]);
  expect([...(await onWorkerThreads.evaluateWithOriginal({ x: -2, y: 3 }))]).toEqual([-6, 1]);
});

test('a missing module or export, an exit and an infinite loop each end the build', async () => {
  const runBuild = (module, name, signal) =>
    buildSurrogate({ ...smallOptions, fn: onWorkers(module, { name, threads: 2 }), signal });
  await expect(runBuild(getFixtureUrl('missing.js'))).rejects.toThrow('Cannot find module');
  await expect(runBuild(functions, 'price')).rejects.toThrow('must export a function as price, got undefined');
  await expect(runBuild(functions, 'exitProcess')).rejects.toThrow('exited with code 3');
  await expect(runBuild(functions, 'loopForever', AbortSignal.timeout(200))).rejects.toThrow('aborted');
});

test('an aborted build keeps its labels, and the next computes only the rest', async () => {
  const labels = labelFile(createTemporaryPath());
  let callCount = 0;
  const fn = (point) => ++callCount && computeSum(point);
  const controller = new AbortController();
  const onProgress = ({ rows }) => rows > 100 && controller.abort();
  await expect(buildSurrogate({ ...smallOptions, fn, labels, onProgress, signal: controller.signal })).rejects.toThrow(
    'aborted',
  );
  callCount = 0;
  const resumed = await buildSurrogate({ ...smallOptions, fn, labels, derivativeRows: 0 });
  expect(resumed.report.reusedRows).toBeGreaterThan(100);
  expect(callCount).toBeLessThan(256 - resumed.report.reusedRows + 40);
  expect(resumed.network).toEqual((await buildSurrogate({ ...smallOptions, fn })).network);
  const fewer = { ...smallOptions, fn, rows: 64 };
  expect((await buildSurrogate({ ...fewer, labels })).network).toEqual((await buildSurrogate(fewer)).network);
});

test('the stored version 1 labels are reused, but not for another function, domain, seed or constraint', async () => {
  const path = createTemporaryPath();
  copyFileSync(getFixtureUrl('labels-v1.safetensors'), path);
  const runBuild = (options) =>
    buildSurrogate({ ...smallOptions, rows: 64, fn: computeSum, labels: labelFile(path), ...options });
  await expect(runBuild({ fn: (point) => 1.0001 * computeSum(point) })).rejects.toThrow('but it has changed');
  await expect(runBuild({ domain: { x: [0, 2], y: [1, 100] } })).rejects.toThrow('labels must be for this domain');
  await expect(runBuild({ seed: 1 })).rejects.toThrow('saved at other points');
  await expect(runBuild({ constraint: ({ x }) => x < 0.5 })).rejects.toThrow('saved at other points');
  expect(readFileSync(path)).toEqual(readFileSync(getFixtureUrl('labels-v1.safetensors')));
  // The file holds failed rows, which are retried.
  const { report, network } = await runBuild();
  expect(report).toMatchObject({ rows: 64, failedRows: 0 });
  expect(report.reusedRows).toBeGreaterThan(48);
  expect(network).toEqual((await runBuild({ labels: undefined })).network);
});

test('with seconds, a worker in an infinite loop is replaced and the other labels are kept', async () => {
  const fn = onWorkers(functions, { name: 'loopAtOnePoint', threads: 1 });
  const { report } = await buildSurrogate({ ...smallOptions, fn, seconds: 12 });
  expect(report).toMatchObject({ rows: 256, failures: [{ reason: 'timed out', count: 1 }] });
  const hangingSource = onWorkers(functions, { name: 'loopForever', threads: 2 });
  await expect(buildSurrogate({ ...smallOptions, fn: hangingSource, seconds: 0.5 })).rejects.toThrow('enough labels');
});

test('a file of another format is not overwritten', async () => {
  const path = createTemporaryPath();
  writeFileSync(path, 'spot,strike,price\n100,90,12\n');
  await expect(buildSurrogate({ ...smallOptions, fn: computeSum, labels: labelFile(path) })).rejects.toThrow(
    `${path}: Cannot read`,
  );
  expect(readFileSync(path, 'utf8')).toContain('100,90,12');
});
