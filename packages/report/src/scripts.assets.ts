// The scripts of a report's HTML file. The build embeds these assets: see scripts/embed-assets.ts.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { build } from 'esbuild';

function readPackageScript(name: string): Promise<string> {
  return readFile(createRequire(import.meta.url).resolve(name), 'utf8');
}

async function bundleStandalone(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'standalone.ts')],
    conditions: ['surr-source'],
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

const LOADERS = {
  'plotly-text': () => readPackageScript('plotly.js-dist-min'),
  'plotly-basic-text': () => readPackageScript('plotly.js-basic-dist-min'),
  'standalone-text': bundleStandalone,
};

export function listAssets(): string[] {
  return Object.keys(LOADERS);
}

export function loadAsset(name: keyof typeof LOADERS): Promise<string> {
  return LOADERS[name]();
}
