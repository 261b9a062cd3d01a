import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { afterAll, afterEach, expect } from 'vitest';
import { launchChromium, type MonitoredPage, openPage, waitForReport } from '../../../scripts/chromium.ts';
import type { Report } from './index.ts';
import { renderReport } from './node.ts';

/** Returns a function that saves a report and opens it offline. A test fails if its page logs an error or makes a request. */
export async function setUpBrowser(): Promise<(report: Report, options?: BrowserContextOptions) => Promise<Page>> {
  const browser = await launchChromium();
  const directory = mkdtempSync(join(tmpdir(), 'surr-report-'));
  const file = pathToFileURL(join(directory, 'report.html'));
  let currentPage: MonitoredPage;
  afterEach(async () => {
    const { page, errors, requests } = currentPage;
    await page.close();
    expect(errors).toEqual([]);
    expect(requests.filter((request) => !request.startsWith('GET blob:'))).toEqual([`GET ${file.href}`]);
  });
  afterAll(async () => {
    await browser.close();
    rmSync(directory, { recursive: true });
  });
  return async (report, options) => {
    writeFileSync(file, await renderReport(report));
    currentPage = await openPage(browser, file.href, { offline: true, ...options });
    await waitForReport(currentPage.page);
    return currentPage.page;
  };
}
