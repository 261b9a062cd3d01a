import { formatPercent } from '@surr/kernel';
import { chart } from '../charts/chart.ts';
import { tableFigure } from '../figures/table.ts';
import type { Figure } from '../report.ts';
import { joinSentences } from '../text.ts';
import {
  BUDGET_FIELDS,
  computeForwardVols,
  type FitSummary,
  formatExpiry,
  getParameterSymbol,
  getScalarParameters,
  type ModelSummary,
} from './entries.ts';

/** One fit's parameters, error budget and residuals. */
export function createDetailFigures(fit: ModelSummary): Figure[] {
  const { underlying, budget, derived, identifiability } = fit;
  const parts = Object.entries(BUDGET_FIELDS).filter(([, field]) => budget[field] !== undefined);
  const bars = chart({
    title: `${underlying}: error budget`,
    caption: `The RMSE of ${fit.rmseBp.toFixed(1)} bp is the model's misfit together with the engine's noise.`,
    x: { label: '' },
    y: { label: 'RMS', unit: 'bp' },
    series: [
      {
        x: parts.map(([name]) => name.replace(' ', '\n')),
        y: parts.map(([, field]) => (budget[field] as number) / 1e4),
        style: 'bars',
      },
    ],
  });
  const labels = { texttemplate: '%{y:.1f}', textposition: 'outside', cliponaxis: false };
  return [
    tableFigure({
      title: `${underlying}: ${fit.model} parameters`,
      caption: fit.message,
      rows: Object.entries(getScalarParameters(fit)).map(([name, value]) => ({
        Parameter: joinSentences(name, getParameterSymbol(name) !== name && `(${getParameterSymbol(name)})`),
        Value: value,
        'Standard error': name in derived ? 'derived' : (identifiability.stdErrors[name]?.toPrecision(2) ?? 'fixed'),
      })),
    }),
    { ...bars, data: bars.data.map((trace) => Object.assign(trace, labels)) },
    createResidualTable(fit),
  ];
}

/** Rounds first, so that a small negative value is not shown as -0.0. */
function formatSignedBp(value: number): string {
  return (Math.round(10 * value) / 10).toFixed(1);
}

export function createResidualTable(fit: FitSummary): Figure {
  const { underlying, expiries } = fit;
  const forwardVols = computeForwardVols(fit);
  return tableFigure({
    title: `${underlying}: residuals by expiry`,
    caption: 'The model minus the market, in basis points of vol.',
    rows: expiries.map((expiry, i) => ({
      Expiry: formatExpiry(fit, expiry),
      Years: expiry.years.toFixed(3),
      ...(forwardVols && { 'Forward vol': formatPercent(forwardVols[i]) }),
      Quotes: expiry.quotes,
      RMSE: expiry.rmseBp.toFixed(1),
      Mean: formatSignedBp(expiry.meanBp),
      Worst: formatSignedBp(expiry.worstBp),
      ...(expiry.halfSpreadBp !== undefined && {
        'Half spread': expiry.halfSpreadBp.toFixed(1),
        'Inside spread': expiry.insideSpread === undefined ? undefined : formatPercent(expiry.insideSpread, 1),
      }),
    })),
  });
}
