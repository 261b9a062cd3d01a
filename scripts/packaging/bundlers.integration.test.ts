// Bundles the program in app/ from the installed tarballs, and compares its results with those of the unbundled one.
import { cpSync, globSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, extname, join } from 'node:path';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';
import { root } from '../packages.ts';
import { launchBrowser, serveIsolated } from './browsers.test-support.ts';
import { runEsbuild, runNext, runVite, runWebpack } from './bundlers.test-support.ts';
import { captureCommand, getToolPath, startServer } from './commands.test-support.ts';

const installDirectory = inject('installDirectory');
const outputDirectory = join(inject('scratchDirectory'), 'bundles');
const filesDirectory = join(outputDirectory, 'files');
const CONTENT_TYPES = { '.js': 'text/javascript', '.html': 'text/html' };

let expected: Awaited<ReturnType<typeof runProgram>>;
let browsers: { name: string; browser: Browser }[];

beforeAll(async () => {
  for (const source of ['examples/data', 'packages/market/fixtures/quotes'])
    cpSync(join(root, source), filesDirectory, { recursive: true });
  expected = await runProgram(join(copyApp('unbundled'), 'main.js'));
  browsers = await Promise.all(
    ['Chromium', 'Firefox'].map(async (name) => ({ name, browser: await launchBrowser(name, installDirectory) })),
  );
}, 180_000);

afterAll(() => Promise.all(browsers.map(({ browser }) => browser.close())), 180_000);

function copyApp(name) {
  const directory = join(installDirectory, name.replaceAll(/\W+/g, '-'));
  cpSync(join(import.meta.dirname, 'app'), directory, { recursive: true });
  return directory;
}

/** Builds a copy of the app, and moves the output to where no node_modules is in reach. */
async function buildApp(name, build) {
  const directory = copyApp(name);
  expect(await build(directory)).toEqual([]);
  const destination = join(outputDirectory, basename(directory));
  renameSync(join(directory, 'dist'), destination);
  return destination;
}

async function runProgram(path) {
  const reportPath = `${path}.html`;
  const { stdout, stderr } = await captureCommand(outputDirectory, [
    process.execPath,
    path,
    filesDirectory,
    reportPath,
  ]);
  expect(stderr).toBe('');
  return { ...JSON.parse(stdout), html: readFileSync(reportPath, 'utf8') };
}

/** A report's page, without the data, which holds timings. */
const omitData = (html) => html.replace(/application\/json">.*?<\/script>/, '');

function expectResult(result, hasThreads, label) {
  expect(result.rmseBp, label).toBeCloseTo(expected.rmseBp, 1);
  expect(result.price, label).toBeCloseTo(expected.price, 1);
  for (const [name, vols] of Object.entries(expected.vols))
    expect(result.vols[name], `${label}, ${name}`).toEqual(vols.map((vol) => expect.closeTo(vol, 10)));
  expect(omitData(result.html) === omitData(expected.html), `${label}, report`).toBe(true);
  expect(result.workerSpanCount > 0, `${label}, threads`).toBe(hasThreads && availableParallelism() > 1);
}

function expectServerResult(result) {
  expectResult(result, true, 'server');
  expect(result.exportNames).toEqual(expected.exportNames);
  expect(result.deviceError).toMatch(/which is not installed\. Run.*: npm install webgpu$/);
}

function listDownloadedSurrogates({ bodies }) {
  return globSync(join(root, 'packages/models/weights/*.safetensors'))
    .filter((path) => {
      const fragment = readFileSync(path).toBase64().slice(-200, -100);
      return bodies.some((body) => body.includes(fragment));
    })
    .map((path) => basename(path, '.safetensors'));
}

async function readResponse(path) {
  return new Response(readFileSync(path), { headers: { 'Content-Type': CONTENT_TYPES[extname(path)] ?? '' } });
}

/** Firefox has once failed to answer within the protocol's timeout, for an unknown cause. Only that error is retried. */
async function expectBrowserResults(respond, options = {}) {
  try {
    await checkBrowserResults(respond, options);
  } catch (error) {
    if (!/script\.evaluate timed out/.test(error.message)) throw error;
    console.warn(`Retrying after: ${error.message}`);
    await checkBrowserResults(respond, options);
  }
}

/** Runs the job in each browser, on the page's thread and in a worker. */
async function checkBrowserResults(respond, { splitsWorkers = true } = {}) {
  for (const { name, browser } of browsers) {
    await using site = await serveIsolated((path) =>
      path.startsWith('/files/') ? readResponse(join(outputDirectory, path)) : respond(path),
    );
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.goto(site.url);
    await page.waitForFunction('globalThis.jobs');
    expectResult(await page.evaluate('jobs.runOnPage()'), false, `${name}, page`);
    expect(await page.evaluate('document.querySelectorAll(".main-svg .trace").length')).toBeGreaterThan(0);
    expect(listDownloadedSurrogates(site)).toEqual(['bergomi']);
    expectResult(await page.evaluate('jobs.runInWorker()'), true, `${name}, worker`);
    if (splitsWorkers) expect(listDownloadedSurrogates(site)).toEqual(['bergomi']);
    expect(errors).toEqual([]);
    await page.close();
  }
}

test('the unbundled program fits the chain, reads every format, and writes a report that draws', async () => {
  expectServerResult(expected);
  expect(expected.rmseBp).toBeLessThan(50);
  expect(expected.price).toBeGreaterThan(0);
  for (const vols of Object.values(expected.vols)) expect(vols.length).toBeGreaterThan(0);
  await using site = await serveIsolated(
    async () => new Response(expected.html, { headers: { 'Content-Type': 'text/html' } }),
  );
  for (const { browser } of browsers) {
    const page = await browser.newPage();
    await page.goto(site.url);
    await page.waitForSelector('.surr-report[aria-busy=false] .main-svg');
    await page.close();
  }
});

test.for([
  ['esbuild as ESM', 'module', (directory) => runEsbuild(directory, 'main.js', '--platform=node', '--format=esm')],
  ['esbuild as CommonJS', 'commonjs', (directory) => runEsbuild(directory, 'main.js', '--platform=node')],
  ['webpack for Node', 'commonjs', (directory) => runWebpack(directory, './main.js', 'node')],
])('%s runs with no node_modules', async ([name, type, build]) => {
  const directory = await buildApp(name, build);
  writeFileSync(join(directory, 'package.json'), JSON.stringify({ type }));
  expectServerResult(await runProgram(join(directory, 'main.js')));
});

test.for([
  ['esbuild', 'page.js', (directory) => runEsbuild(directory, 'page.js', 'worker.js', '--format=esm', '--splitting')],
  ['webpack', 'main.js', (directory) => runWebpack(directory, './page.js', 'web')],
  ['Vite', undefined, runVite],
])('%s runs in browsers', async ([name, script, build]) => {
  const directory = await buildApp(name, build);
  if (script)
    writeFileSync(
      join(directory, 'index.html'),
      `<!doctype html><script defer ${name === 'esbuild' ? 'type="module"' : ''} src="${script}"></script>`,
    );
  // Vite builds a worker as one file, unless `worker.format` is 'es'.
  await expectBrowserResults((path) => readResponse(join(directory, path === '/' ? 'index.html' : path)), {
    splitsWorkers: name !== 'Vite',
  });
});

test.for(['--webpack', '--turbopack'])(
  'Next.js with %s runs on the server and in browsers',
  { timeout: 600_000 },
  async (flag) => {
    const directory = copyApp(`next${flag}`);
    expect(await runNext(directory, flag)).toEqual([]);
    const command = [getToolPath('next', installDirectory), 'start', '--hostname=127.0.0.1', '--port=0'];
    await using server = await startServer(directory, command);
    const reportPath = join(directory, 'report.html');
    const response = await fetch(`${server.url}/job`, {
      method: 'POST',
      body: JSON.stringify([filesDirectory, reportPath]),
    });
    expect(response.status).toBe(200);
    expectServerResult({ ...(await response.json()), html: readFileSync(reportPath, 'utf8') });
    await expectBrowserResults((path) => fetch(server.url + path));
  },
);
