/** @module @surr/report/node */

import { escapeMarkup } from './charts/axis.ts';
import { checkReport } from './check-report.ts';
import { has3dFigure, type Report } from './report.ts';
import { loadAsset } from './scripts.assets.ts';

async function formatScriptHash(script: string): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(script));
  return `'sha256-${new Uint8Array(digest).toBase64()}'`;
}

/** One HTML file that holds its data and its scripts. Its security policy forbids every request and any other script. */
export async function renderReport(report: Report): Promise<string> {
  checkReport(report);
  const scripts = await Promise.all([
    loadAsset(has3dFigure(report) ? 'plotly-text' : 'plotly-basic-text'),
    loadAsset('standalone-text'),
  ]);
  const hashes = await Promise.all(scripts.map(formatScriptHash));
  const policy = `default-src 'none'; script-src ${hashes.join(' ')}; style-src 'unsafe-inline'; img-src data: blob:`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="surr">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>${escapeMarkup(report.title)}</title>
<main>The figures need JavaScript, and take a moment to load.</main>
<script type="application/json">${JSON.stringify(report).replaceAll('<', '\\u003c')}</script>
${scripts.map((script) => `<script>${script}</script>`).join('\n')}
</html>
`;
}
