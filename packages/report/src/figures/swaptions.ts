import type { SwaptionReport } from '@surr/calibrate';
import { createInputError } from '@surr/kernel';
import type { Axis } from '../charts/axis.ts';
import { type Chart, chart } from '../charts/chart.ts';
import type { Series } from '../charts/series.ts';
import type { Figure } from '../report.ts';
import { joinSentences } from '../text.ts';
import { tableFigure } from './table.ts';

const EXPIRY_AXIS: Axis = { label: 'Expiry, in years', log: true };
const SIGMA_AXIS: Axis = { label: 'σ', unit: 'bp' };
/** As many as the palette has colours. */
const MAX_DRAWN_TENOR_COUNT = 6;

/** Results of `calibrateSwaptions`, in order of time: the last one's vols and parameters, and the histories of several. */
export function swaptionFigures(fits: readonly SwaptionReport[]): Figure[] {
  if (!Array.isArray(fits) || fits.length === 0 || !fits.every((fit) => fit?.modelVol)) {
    throw createInputError(TypeError, 'fits', 'must be an array of results of calibrateSwaptions');
  }
  const fit: SwaptionReport = fits[fits.length - 1];
  const { date, params, parRates, dayCount } = fit;
  const { kappa, sigma } = params;
  const steps = typeof sigma === 'number' ? { times: [Math.max(...fit.quotes.expiry)], values: [sigma] } : sigma;
  const sigmas = Array.from(steps.values);
  return [
    createVolChart(fit),
    chart({
      title: 'Vol of the short rate',
      caption: `κ is ${kappa.toPrecision(4)}. ${fit.message}`,
      x: { label: 'Years' },
      y: SIGMA_AXIS,
      series: [{ x: [0, ...Array.from(steps.times)], y: [...sigmas, sigmas[sigmas.length - 1]], style: 'steps' }],
    }),
    chart({
      title: joinSentences('Par swap rates', date),
      x: { label: 'Tenor, in years' },
      y: { label: `Rate, ${dayCount}`, unit: 'percent' },
      series: [{ x: parRates.tenors, y: parRates.rates, style: 'linked' }],
    }),
    ...(fits.length > 1 ? createHistoryCharts(fits) : []),
    createResidualTable(fit),
  ];
}

function createVolChart({ date, quotes, modelVol, volType, rmseBp }: SwaptionReport): Chart {
  const rowsByTenor = [...Map.groupBy(quotes.tenor.keys(), (row) => quotes.tenor[row])].sort(([a], [b]) => a - b);
  const stride = Math.ceil(rowsByTenor.length / MAX_DRAWN_TENOR_COUNT);
  const series = rowsByTenor
    .filter((_, index) => index % stride === 0)
    .flatMap(([tenor, rows]): Series[] => {
      const line = { name: `${formatYears(tenor)} swap`, x: rows.map((row) => quotes.expiry[row]) };
      return [
        { ...line, y: rows.map((row) => modelVol[row]) },
        { ...line, y: rows.map((row) => quotes.vol[row]), style: 'dots' },
      ];
    });
  return chart({
    title: joinSentences('Swaption vols', date),
    caption: `Dots are the quotes, and lines the model. The fitted quotes have an RMSE of ${rmseBp.toFixed(2)} bp.`,
    x: EXPIRY_AXIS,
    y: { label: `Vol, ${volType}`, unit: volType === 'normal' ? 'bp' : 'percent' },
    series,
  });
}

function createResidualTable({ quotes, modelVol, isFitted, coterminal }: SwaptionReport): Figure {
  const rowsByExpiry = Map.groupBy(quotes.expiry.keys(), (row) => quotes.expiry[row]);
  const formatResidual = (row: number): string =>
    `${(1e4 * (modelVol[row] - quotes.vol[row])).toFixed(1)}${coterminal !== undefined && isFitted[row] ? '*' : ''}`;
  return tableFigure({
    title: 'Residuals by expiry and swap tenor',
    caption: joinSentences(
      'The model minus the market, in basis points of vol.',
      coterminal !== undefined && 'σ was fitted to those with a star.',
    ),
    rows: Array.from(rowsByExpiry, ([expiry, rows]) => ({
      Expiry: formatYears(expiry),
      ...Object.fromEntries(rows.map((row) => [formatYears(quotes.tenor[row]), formatResidual(row)])),
    })),
  });
}

function createHistoryCharts(fits: readonly SwaptionReport[]): Chart[] {
  const createHistory = (title: string, y: Axis, getValue: (fit: SwaptionReport) => number): Chart =>
    chart({
      title,
      x: { label: 'Date' },
      y,
      series: [{ x: fits.map(({ date = '' }) => date), y: fits.map(getValue), style: 'linked' }],
    });
  return [
    createHistory('Mean reversion', { label: 'κ' }, ({ params }) => params.kappa),
    createHistory('First σ', SIGMA_AXIS, ({ params: { sigma } }) =>
      typeof sigma === 'number' ? sigma : sigma.values[0],
    ),
    createHistory('Residual', { label: 'RMSE', unit: 'bp' }, ({ rmseBp }) => rmseBp / 1e4),
  ];
}

function formatYears(years: number): string {
  return Number.isInteger(years) ? `${years}Y` : `${Number((12 * years).toFixed(2))}M`;
}
