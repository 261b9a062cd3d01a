// Opens saved reports in Chromium, offline, and reads the numbers back from the plots.
import { expect, test } from 'vitest';
import { getPlotTraces } from '../../../scripts/chromium.ts';
import { setUpBrowser } from './browser.test-support.ts';
import { bucketFigure, fitFigures, tableFigure } from './index.ts';
import { createSyntheticFit, createSyntheticSeries } from './samples.test-support.ts';

const [openReport, fit] = await Promise.all([setUpBrowser(), createSyntheticFit()]);

const toCloseMatchers = (values, digits) => values.map((value) => expect.closeTo(value, digits));

async function moveSlider(page, name, position) {
  await page.getByRole('slider', { name }).fill(String(position));
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
}

test("the viewer's sliders and switch plot the fit's own numbers", async () => {
  const series = createSyntheticSeries(fit, { snapshotCount: 12, expiryCount: 4, strikeCount: 30 });
  const page = await openReport({ title: 'Series', figures: fitFigures(series) });
  for (const [day, expiryIndex] of [
    [3, 2],
    [0, 3],
    [11, 0],
  ]) {
    await moveSlider(page, 'Snapshot', day);
    await moveSlider(page, 'Expiry', expiryIndex);
    const { smile, forward, rmseBp, date } = series[day].fit.expiries[expiryIndex];
    const [market, model, , residual] = await getPlotTraces(page, 0);
    const toPercentMatchers = (vols, baseline = vols.map(() => 0)) =>
      toCloseMatchers(
        vols.map((vol, i) => 100 * (vol - baseline[i])),
        3,
      );
    expect(market.x).toEqual(
      toCloseMatchers(
        smile.strike.map((strike) => strike / forward),
        6,
      ),
    );
    expect(market.y).toEqual(toPercentMatchers(smile.vol));
    expect(market.error_y.array).toEqual(toPercentMatchers(smile.askVol, smile.vol));
    expect(market.error_y.arrayminus).toEqual(toPercentMatchers(smile.vol, smile.bidVol));
    expect(model.y).toEqual(toPercentMatchers(smile.modelVol));
    expect(residual.y).toEqual(
      toCloseMatchers(
        smile.vol.map((vol, i) => 1e4 * (smile.modelVol[i] - vol)),
        1,
      ),
    );
    expect(await page.locator('output').last().textContent()).toMatch(`RMSE ${rmseBp.toFixed(1)} bp`);
    expect(await page.locator('output').last().textContent()).toMatch(date);

    const [, dashed, solid] = await getPlotTraces(page, 1);
    const spots = series.map(({ snapshot }) => snapshot.spot);
    expect([solid.y, dashed.y]).toEqual([spots.slice(0, day + 1), spots.slice(day)]);
    expect([solid.line.dash, dashed.line.dash]).toEqual([undefined, 'dash']);
  }
  await page.getByLabel('Strike').check();
  await expect.poll(async () => (await getPlotTraces(page, 0))[0].x).toEqual(series[11].fit.expiries[0].smile.strike);
  expect((await getPlotTraces(page, 2))[0].y).toEqual(
    toCloseMatchers(
      series.map((entry) => entry.fit.rmseBp),
      9,
    ),
  );
});

test('the viewer keeps the selected expiry across a roll and a failed fit', async () => {
  const [first, second, third] = createSyntheticSeries(fit, { snapshotCount: 3, expiryCount: 3, strikeCount: 10 });
  const rolled = { ...third.fit, expiries: third.fit.expiries.slice(1) };
  const failed = { snapshot: second.snapshot, error: new Error('Too few quotes.') };
  const page = await openReport({ title: 'Series', figures: fitFigures([first, failed, rolled]) });
  await moveSlider(page, 'Snapshot', 1);
  expect(await page.textContent('.surr-summary')).toBe('No fit. Too few quotes.');
  expect(await page.locator('.surr-plot').first().isVisible()).toBe(false);
  await moveSlider(page, 'Snapshot', 0);
  expect(await page.getByRole('slider', { name: 'Expiry' }).inputValue()).toBe('1');
  expect(await page.locator('.surr-plot').first().isVisible()).toBe(true);
});

test('markup in names and titles shows as text', async () => {
  const markup = '</script></title><b>x</b><a href="#a">&amp;</a><!--$&';
  const series = createSyntheticSeries(
    { ...fit, underlying: markup, message: markup },
    { snapshotCount: 2, expiryCount: 1, strikeCount: 5 },
  );
  const bars = { title: markup, caption: markup, by: markup, buckets: [markup], error: { label: markup } };
  const page = await openReport({
    title: markup,
    notes: [markup],
    figures: [
      fitFigures(series)[0],
      bucketFigure({ ...bars, models: { [markup]: [1] } }),
      tableFigure({ title: 'Table', rows: [{ [markup]: markup }] }),
    ],
  });
  expect(await page.title()).toBe(markup);
  const selectors = [
    'h1',
    'h1 + p',
    'h2',
    'figcaption',
    'th',
    'td',
    '.ytitle',
    '.xtitle',
    '.xtick text',
    '.legendtext',
  ];
  for (const selector of selectors) expect(await page.locator(selector).allTextContents(), selector).toContain(markup);
  expect(await page.textContent('.surr-summary')).toContain(markup);
  expect(await page.locator('figure :is(b, a[href="#a"]), svg a').count()).toBe(0);
});
