// The built app in Chromium, against the same calls in Node.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { calibrateChain, calibrateSurface, loadFit, valuePositions } from '@surr/calibrate';
import { readBook, readChain } from '@surr/market';
import { loadSurrogate } from '@surr/models';
import { hasVolEngine, listModels } from '@surr/pricing';
import { afterAll, afterEach, describe, expect, onTestFinished, test } from 'vitest';
import { getPlotTraces, launchChromium, openPage, swipePlot } from '../../scripts/chromium.ts';
import { clickAndWait, dropFiles, serveApp, waitUntilIdle } from './app.test-support.ts';

const readData = (name) => readFileSync(new URL(`../data/${name}`, import.meta.url));
const chain = readData('synthetic-chain.csv');
const snapshot = await readChain(chain);
const engine = await loadSurrogate('bergomi');
const [modelFit, surfaceFit] = [await calibrateChain(snapshot, { engine }), await calibrateSurface(snapshot)];
const [panelHeader, ...panelLines] = gunzipSync(readData('synthetic-panel.csv.gz')).toString().split('\n');
const selectDay = (date) => [panelHeader, ...panelLines.filter((line) => line.startsWith(date))].join('\n');

const [app, browser] = await Promise.all([serveApp('build'), launchChromium()]);
const { page, errors, requests } = await openPage(browser, app.url);
afterAll(() => Promise.all([browser.close(), app.close()]));
afterEach(() => expect(errors).toEqual([]));

const pollValue = (read) => expect.poll(read, { timeout: 30_000 });
const getField = (label) => page.getByLabel(label, { exact: true }).locator('visible=true');
const getSlider = (name) => page.getByRole('slider', { name: new RegExp(`^${name}, the `) });
const captureSurface = () => page.locator('#surface').evaluate((canvas) => canvas.toDataURL());
const readAlerts = () => page.getByRole('alert').allTextContents();
const readTrace = async (name) => (await getPlotTraces(page, 0)).find((trace) => trace.name === name);
const getMaxGap = (vols, percentages) =>
  Math.max(...Array.from(vols, (vol, i) => Math.abs(vol - percentages[i] / 100)));

async function readTile(label) {
  const text = await page.locator(`dt:text-is("${label}") + dd`).textContent();
  return Number.parseFloat(text.replaceAll(',', ''));
}

async function openFiles(model, files) {
  await dropFiles(page, files);
  await page.selectOption('#model', model);
  await waitUntilIdle(page);
  if (await page.isVisible('#workspace')) await clickAndWait(page, 'Fit', 'tab');
}

async function fillFields(texts) {
  for (const [label, text] of Object.entries(texts)) await getField(label).fill(text);
}

async function downloadFile(buttonName) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: buttonName }).click(),
  ]);
  const path = await download.path();
  return { path, text: readFileSync(path, 'utf8') };
}

function runCommand(args, input) {
  const command = fileURLToPath(new URL('../../packages/cli/bin/surr.js', import.meta.url));
  return execFileSync(process.execPath, [command, ...args], { input, encoding: 'utf8', stdio: 'pipe' });
}

describe('a model', () => {
  test('is chosen from the catalog, before any chart or surrogate has loaded', async () => {
    const names = listModels().flatMap((model) => (hasVolEngine(model) ? model.name : []));
    await pollValue(() => page.locator('#model option').allTextContents()).toEqual(
      expect.arrayContaining([...names, 'local-vol', 'heston with leverage']),
    );
    expect(requests.filter((request) => /plotly|bergomi|parquet/.test(request))).toEqual([]);
  });

  test('fits the sample as Node does, to 0.1 bp at every quote, on all cores', async () => {
    await clickAndWait(page, 'Sample chain');
    for (const [index, { smile }] of modelFit.expiries.entries()) {
      await page.getByRole('slider', { name: 'Expiry' }).fill(String(index));
      await pollValue(async () => getMaxGap(smile.modelVol, (await readTrace('Model')).y)).toBeLessThan(1e-5);
    }
    expect(requests.some((request) => request.startsWith('GET blob:'))).toBe(availableParallelism() > 1);
  });

  test('moves the smile and the surface with each slider, and back', async () => {
    const { years, forward, smile } = modelFit.expiries.at(-1);
    const contracts = { expiry: years, moneyness: smile.strike.map((strike) => strike / forward) };
    const fittedImage = await captureSurface();
    for (const [name, value] of Object.entries({ omega: 4, kappa: 5, rho: 0 })) {
      // The first move adds the line, and a later one moves it.
      for (const position of [value - 0.2, value]) {
        await getSlider(name).fill(String(position));
        const vols = engine.vols({ ...modelFit.params, [name]: position }, contracts);
        await pollValue(async () => getMaxGap(vols, (await readTrace('Sliders')).y)).toBeLessThan(1e-4);
      }
      expect((await captureSurface()) === fittedImage).toBe(false);
      await clickAndWait(page, 'Back to the fit');
      expect(await readTrace('Sliders')).toBeUndefined();
      expect((await captureSurface()) === fittedImage).toBe(true);
    }
  });

  test("prices every quote outside the surrogate's domain too", async () => {
    await getSlider('omega').fill('10');
    await pollValue(() => page.textContent('#residual')).toMatch(/^RMSE [\d,.]+ bp at these parameters\. $/);
  });

  test('fits the selected expiries', async () => {
    await page.getByText('Quotes to fit').click();
    await fillFields({ Expiries: '1, 3' });
    await getField('Expiries').press('Enter');
    await waitUntilIdle(page);
    expect(await readTile('Fitted quotes')).toBe(modelFit.expiries[0].quotes + modelFit.expiries[2].quotes);
    await fillFields({ Expiries: '' });
    await getField('Expiries').press('Enter');
  });

  test("takes its sliders' ranges from the current file alone", async () => {
    const readRanges = () => page.$$eval('#parameters input', (inputs) => inputs.map(({ min, max }) => [min, max]));
    await openFiles('heston', { 'chain.csv': chain });
    const ranges = await readRanges();
    await openFiles('heston', { 'day.csv': selectDay('2024-03-01').replace(/,0\.(\d+)$/gm, ',0.9$1') });
    expect(await readRanges()).not.toEqual(ranges);
    await openFiles('heston', { 'chain.csv': chain });
    expect(await readRanges()).toEqual(ranges);
  });
});

describe('a file', () => {
  test('asks for the columns, the date, the spot and the rate that it lacks', async () => {
    const lines = snapshot.expiries.flatMap(({ date, quotes }) =>
      quotes.strike.map((strike, i) => `${date},${strike},${quotes.vol[i]}`),
    );
    const text = ['Verfall,Basis,Vola', ...lines].join('\n');
    await openFiles('local-vol', { 'vols.csv': text });
    await pollValue(() => page.locator('datalist option').allTextContents()).toEqual(['Verfall', 'Basis', 'Vola']);
    await fillFields({ 'expiry column': 'Verfall', 'strike column': 'Basis', 'vol column': 'Vola' });
    await clickAndWait(page, 'Apply');
    const readAdvisedFields = () => page.$$eval('.advised input', (inputs) => inputs.map(({ name }) => name));
    await pollValue(readAdvisedFields).toEqual(expect.arrayContaining(['asOf', 'spot']));
    expect(await readAlerts()).toEqual([expect.stringContaining('give Quote date')]);

    await fillFields({ 'Quote date': '2025-01-10', Spot: '5000', Rate: '4.5', Underlying: 'SPX' });
    await clickAndWait(page, 'Apply');
    expect(await readAlerts()).toEqual([expect.stringMatching(/^Rate must be .* got 4\.5/)]);
    expect(await getField('Rate').getAttribute('aria-invalid')).toBe('true');
    await fillFields({ Rate: '4.5%' });
    await clickAndWait(page, 'Apply');
    expect(await readAlerts()).toEqual([]);
    const columns = { expiry: 'Verfall', strike: 'Basis', vol: 'Vola' };
    const options = { columns, asOf: '2025-01-10', spot: 5000, rate: 0.045, underlying: 'SPX' };
    const expected = await calibrateSurface(await readChain(new Blob([text]), options));
    expect(getMaxGap(expected.expiries[0].smile.vol, (await readTrace('Market')).y)).toBeLessThan(1e-6);
    const saved = await loadFit((await downloadFile('Download fit')).text);
    expect([saved.underlying, saved.getForward(0.5)]).toEqual(['SPX', expect.closeTo(expected.getForward(0.5), 6)]);
  });

  test.skipIf(!process.env.SURR_TEST_DATA)('asks whether real bids and asks are vols', async () => {
    const bytes = readFileSync(`${process.env.SURR_TEST_DATA}/market/spx-vix/spx-2023-02-15.csv.gz`);
    await openFiles('local-vol', { 'spx.csv.gz': bytes });
    await fillFields({ 'bidVol column': 'Bid', 'askVol column': 'Ask', 'Quote date': '2023-02-15', Underlying: 'SPX' });
    await clickAndWait(page, 'Apply');
    expect(await page.inputValue('#snapshot')).toBe('SPX · 2023-02-15 16:00');
    expect(await readTile('Inside the spread')).toBeGreaterThan(95);
  });

  test('shows what was inferred, and takes a correction', async () => {
    await openFiles('local-vol', { '<i>chain</i>.csv.gz': gzipSync(chain) });
    expect(await page.textContent('#files summary b')).toBe('<i>chain</i>.csv.gz');
    const labels = ['Quote date', 'Underlying', 'Spot', 'Rate'];
    const placeholders = await Promise.all(labels.map((label) => getField(label).getAttribute('placeholder')));
    expect(placeholders).toEqual(['2025-01-10 16:00', 'SPX', '5000', '4.50%']);
    await fillFields({ 'Quote date': '2025-01-08 15:00' });
    await clickAndWait(page, 'Apply');
    expect(await page.inputValue('#snapshot')).toBe('SPX · 2025-01-08 15:00');
  });

  test('is refused if it is a saved fit', async () => {
    await openFiles('local-vol', { 'fit.json': JSON.stringify(surfaceFit) });
    expect(await readAlerts()).toEqual([expect.stringContaining('it is a saved fit')]);
  });

  test("shows its error alone, although an earlier file's fit was running", async () => {
    await dropFiles(page, { 'chain.csv': chain });
    await page.selectOption('#model', 'quintic');
    await pollValue(() => page.textContent('#fit-status')).toContain('searching');
    await dropFiles(page, { '<b>notes</b>.csv': 'a,b\n1,2\n' });
    await waitUntilIdle(page);
    expect(await readAlerts()).toEqual([expect.stringMatching(/^<b>notes<\/b>\.csv/)]);
    expect(await page.locator('.surr-plot, .tiles dd').count()).toBe(0);
    expect(await page.isVisible('#snapshot-bar')).toBe(false);
  });
});

describe('a series', () => {
  const dates = ['2024-01-02', '2024-03-01', '2024-06-28'];

  test('has every file that was dropped, and the sliders and the surface follow its selected day', async () => {
    const files = Object.fromEntries(dates.toReversed().map((date) => [`${date}.csv`, selectDay(date)]));
    await openFiles('bergomi', { ...files, 'empty.csv': '' });
    expect(await readAlerts()).toEqual(['empty.csv: it is empty']);
    const { path, text } = await downloadFile('Download all fits');
    const fits = text.trim().split('\n').map(JSON.parse);
    expect(fits.map(({ valuation }) => valuation.instant.slice(0, 10))).toEqual(dates);
    const images = new Set();
    for (const [index, { params, expiries }] of fits.entries()) {
      await page.getByRole('slider', { name: 'Position in the series' }).fill(String(index));
      await waitUntilIdle(page);
      expect(Number(await getSlider('omega').inputValue())).toBeCloseTo(params.omega, 10);
      const { y } = await readTrace('Market');
      expect(Math.min(...expiries.map(({ smile }) => getMaxGap(smile.vol, y) || 0))).toBeLessThan(1e-6);
      images.add(await captureSurface());
    }
    expect(images.size).toBe(dates.length);
    const args = ['price', '-', '--fit', path, '--at', dates[1], '--totals', '--json'];
    expect(JSON.parse(runCommand(args, 'type,strike,expiry\nput,5000,0.5\n')).spot).toBe(fits[1].spot);
    await clickAndWait(page, 'History', 'tab');
    expect(await page.textContent('#history')).toContain('omega');
  });

  test('shows progress, keeps its fits when it is cancelled, and resumes', async () => {
    await page.getByRole('button', { name: 'Sample series' }).click();
    await pollValue(() => page.textContent('#fit-status')).toMatch(/, ([3-9]|\d\d) of 124/);
    expect(Number(await page.getAttribute('#fit-status progress', 'value'))).toBeGreaterThan(0.01);
    await page.locator('#fit-status').getByRole('button', { name: 'Cancel' }).click();
    await waitUntilIdle(page);
    const countFits = async () => (await downloadFile('Download all fits')).text.trim().split('\n').length;
    const fitCount = await countFits();
    expect(fitCount).toBeLessThan(100);
    await page.getByRole('slider', { name: 'Position in the series' }).fill('0');
    expect(await page.isVisible('#workspace')).toBe(false);
    await page.getByRole('button', { name: 'Resume fitting' }).click();
    await page.waitForSelector('#workspace');
    expect(await countFits()).toBeGreaterThan(fitCount);
  });
});

describe('a surface', () => {
  test('shows its local vol and its density', async () => {
    await openFiles('local-vol', { 'chain.csv': chain });
    const expiry = surfaceFit.expiries[0].years;
    await page.getByRole('slider', { name: 'Expiry' }).fill('0');
    for (const [name, method, factor] of [
      ['Local vol', 'getLocalVols', 1],
      ['Density', 'getDensities', 100],
    ]) {
      await page.getByRole('radio', { name }).check();
      await pollValue(async () => {
        const [{ x, y }] = await getPlotTraces(page, 0);
        const expected = surfaceFit[method]({ expiry, moneyness: x }).map((value) => value / factor);
        return getMaxGap(expected, y);
      }).toBeLessThan(1e-4);
    }
    const image = await captureSurface();
    await page.selectOption('#surface-quantity', 'Local vol');
    expect((await captureSurface()) === image).toBe(false);
  });

  test("values a book as Node does, and saves the marks that the command prints from the app's fit", async () => {
    const book = `${readData('book.csv')}=1+1,put,4700,2025-03-21,1\n<b>x</b>,call,5000,2025-03-21,2\n`;
    await clickAndWait(page, 'Book', 'tab');
    await dropFiles(page, { 'book.csv': book }, '#book');
    await waitUntilIdle(page);
    const { totals } = await valuePositions(surfaceFit, (await readBook(new Blob([book]))).contracts);
    expect(await readTile('Value')).toBeCloseTo(totals.value, 1);
    expect(await readTile('Delta')).toBeCloseTo(totals.delta, 2);
    expect(await readTile('Vega')).toBeCloseTo(totals.vega / 100, 1);
    expect(await page.getByRole('cell', { name: '<b>x</b>' }).count()).toBe(1);
    const [marks, fit] = [await downloadFile('Download marks'), await downloadFile('Download fit')];
    expect(marks.text).toContain("\n'=1+1,put");
    const roundNumbers = (text) => text.replace(/\d+\.\d+/g, (number) => Number(number).toPrecision(5));
    expect(roundNumbers(marks.text)).toBe(roundNumbers(runCommand(['price', '-', '--fit', fit.path], book)));
  });

  test('asks before it skips the rows of another underlying', async () => {
    await dropFiles(page, { 'mixed.csv': 'Symbol,Quantity\nSPXW  250321P04800000,-5\nAAPL,100\n' }, '#book');
    await pollValue(readAlerts).toEqual([expect.stringMatching(/^mixed\.csv, row 3.*give Underlying/)]);
    expect(await page.locator('#book .tiles dd, #download-marks:visible').count()).toBe(0);
    await page.locator('#book .advised input').fill('SPX');
    await page.locator('#book').getByRole('button', { name: 'Apply' }).click();
    await waitUntilIdle(page);
    expect(await page.textContent('#book-status')).toMatch(/Valued 1 position .* Skipped 1 row/);
  });

  test('prices every kind of product as Node does', async () => {
    const put = { type: 'put', strike: 5000, expiry: 1 };
    const createTimes = (count) => Array.from({ length: count }, (_, i) => (i + 1) / count);
    const note = { autocallBarrier: 1, couponBarrier: 0.8, coupon: 0.02, memory: true, knockInBarrier: 0.7 };
    const products = {
      autocallable: { ...note, observations: createTimes(4), notional: 100 },
      barrier: { ...put, barrier: 4000, direction: 'down', knock: 'in', observations: 'continuous' },
      asian: { ...put, fixings: createTimes(12) },
      cliquet: { fixings: createTimes(12), localFloor: -0.02, localCap: 0.02, globalFloor: 0, notional: 100 },
      varianceSwap: { fixings: createTimes(52), strike: 0.2, notional: 1e4 },
      forwardStart: { type: 'put', strikeRatio: 1, start: 0.5, expiry: 1 },
      digital: { ...put, notional: 100 },
      american: put,
      european: put,
    };
    await clickAndWait(page, 'Exotic', 'tab');
    expect(await page.$$eval('#product-kind option', (options) => options.map(({ value }) => value))).toEqual(
      Object.keys(products),
    );
    for (const [kind, terms] of Object.entries(products)) {
      await page.selectOption('#product-kind', kind);
      await fillFields({ Tolerance: '0.2%' });
      const greeks = kind === 'autocallable';
      if (!greeks) await getField('Compute').selectOption('Price only');
      await clickAndWait(page, 'Price');
      const expected = await surfaceFit.priceProduct({ kind, ...terms }, { tolerance: 0.002, greeks });
      expect((await readTile('Price')) / expected.price, kind).toBeCloseTo(1, 3);
      if (!greeks) continue;
      expect(await readTile('Standard error')).toBeCloseTo(expected.stdError, 2);
      const vega = await page.locator('#exotic td:text-is("vega") + td').textContent();
      expect(vega / (expected.greeks.vega / 100)).toBeCloseTo(1, 2);
    }
  });

  test('marks a bad term, and cancels a long price', async () => {
    await page.selectOption('#product-kind', 'asian');
    expect(await page.locator('#exotic .tiles dd').count()).toBe(0);
    await fillFields({ Strike: '-1' });
    await clickAndWait(page, 'Price');
    expect(await readAlerts()).toEqual([expect.stringMatching(/^Strike must be .* got -1/)]);
    expect(await getField('Strike').getAttribute('aria-invalid')).toBe('true');
    await fillFields({ Strike: '5000', Fixings: '250 to 1', Tolerance: '1e-7' });
    await page.getByRole('button', { name: 'Price', exact: true }).click();
    await pollValue(() => page.getAttribute('#product-status progress', 'value')).not.toBeNull();
    await clickAndWait(page, 'Cancel');
    expect(await page.textContent('#product-status [role=status]')).toBe('Cancelled.');
  });

  test('takes a leverage function, which is saved with it', async () => {
    await page.selectOption('#model', 'heston with leverage');
    await fillFields({ Horizon: '0.1' });
    await getField('Horizon').press('Enter');
    await waitUntilIdle(page);
    await fillFields({ Fixings: '2 to 0.1', Expiry: '0.1', Tolerance: '0.1%' });
    await getField('Compute').selectOption('Price only');
    await clickAndWait(page, 'Price');
    const saved = await loadFit((await downloadFile('Download fit')).text);
    expect([saved.model, saved.horizon]).toEqual(['heston', 0.1]);
    const asian = { kind: 'asian', type: 'put', strike: 5000, expiry: 0.1, fixings: [0.05, 0.1] };
    expect(await readTile('Price')).toBeCloseTo((await saved.priceProduct(asian, { tolerance: 1e-3 })).price, 3);
  });
});

test('fetched only its own files', () => {
  expect(requests.filter((request) => !request.replace('blob:', '').startsWith(`GET ${app.url}`))).toEqual([]);
});

test('on a dark phone, swipes scroll the page, controls are 44 px high, and nothing overflows', async () => {
  const options = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true, colorScheme: 'dark' };
  const { page: phone } = await openPage(browser, app.url, options);
  onTestFinished(() => phone.close());
  const checkLayout = async () => {
    const smallControls = await phone.$$eval('button, input, select, summary', (controls) =>
      controls
        .filter((control) => control.checkVisibility() && control.offsetHeight < 44)
        .map(({ outerHTML }) => outerHTML),
    );
    expect(smallControls).toEqual([]);
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  };
  await dropFiles(phone, { [`${'long'.repeat(30)}.csv`]: `${'column,'.repeat(30)}\n` });
  await phone.waitForSelector('.preview table');
  await checkLayout();
  await clickAndWait(phone, 'Sample chain');
  await checkLayout();
  for (const selector of ['#surface', '#smile .surr-plot']) {
    expect(await swipePlot(phone, phone.locator(selector).first())).toBeGreaterThan(30);
  }
  await clickAndWait(phone, 'Book', 'tab');
  await clickAndWait(phone, 'Sample book');
  await checkLayout();
  await clickAndWait(phone, 'Exotic', 'tab');
  await checkLayout();
  const { backgroundColor } = await phone.evaluate(() => ({ ...getComputedStyle(document.documentElement) }));
  expect(Math.max(...backgroundColor.match(/\d+/g).map(Number))).toBeLessThan(50);
});

test('`vite dev` fits the sample without a reload', async () => {
  const server = await serveApp('dev');
  const opened = await openPage(browser, server.url);
  onTestFinished(() => Promise.all([opened.page.close(), server.close()]));
  await clickAndWait(opened.page, 'Sample chain');
  expect(await opened.page.textContent('#fit-summary')).toContain(`${modelFit.rmseBp.toFixed(1)} bp`);
  expect(opened.requests.filter((request) => request === `GET ${server.url}`)).toHaveLength(1);
  expect(opened.errors).toEqual([]);
});
