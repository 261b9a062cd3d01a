import { calibrateSurface } from '@surr/calibrate';
import { expect, test } from 'vitest';
import { fitFigures } from '../index.ts';
import { renderReport } from '../node.ts';
import { createSyntheticFit, createSyntheticSeries, readSyntheticSnapshot } from '../samples.test-support.ts';
import { createExpiryChart } from './frame-charts.ts';

const fit = await createSyntheticFit();
const findFigure = (figures, title) => figures.find((figure) => figure.title === title);

test('one fit gets its own numbers in tables and a budget', () => {
  const figures = fitFigures([fit]);
  expect(findFigure(figures, 'SPX: heston parameters').rows).toContainEqual([
    'rho (ρ)',
    String(Number(fit.params.rho.toPrecision(4))),
    fit.identifiability.stdErrors.rho.toPrecision(2),
  ]);
  expect(findFigure(figures, 'SPX: error budget').data[0].y[1]).toBeCloseTo(fit.budget.halfSpreadBp, 9);
  const { columns, rows } = findFigure(figures, 'SPX: residuals by expiry');
  expect(rows.map((row) => row[columns.indexOf('RMSE')])).toEqual(fit.expiries.map(({ rmseBp }) => rmseBp.toFixed(1)));
  expect(figures[0].caption).not.toContain('Downsampled');
});

test('a surface gets densities that are probabilities with the forward as their mean, and its quotes outside', async () => {
  const snapshot = await readSyntheticSnapshot();
  const { strike, vol, bidVol, askVol } = snapshot.expiries[2].quotes;
  for (const column of [vol, bidVol, askVol]) column[10] *= 1.5;
  const surface = await calibrateSurface(snapshot);
  const figures = fitFigures([surface]);
  const { data } = findFigure(figures, 'SPX: density');
  expect(data.length).toBeGreaterThan(2);
  for (const { x, y } of data) {
    const integrate = (power) =>
      x
        .slice(1)
        .reduce((sum, end, i) => sum + ((end - x[i]) * (y[i] * x[i] ** power + y[i + 1] * end ** power)) / 2, 0);
    expect([integrate(0), integrate(1)]).toEqual([expect.closeTo(1, 1.5), expect.closeTo(1, 1.5)]);
  }
  expect(findFigure(figures, 'SPX: quotes outside their spread').rows).toEqual([
    expect.arrayContaining([String(strike[10])]),
  ]);
  const smileChart = createExpiryChart(figures[0].frames[0].smiles[2], 'strike', 'smile');
  expect(smileChart.data.find(({ name }) => name === 'Outside').x).toEqual([strike[10]]);
  expect(() => fitFigures([JSON.parse(JSON.stringify(surface))])).toThrow('loadFit must open first');
});

test('a series is sorted, split by underlying, and has a gap where a fit failed', () => {
  const [first, second, third] = createSyntheticSeries(fit, { snapshotCount: 3, expiryCount: 2, strikeCount: 20 });
  const failed = { snapshot: second.snapshot, error: new Error('Too few quotes.') };
  const other = { ...fit, underlying: 'RUT' };
  const figures = fitFigures([{ ...third, rolled: true }, other, failed, first]);
  const [spx, rut] = figures.filter(({ kind }) => kind === 'fitViewer');
  expect([spx.frames.length, rut.frames.length]).toEqual([3, 1]);
  expect(spx.frames[1]).toMatchObject({ smiles: [], summary: 'No fit. Too few quotes.' });
  const [line, rolled] = findFigure(figures, 'SPX: kappa (κ)').data;
  expect(line.y).toEqual([first.fit.params.kappa, Number.NaN, third.fit.params.kappa]);
  expect(rolled).toMatchObject({ name: 'Expiries rolled', x: ['2024-01-03 16:00:00'] });
});

test.each([
  [{ snapshotCount: 500, expiryCount: 6, strikeCount: 120 }, /reference engine\.$/],
  [{ snapshotCount: 500, expiryCount: 40, strikeCount: 60 }, /engine\. Downsampled to [\d,]+ of 1,200,000 quotes/],
  [{ snapshotCount: 5000, expiryCount: 6, strikeCount: 12 }, /Downsampled to 2,500 of 5,000 snapshots/],
])('a report of %o is under 20 MB, and reports any downsampling', async (shape, note) => {
  const figures = fitFigures(createSyntheticSeries(fit, shape));
  expect(figures[0].caption).toMatch(note);
  expect(Buffer.byteLength(await renderReport({ title: '', figures }))).toBeLessThan(20e6);
});

test('invalid input throws an error that names the cause', async () => {
  expect(() => fitFigures(fit)).toThrow('results must be an array');
  expect(() => fitFigures([{ params: {} }])).toThrow('results[0] must come from calibrateChain');
  const many = Array.from({ length: 101 }, (_, i) => ({ ...fit, underlying: `U${i}` }));
  expect(() => fitFigures(many)).toThrow('underlyings at most, got 101');
  await expect(renderReport({ title: '', figures: [fitFigures([fit])] })).rejects.toThrow('figures[0] must be one');
});

test('an undated fit names its expiries by their years, and shows no placeholder date', () => {
  const [viewer, ...details] = fitFigures([{ ...fit, valuation: { ...fit.valuation, basis: 'nominal' } }]);
  expect(viewer.frames[0].smiles[0].label).toMatch(/^0\.114 years/);
  expect(JSON.stringify(details)).not.toContain(fit.expiries[0].date);
});
