// Reports on a touch screen and in the dark theme. Touches go through Chromium's input pipeline, by the DevTools protocol.
import { expect, test } from 'vitest';
import { swipePlot } from '../../../scripts/chromium.ts';
import { setUpBrowser } from './browser.test-support.ts';
import { DARK_THEME, LIGHT_THEME } from './charts/theme.ts';
import { fitFigures, skewFigure, surfaceFigures } from './index.ts';
import { createSyntheticFit, createSyntheticPredictions, createSyntheticSeries } from './samples.test-support.ts';

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

const [openReport, fit] = await Promise.all([setUpBrowser(), createSyntheticFit()]);
const { moneyness, truth, predicted } = createSyntheticPredictions(60);
const [viewer] = fitFigures(createSyntheticSeries(fit, { snapshotCount: 3, expiryCount: 2, strikeCount: 200 }));
const models = Object.fromEntries(
  ['Heston', 'One-factor Bergomi', 'Two-factor Bergomi'].map((name) => [name, predicted]),
);
const skew = skewFigure({ title: 'Skew', x: moneyness, observed: truth, models });
const expiry = moneyness.map((_, i) => 1 + (i % 4));
const [surface] = surfaceFigures({ title: 'Surface', moneyness, expiry, observed: truth, predicted });

const getView = (plot) =>
  plot.evaluate(({ _fullLayout: { scene, xaxis, yaxis } }) =>
    (scene ? Object.values(scene._scene.getCamera().eye) : [...xaxis.range, ...yaxis.range]).map((value) =>
      typeof value === 'number' ? value.toFixed(4) : value,
    ),
  );

test('on a phone, a swipe scrolls the page unless the chart captures it, and controls are 44 px high', async () => {
  const notes = Array(30).fill('Text, so that there is room to scroll.');
  const page = await openReport({ title: 'Phone', notes, figures: [viewer, skew, surface] }, PHONE);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  const controls = await page.locator('button, input').filter({ visible: true }).all();
  expect(controls).toHaveLength(16);
  for (const control of controls) expect((await control.boundingBox()).height).toBeGreaterThanOrEqual(44);

  for (const chart of await page.locator('.surr-chart').all()) {
    const plot = chart.locator('.surr-plot');
    const toolbarBox = await chart.locator('.surr-toolbar').boundingBox();
    for (const legend of await chart.locator('.legend').all())
      expect((await legend.boundingBox()).y).toBeGreaterThanOrEqual(toolbarBox.y + toolbarBox.height);

    const initialView = await getView(plot);
    expect(await swipePlot(page, plot)).toBeGreaterThan(30);
    expect(await getView(plot)).toEqual(initialView);

    await chart.getByRole('button', { name: /Zoom|Rotate/ }).tap();
    expect(await swipePlot(page, plot)).toBe(0);
    await expect.poll(() => getView(plot)).not.toEqual(initialView);
    await chart.getByRole('button', { name: 'Reset' }).tap();
    await expect.poll(() => getView(plot), { timeout: 20_000 }).toEqual(initialView);
  }
});

test('a tap shows the nearest value, and the toolbar saves an image', async () => {
  const page = await openReport({ title: 'Phone', figures: [skew] }, PHONE);
  const { x, y } = await page.locator('.point').nth(30).boundingBox();
  await page.touchscreen.tap(x + 2, y + 2);
  expect(await page.locator('.hovertext').textContent()).toMatch(/\d/);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save PNG' }).tap();
  expect((await download).suggestedFilename()).toBe('Skew.png');
});

test('lines are painted over dots, whatever the order of the series', async () => {
  const page = await openReport({ title: 'Order', figures: [skew] });
  const classNames = await page
    .locator('.surr-plot :is(.point, .js-line)')
    .evaluateAll((all) => all.map(({ classList }) => classList[0]));
  expect(classNames.lastIndexOf('point')).toBe(59);
  expect(classNames.at(-1)).toBe('js-line');
});

test('the page and its charts follow prefers-color-scheme while open, and keep their zoom', async () => {
  const page = await openReport({ title: 'Theme', figures: [skew] }, { colorScheme: 'dark' });
  const toRgb = (hex) => `rgb(${Uint8Array.fromHex(hex.slice(1)).join(', ')})`;
  const getColors = () =>
    page.evaluate(() =>
      [
        ['html', 'backgroundColor'],
        ['.main-svg', 'backgroundColor'],
        ['h2', 'color'],
        ['.xtick text', 'fill'],
        ['.point', 'fill'],
        ['.js-line', 'stroke'],
      ].map(([selector, property]) => getComputedStyle(document.querySelector(selector))[property]),
    );
  const listColors = ({ background, text, palette }) =>
    [background, background, text, text, text, palette[0]].map(toRgb);
  expect(await getColors()).toEqual(listColors(DARK_THEME));

  const plot = page.locator('.surr-plot');
  const initialView = await getView(plot);
  await page.mouse.move(200, 250);
  await page.mouse.down();
  await page.mouse.move(400, 350, { steps: 3 });
  await page.mouse.up();
  const zoomedView = await getView(plot);
  expect(zoomedView).not.toEqual(initialView);
  await page.emulateMedia({ colorScheme: 'light' });
  await expect.poll(getColors, { timeout: 20_000 }).toEqual(listColors(LIGHT_THEME));
  expect(await getView(plot)).toEqual(zoomedView);
});
