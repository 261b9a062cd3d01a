// Needs chromium on PATH. A report is open when its last figure is drawn.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { accuracyFigures, type Figure, fitFigures } from '@surr/report';
import { renderReport } from '@surr/report/node';
import type { Browser, Page } from 'playwright-core';
import { launchChromium, openPage, waitForReport } from '../../../../scripts/chromium.ts';
import {
  createSyntheticFit,
  createSyntheticPredictions,
  createSyntheticSeries,
} from '../../../report/src/samples.test-support.ts';
import { type BenchmarkRow, measureTime, type Suite } from '../suite.ts';

export const runSuite: Suite = async () => {
  const series = createSyntheticSeries(await createSyntheticFit(), {
    snapshotCount: 500,
    expiryCount: 6,
    strikeCount: 120,
  });
  const { moneyness, ...vols } = createSyntheticPredictions(1e6);
  const against = [{ label: 'Moneyness', values: moneyness }];
  const browser = await launchChromium();
  try {
    return [
      ...(await benchmarkReport(browser, '500 snapshots of 720 quotes', () => fitFigures(series))),
      ...(await benchmarkReport(browser, 'a million test points', () => accuracyFigures({ ...vols, against }))),
    ];
  } finally {
    await browser.close();
  }
};

async function benchmarkReport(
  browser: Browser,
  title: string,
  createFigures: () => Figure[],
): Promise<BenchmarkRow[]> {
  const { result: html, ...rendering } = await measureTime(1, () =>
    renderReport({ title: title, figures: createFigures() }),
  );
  const directory = mkdtempSync(join(tmpdir(), 'surr-bench-'));
  const file = pathToFileURL(join(directory, 'report.html'));
  writeFileSync(file, html);
  const { page } = await openPage(browser, file.href);
  await waitForReport(page);
  const seconds = await page.evaluate(() => performance.now() / 1e3);
  const rows: BenchmarkRow[] = [
    { name: `Report of ${title}: render`, ...rendering, note: `${(Buffer.byteLength(html) / 1e6).toFixed(1)} MB` },
    { name: `Report of ${title}: open`, seconds },
  ];
  if (await page.locator('[aria-label=Snapshot]').count()) {
    rows.push({
      name: 'Fit viewer: a frame while dragging',
      ...(await benchmarkSliderDrag(page, '[aria-label=Snapshot]', 30)),
    });
  }
  await page.close();
  rmSync(directory, { recursive: true });
  return rows;
}

/** Moves a slider on every frame, over the middle fifth of its range, and times the frames. The display allows 60 a second. */
async function benchmarkSliderDrag(
  page: Page,
  selector: string,
  frameCount: number,
): Promise<Pick<BenchmarkRow, 'seconds' | 'note'>> {
  const frameDurations = await page.locator(selector).evaluate(async (slider: HTMLInputElement, count) => {
    const timestamps: number[] = [];
    for (let frame = 0; frame <= count; frame++) {
      slider.valueAsNumber = Number(slider.max) * (0.3 + (0.2 * frame) / count);
      slider.dispatchEvent(new Event('input'));
      timestamps.push(await new Promise(requestAnimationFrame));
    }
    return timestamps.slice(1).map((timestamp, frame) => timestamp - timestamps[frame]);
  }, frameCount);
  const mean = frameDurations.reduce((sum, duration) => sum + duration) / frameCount;
  return {
    seconds: mean / 1e3,
    note: `${(1e3 / mean).toFixed(0)} a second; the longest ${Math.max(...frameDurations).toFixed(0)} ms`,
  };
}
