// For the browser tests and benchmarks: the Chromium on PATH, driven by Playwright.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';

/** The first of `names` that is on PATH. The first name is also that of its Debian package. */
export function findExecutable(...names: string[]): string {
  const directories = process.env.PATH?.split(delimiter) ?? [];
  const path = names.flatMap((name) => directories.map((directory) => join(directory, name))).find(existsSync);
  if (!path) throw new Error(`There is no ${names.join(' or ')} on PATH. On Debian: apt-get install ${names[0]}`);
  return path;
}

export function launchChromium(...flags: string[]): Promise<Browser> {
  const executablePath = findExecutable('chromium');
  // SwiftShader draws the 3D figures where there is no GPU.
  return chromium.launch({ executablePath, args: ['--disable-quic', '--enable-unsafe-swiftshader', ...flags] });
}

export interface MonitoredPage {
  readonly page: Page;
  /** Uncaught errors, and errors on the console, of the page and its workers. */
  readonly errors: readonly string[];
  /** The method and URL of each request. */
  readonly requests: readonly string[];
}

export async function openPage(browser: Browser, url: string, options?: BrowserContextOptions): Promise<MonitoredPage> {
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, ...options });
  const [errors, requests]: string[][] = [[], []];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.context().on('request', (request) => requests.push(`${request.method()} ${request.url()}`));
  await page.goto(url, { timeout: 90_000 });
  return { page, errors, requests };
}

/** Resolves once a report on the page has drawn its last figure. */
export async function waitForReport(page: Page): Promise<void> {
  await page.waitForSelector('.surr-report[aria-busy=false]', { timeout: 90_000 });
}

/** The traces that Plotly holds for a report's plot number `index`. */
export function getPlotTraces(page: Page, index: number): Promise<unknown[]> {
  return page
    .locator('.surr-plot')
    .nth(index)
    .evaluate((plot: HTMLElement & { data: unknown[] }) => plot.data);
}

export async function waitForFrame(page: Page): Promise<void> {
  await page.evaluate(() => new Promise(requestAnimationFrame));
}

/** Swipes down and to the right from the upper part of `plot`, and returns how far the page scrolled, in pixels. */
export async function swipePlot(page: Page, plot: Locator): Promise<number> {
  await plot.evaluate((element) => element.scrollIntoView({ block: 'end' }));
  const { x, y, width, height } = (await plot.boundingBox()) as DOMRect;
  const initialScroll = await page.evaluate(() => scrollY);
  const session = await page.context().newCDPSession(page);
  for (let step = 0; step <= 6; step++) {
    const point = { x: x + width / 2 + 6 * step, y: y + 0.3 * height + 12 * Math.min(step, 5) };
    await session.send('Input.dispatchTouchEvent', { type: step ? 'touchMove' : 'touchStart', touchPoints: [point] });
    await waitForFrame(page);
  }
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await waitForFrame(page);
  return initialScroll - (await page.evaluate(() => scrollY));
}
