import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { findExecutable, launchChromium } from '../chromium.ts';

/** Playwright cannot drive a stock Firefox, so Puppeteer does. The calls that the tests make are the same in both. */
export function launchBrowser(name: 'Chromium' | 'Firefox', installDirectory: string): Promise<Browser> {
  if (name === 'Chromium') return launchChromium();
  return createRequire(join(installDirectory, 'package.json'))('puppeteer-core').launch({
    browser: 'firefox',
    executablePath: findExecutable('firefox-esr', 'firefox'),
    // The pages are at an IP address, so only the browser's own services would resolve a name.
    extraPrefsFirefox: { 'network.dns.disabled': true },
  });
}

export interface Site extends AsyncDisposable {
  readonly url: string;
  /** Every response's body so far. */
  readonly bodies: Buffer[];
}

/** Serves the responses of `respond` on loopback, with the headers that isolate a page. */
export async function serveIsolated(respond: (path: string) => Promise<Response>): Promise<Site> {
  const bodies: Buffer[] = [];
  const server = createServer(async (request, response) => {
    const source = await respond(request.url as string).catch(() => new Response(null, { status: 404 }));
    const body = Buffer.from(await source.bytes());
    bodies.push(body);
    response.writeHead(source.status, {
      'Content-Type': source.headers.get('Content-Type') ?? 'application/octet-stream',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    });
    response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    bodies,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
