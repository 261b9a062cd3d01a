import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { build, createServer, preview } from 'vite';

export interface AppServer {
  readonly url: string;
  close(): Promise<void>;
}

/** The app as `vite dev` or `vite build` serves it from a cold cache. */
export async function serveApp(command: 'dev' | 'build'): Promise<AppServer> {
  const tempDirectory = mkdtempSync(join(tmpdir(), 'surr-app-'));
  const settings = {
    root: import.meta.dirname,
    logLevel: 'error',
    cacheDir: join(tempDirectory, 'node_modules/.vite'),
    build: { outDir: join(tempDirectory, 'dist') },
    server: { port: 0, watch: null },
    preview: { port: 0 },
  } as const;
  if (command === 'build') await build(settings);
  const server = command === 'build' ? await preview(settings) : await (await createServer(settings)).listen();
  return {
    url: server.resolvedUrls?.local[0] as string,
    async close() {
      await server.close();
      rmSync(tempDirectory, { recursive: true });
    },
  };
}

/** Resolves once no job is running or being drawn. */
export async function waitUntilIdle(page: Page): Promise<void> {
  await page.waitForFunction(() => !document.querySelector('[data-busy], [aria-busy=true]'), null, {
    polling: 50,
    timeout: 120_000,
  });
}

/** Clicks the button or the tab of this exact name, and waits for what it starts. */
export async function clickAndWait(page: Page, name: string, role: 'button' | 'tab' = 'button'): Promise<void> {
  await page.getByRole(role, { name, exact: true }).click();
  await waitUntilIdle(page);
}

/** Drops files, given by name, on the element of `selector`. */
export async function dropFiles(
  page: Page,
  files: Readonly<Record<string, string | Uint8Array>>,
  selector = 'body',
): Promise<void> {
  const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString('base64')]);
  const dataTransfer = await page.evaluateHandle((encodedFiles) => {
    const transfer = new DataTransfer();
    for (const [name, text] of encodedFiles) transfer.items.add(new File([Uint8Array.fromBase64(text)], name));
    return transfer;
  }, entries);
  await page.dispatchEvent(selector, 'drop', { dataTransfer });
}
