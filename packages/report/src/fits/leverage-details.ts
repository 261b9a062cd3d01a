import type { ForwardSmile, LeverageFit } from '@surr/calibrate';
import { checkValue, requireMatch } from '@surr/kernel';
import { MONEYNESS } from '../charts/axis.ts';
import { type Chart, chart } from '../charts/chart.ts';
import { tableFigure } from '../figures/table.ts';
import type { Figure } from '../report.ts';

/** Of the horizon. */
const DRAWN_FRACTIONS = [1 / 24, 1 / 8, 1 / 2, 1];
const DEVIATIONS = Array.from({ length: 161 }, (_, i) => -5 + i / 20);

/** The leverage function, and the check on fresh paths. */
export function createLeverageFigures(fit: LeverageFit): Figure[] {
  const { underlying, model, mixing, horizon, check } = fit;
  const series = DRAWN_FRACTIONS.map((fraction) => {
    const expiry = fraction * horizon;
    const deviation = fit.getVols({ expiry, moneyness: 1 })[0] * Math.sqrt(expiry);
    const moneyness = DEVIATIONS.map((count) => Math.exp(count * deviation));
    return {
      name: `${Number((365 * expiry).toPrecision(3))} days`,
      x: moneyness,
      y: fit.getLeverage({ expiry, moneyness }),
    };
  });
  return [
    chart({
      title: `${underlying}: leverage`,
      caption: `The spot's vol where the variance of ${model} is at its mean, at a mixing weight of ${mixing}.`,
      x: MONEYNESS,
      y: { label: 'Leverage', unit: 'percent' },
      series,
    }),
    tableFigure({
      title: `${underlying}: repricing on fresh paths`,
      caption: `Simulated vols less the surface's, from ${check.deviations[0]} to ${check.deviations.at(-1)} deviations.`,
      rows: check.expiries.map(({ years, rmseBp, noiseBp }) => ({
        Years: years.toFixed(2),
        'RMSE, bp': rmseBp.toFixed(1),
        'Noise, bp': noiseBp.toFixed(1),
      })),
    }),
  ];
}

/** The result of a fit's `getForwardSmile`: the model's smile beside local vol's, and today's. */
export function forwardSmileFigure(smile: ForwardSmile): Chart {
  const isSmile = (value: unknown): boolean =>
    Array.isArray((value as Partial<ForwardSmile> | null)?.localVolModelVols);
  const {
    start,
    expiry,
    moneyness: x,
  } = checkValue('smile', smile, requireMatch('the result of getForwardSmile', isSmile));
  return chart({
    title: 'Forward smile',
    caption: `Options that start in ${Number(start.toPrecision(3))} years and expire in ${Number(expiry.toPrecision(3))}.`,
    x: MONEYNESS,
    y: { label: 'Implied vol', unit: 'percent' },
    series: [
      { name: 'With leverage', x, y: smile.vols },
      { name: 'Local vol', x, y: smile.localVolModelVols },
      { name: "Today's, of the same term", x, y: smile.spotVols },
    ],
  });
}
