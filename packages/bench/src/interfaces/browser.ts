// Runs workloads in a worker of a cross-origin isolated page, where kernels have threads.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { preview } from 'vite';
import { launchChromium } from '../../../../scripts/chromium.ts';
import type { WorkloadTiming } from './workloads.ts';

export interface WorkloadBrowser extends AsyncDisposable {
  measureWorkload(name: string): Promise<WorkloadTiming>;
}

const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** Bundles the workloads into `directory`, and serves it on loopback. */
export async function startBrowser(directory: string): Promise<WorkloadBrowser> {
  await build({
    entryPoints: [fileURLToPath(new URL('worker-entry.ts', import.meta.url))],
    outdir: directory,
    bundle: true,
    splitting: true,
    format: 'esm',
    logLevel: 'error',
    conditions: process.execArgv.includes('--conditions=surr-source') ? ['surr-source'] : [],
  });
  writeFileSync(join(directory, 'index.html'), '<!doctype html>');
  const browser = await launchChromium();
  const server = await preview({
    configFile: false,
    root: directory,
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0, headers: ISOLATION_HEADERS },
    logLevel: 'error',
  });
  return {
    // Each page has a process of its own, so no compiled code is left from the one before.
    async measureWorkload(name) {
      await using page = await browser.newPage();
      await page.goto(server.resolvedUrls?.local[0] as string);
      return await page.evaluate(
        (workload) =>
          new Promise<WorkloadTiming>((resolve, reject) => {
            const worker = new Worker('worker-entry.js', { type: 'module', name: workload });
            worker.onmessage = ({ data }) => resolve(data);
            worker.onerror = ({ message }) => reject(new Error(message));
          }),
        name,
      );
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([browser.close(), server.close()]);
    },
  };
}
