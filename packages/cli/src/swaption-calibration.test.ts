import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadSwaptionFit } from '@surr/calibrate';
import { expect, test } from 'vitest';
import { resolveRepositoryPath, runCli, runCliJson } from './run.test-support.ts';

const VOLS = resolveRepositoryPath('examples/data/synthetic-swaption-vols.csv');
const CURVE = resolveRepositoryPath('examples/data/synthetic-swap-rates.csv');

test('swaption files give a table, a saved fit and a report', () => {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'surr-'));
  const [out, report] = ['fit.json', 'fit.html'].map((name) => join(directory.path, name));
  const { stdout } = runCli(
    'calibrate --model hull-white --coterminal 10',
    '',
    VOLS,
    '--curve',
    CURVE,
    '--out',
    out,
    '--report',
    report,
  );
  expect(stdout).toMatch(/^Fitted hull-white to 6 at-the-money swaptions that end in 10 years.*RMSE 0\.00 bp/s);
  expect(loadSwaptionFit(readFileSync(out, 'utf8')).params.sigma.times).toEqual([1, 2, 3, 4, 5, 7]);
  expect(readFileSync(report, 'utf8')).toContain('Residuals by expiry and swap tenor');

  const book = 'type,expiry,tenor,strike,style,notional\npayer,6M,5Y,ATM,E,10mm\nrec,1,9,4.25%,Bermudan,"(2,500,000)"';
  const { price } = loadSwaptionFit(readFileSync(out, 'utf8')).value({
    ...{ type: ['payer', 'receiver'], expiry: [0.5, 1], tenor: [5, 9], strike: [NaN, 0.0425] },
    ...{ exercise: ['european', 'bermudan'], notional: [1e7, -2.5e6] },
  });
  expect(runCliJson('price - --json --fit', book, out).map((row) => row.price)).toEqual([...price]);
  expect(runCli('price - --spot-shock 1% --fit', book, out).stderr).toContain('does not take --spot-shock');
});

test.each([
  ['--model hull-white --spot 100', '--model hull-white does not take --spot'],
  ['--model heston', '--model heston does not take --curve'],
  ['--model hull-white --at 2024-01-05', 'The files have no dates'],
])('%s is refused', (flags, message) => {
  expect(runCli(`calibrate ${flags}`, '', VOLS, '--curve', CURVE)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});
