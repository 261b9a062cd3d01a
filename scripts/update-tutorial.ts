// `npm run tutorial`: runs the tutorial's code, rewrites its printed outputs, and draws its images with Chromium.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Chart } from '@surr/report';
import { renderReport } from '@surr/report/node';
import { launchChromium, openPage, waitForReport } from './chromium.ts';
import { createBlockPattern, extractPrograms, joinBlocks, readPage, splitOutput, TUTORIAL_PAGE } from './manual.ts';
import { root } from './packages.ts';

/** Runs in the tutorial's module, after its last block, so the images show the objects that the reader builds. */
const EPILOGUE = `
import { createTutorialCharts } from '${new URL('tutorial-charts.ts', import.meta.url)}';
await writeFile('charts.json', JSON.stringify(await createTutorialCharts({ surface, contracts, bergomi, note, pricer })));
`;

function writeOutputs(outputs: readonly string[]): void {
  let index = 0;
  const page = readPage(TUTORIAL_PAGE).replace(createBlockPattern('ts'), (_, code: string) => {
    const output = outputs[index++];
    return `\`\`\`ts\n${code}\`\`\`\n${output && `\n\`\`\`text\n${output}\`\`\`\n`}`;
  });
  writeFileSync(join(root, TUTORIAL_PAGE), page);
}

async function writeImages(charts: Record<string, Chart>, directory: string): Promise<void> {
  const reportPath = join(directory, 'charts.html');
  writeFileSync(reportPath, await renderReport({ title: 'Tutorial', figures: Object.values(charts) }));
  const browser = await launchChromium();
  try {
    // The report has one column at this width.
    const options = { viewport: { width: 760, height: 900 }, deviceScaleFactor: 1.25 };
    const { page } = await openPage(browser, pathToFileURL(reportPath).href, options);
    await waitForReport(page);
    await page.locator('.surr-toolbar').evaluateAll((toolbars) => {
      for (const toolbar of toolbars) toolbar.remove();
    });
    for (const [index, name] of Object.keys(charts).entries()) {
      const path = join(root, `docs/images/tutorial-${name}.png`);
      await page.locator('figure').nth(index).screenshot({ path });
    }
  } finally {
    await browser.close();
  }
}

// Inside the repository the packages resolve, and in a temporary directory the files that the code writes are discarded.
mkdirSync(join(root, '.cache'), { recursive: true });
const directory = mkdtempSync(join(root, '.cache/tutorial-'));
try {
  symlinkSync(join(root, 'examples'), join(directory, 'examples'));
  writeFileSync(join(directory, 'tutorial.ts'), joinBlocks(extractPrograms(TUTORIAL_PAGE)[0]) + EPILOGUE);
  writeOutputs(splitOutput(execFileSync(process.execPath, ['tutorial.ts'], { cwd: directory, encoding: 'utf8' })));
  await writeImages(JSON.parse(readFileSync(join(directory, 'charts.json'), 'utf8')), directory);
} finally {
  rmSync(directory, { recursive: true });
}
