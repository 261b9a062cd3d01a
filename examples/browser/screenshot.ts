// Writes docs/images/app.png from the sample chain. Needs built packages, and chromium on PATH.
import { fileURLToPath } from 'node:url';
import { launchChromium, openPage } from '../../scripts/chromium.ts';
import { clickAndWait, serveApp, waitUntilIdle } from './app.test-support.ts';

const [app, browser] = await Promise.all([serveApp('build'), launchChromium()]);
const { page } = await openPage(browser, app.url, { viewport: { width: 1360, height: 965 } });
await clickAndWait(page, 'Sample chain');
await page.getByRole('slider', { name: 'Expiry' }).fill('2');
await page.getByRole('slider', { name: /^rho/ }).fill('-0.55');
await page.getByText('at these parameters').waitFor();
await waitUntilIdle(page);
await page.getByRole('heading', { name: 'surr' }).click();
await page.screenshot({ path: fileURLToPath(new URL('../../docs/images/app.png', import.meta.url)) });
await Promise.all([browser.close(), app.close()]);
