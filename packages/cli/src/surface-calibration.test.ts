import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadFit } from '@surr/calibrate';
import { readHistory } from '@surr/calibrate/node';
import { afterAll, expect, test } from 'vitest';
import { resolveRepositoryPath, runCli, runCliJson } from './run.test-support.ts';

const CHAIN = resolveRepositoryPath('examples/data/synthetic-chain.csv');
const directory = mkdtempSync(join(tmpdir(), 'surr-'));
afterAll(() => rmSync(directory, { recursive: true }));

test('a saved surface values a book as the library does, and takes no engine', async () => {
  const file = join(directory, 'surface.json');
  const { status, stdout } = runCli('calibrate --model local-vol', '', CHAIN, '--out', file);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Fitted local-vol to \d+ quotes.*\n100\.00% are inside their spread/m);
  const book = 'type,strike,expiry\nput,4800,2025-06-20\n';
  const fit = await loadFit(readFileSync(file, 'utf8'));
  const { price, delta } = await fit.value({ type: 'put', strike: 4800, expiry: '2025-06-20' });
  expect(runCliJson('price - --json --fit', book, file)).toMatchObject([
    { price: price[0], delta: delta[0], engine: 'local-vol' },
  ]);
  expect(runCli('price - --exact --fit', book, file)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('local-vol surface'),
  });
});

test('each snapshot gets its own surface, whose quotes outside are listed', async () => {
  const rows = ['10:00', '15:00'].flatMap((time) =>
    [70, 75, 80, 85, 90, 95, 100, 105, 110].map((strike) => {
      const vol = strike === 85 ? 0.5 : 0.3 - strike / 1000;
      return `100,SPX,2024-01-02 ${time},2024-06-21,put,${strike},${vol - 0.002},${vol + 0.002}`;
    }),
  );
  const chain = ['spot,underlying,date,expiry,type,strike,bid_iv,ask_iv', ...rows].join('\n');
  const command = 'calibrate - --model local-vol --rate 0';
  expect(runCliJson(`${command} --json`, chain)).toMatchObject(Array(2).fill({ outsideQuotes: [{ strike: 85 }] }));
  expect(runCli(`${command} --at close`, chain).stdout).toMatch(/^2024-06-21.* 85 +49\.80% +50\.20% +21\.\d\d%$/m);
  expect(runCli(`${command} --at open`, chain).stdout).toMatch(/^vertical +2024-06-21.* 85 +2024-06-21.* 90 +\d/m);
  const [history, report] = [join(directory, 'history.csv'), join(directory, 'report.html')];
  const { stdout } = runCli(`${command} --warm-start`, chain, '--history', history, '--report', report);
  expect(stdout).toMatch(/insideSpread +atmVol1m.*\n(.*\n)?2024-01-02 10:00 +SPX +9 .* 0\.8889 /);
  expect(await readHistory(history)).toMatchObject(
    Array(2).fill({ model: 'local-vol', insideSpread: 8 / 9, atmVol3m: expect.closeTo(0.2, 2) }),
  );
  expect(readFileSync(report, 'utf8')).toContain('SPX: quotes inside their spread');
  const { stderr } = runCli(command, chain, '--out', join(directory, 'two.json'));
  expect(stderr).toContain('outside the spread of 1 of 9 quotes');
  expect(stderr).toContain('--out saves one fit');
});

test("a model's options are refused", () => {
  const { status, stderr } = runCli('calibrate --model local-vol --expiries all --no-correct --at close', '', CHAIN);
  expect(status).toBe(1);
  expect(stderr).toContain('--model local-vol does not take --expiries, --no-correct\n');
});

test("a surface's flags exclude, weight and pin quotes and give events, and a model refuses them", () => {
  const flags =
    '--exclude expiry=2025-03-21,strike=0..4800 --exclude expiry=2025-07-18,strike=0..4500 --weight strike=5000,weight=5 --event 2025-02-05=1% --event 2025-04-09=1% --closed-day-weight 0.3';
  const pin = '--pin expiry=2025-06-20,moneyness=1,vol=14.2%';
  const [fit] = runCliJson(`calibrate --model local-vol --json ${flags} ${pin}`, '', CHAIN);
  expect(fit).toMatchObject({
    events: ['2025-02-05', '2025-04-09'].map((date) => ({ date, move: 0.01 })),
    surface: { clock: { closedDayWeight: 0.3 } },
  });
  expect(fit.expiries[1].smile.strike[0]).toBeGreaterThan(4800);
  expect(fit.surface.slices).toHaveLength(fit.expiries.length + 1);
  expect(runCli(`calibrate ${pin}`, '', CHAIN).stderr).toContain('does not take --pin');
});
