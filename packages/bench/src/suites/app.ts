// The example app in Chromium, from a click or a drop to the last drawn figure. Needs chromium on PATH.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Page } from 'playwright-core';
import { clickAndWait, dropFiles, serveApp, waitUntilIdle } from '../../../../examples/browser/app.test-support.ts';
import { launchChromium, openPage } from '../../../../scripts/chromium.ts';
import { type BenchmarkRow, CHAIN, type Suite } from '../suite.ts';

const BOOK_ROW_COUNT = 100_000;

function createBook(): string {
  const lines = Array.from({ length: BOOK_ROW_COUNT }, (_, row) =>
    [row % 2 ? 'put' : 'call', 4000 + 5 * (row % 301), (1 + (row % 47)) / 48, (row % 19) - 9].join(),
  );
  return ['type,strike,expiry,quantity', ...lines].join('\n');
}

/** Moves the slider again as soon as the app has priced the move before. Returns the mean time between them, in seconds. */
function measureSliderUpdate(page: Page): Promise<number> {
  return page.locator('[name=omega]').evaluate(async (slider: HTMLInputElement, moveCount) => {
    let resolveUpdate = (): void => {};
    new MutationObserver(() => resolveUpdate()).observe(document.getElementById('residual') as Node, {
      childList: true,
    });
    const startTime = performance.now();
    for (let move = 0; move < moveCount; move++) {
      slider.valueAsNumber = 3 + (2 * move) / moveCount;
      slider.dispatchEvent(new Event('input'));
      await new Promise<void>((resolve) => {
        resolveUpdate = resolve;
      });
    }
    return (performance.now() - startTime) / moveCount / 1e3;
  }, 60);
}

export const runSuite: Suite = async () => {
  const [served, browser] = await Promise.all([serveApp('build'), launchChromium()]);
  const { page } = await openPage(browser, served.url);
  const rows: BenchmarkRow[] = [];
  const longTaskDurations = await page.evaluateHandle(() => {
    const durations: number[] = [];
    const observer = new PerformanceObserver((tasks) =>
      durations.push(...tasks.getEntries().map((task) => task.duration)),
    );
    observer.observe({ type: 'longtask' });
    return durations;
  });
  const session = await browser.newBrowserCDPSession();
  const getCpuSeconds = async (): Promise<number> =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const measureStep = async (name: string, runStep: () => Promise<unknown>): Promise<void> => {
    const startCpuSeconds = await getCpuSeconds();
    const startTime = performance.now();
    await runStep();
    await waitUntilIdle(page);
    const seconds = (performance.now() - startTime) / 1e3;
    const cpuSeconds = (await getCpuSeconds()) - startCpuSeconds;
    const [alert] = await page.getByRole('alert').allTextContents();
    if (alert) throw new Error(`${name}: ${alert}`);
    // The browser reports no task under 50 ms.
    const pauseMs = await longTaskDurations.evaluate((durations) => Math.max(50, ...durations.splice(0)));
    rows.push({
      name: `App: ${name}`,
      seconds,
      note: `${cpuSeconds.toFixed(1)} s of CPU; no pause over ${pauseMs.toFixed(0)} ms`,
    });
  };
  const priceAutocallable = async (model: string): Promise<void> => {
    await clickAndWait(page, 'Exotic', 'tab');
    await measureStep(`an autocallable with Greeks, ${model}`, () => clickAndWait(page, 'Price'));
  };
  try {
    const paintMs = await page.waitForFunction(
      () => performance.getEntriesByName('first-contentful-paint')[0]?.startTime,
    );
    rows.push({ name: 'App: first paint', seconds: (await paintMs.jsonValue()) / 1e3 });
    await page.waitForSelector('#model option', { state: 'attached' });
    await measureStep('the sample chain, Bergomi, from cold', () => clickAndWait(page, 'Sample chain'));
    rows.push({ name: 'App: the surface and the smile, for each move of ω', seconds: await measureSliderUpdate(page) });
    await priceAutocallable('Bergomi');

    const chainFiles = { [basename(CHAIN)]: readFileSync(CHAIN) };
    await clickAndWait(page, 'Fit', 'tab');
    await measureStep(`${basename(CHAIN)}, Bergomi`, () => dropFiles(page, chainFiles));
    await measureStep('its surface', () => page.selectOption('#model', 'local-vol'));
    await clickAndWait(page, 'Book', 'tab');
    await measureStep('the sample book', () => clickAndWait(page, 'Sample book'));
    const bookFiles = { 'book.csv': createBook() };
    await measureStep('100,000 positions in 20 scenarios', () => dropFiles(page, bookFiles, '#book'));
    await measureStep('their marks as CSV', () =>
      Promise.all([page.waitForEvent('download'), page.click('#download-marks')]),
    );
    await priceAutocallable('local vol');
    await clickAndWait(page, 'Fit', 'tab');
    await measureStep('the sample series, 124 surfaces', () => clickAndWait(page, 'Sample series'));
    return rows;
  } finally {
    await Promise.all([browser.close(), served.close()]);
  }
};
