// What a joint fit adds to a report: the VIX smiles and futures.

import type { VixReport } from '@surr/calibrate';
import { formatPercent } from '@surr/kernel';
import { IMPLIED_VOL } from '../charts/axis.ts';
import { chart } from '../charts/chart.ts';
import { FOREGROUND_COLOR, PALETTE, type Series } from '../charts/series.ts';
import type { Figure } from '../report.ts';
import { joinSentences } from '../text.ts';
import { formatExpiry } from './entries.ts';

export function createVixFigures(vix: VixReport): Figure[] {
  const { underlying, valuation, expiries, futures, rmseBp, insideSpread, futuresRmse } = vix;
  const subject = valuation.basis === 'nominal' ? underlying : `${underlying} on ${valuation.instant.slice(0, 10)}`;
  const smiles = expiries.map(({ date, smile, ...residuals }) =>
    chart({
      title: `${subject}: the ${formatExpiry(vix, { date })} smile`,
      caption: describeResiduals(residuals.rmseBp, residuals.insideSpread),
      x: { label: 'Strike' },
      y: IMPLIED_VOL,
      series: [
        {
          name: 'Market',
          x: smile.strike,
          y: smile.vol,
          low: smile.bidVol,
          high: smile.askVol,
          style: 'dots',
          color: FOREGROUND_COLOR,
        },
        { name: 'Model', x: smile.strike, y: smile.modelVol, color: PALETTE[1] },
      ],
    }),
  );
  const createMarketSeries = (name: string, style: Series['style'], isFitted: boolean): Series[] => {
    const rows = futures.filter(({ fitted }) => fitted === isFitted);
    const [x, y] = [rows.map(({ years }) => years), rows.map(({ market }) => market)];
    return rows.length > 0 ? [{ name, style, x, y }] : [];
  };
  const curve = chart({
    title: `${subject}: futures`,
    caption: joinSentences(
      `The fitted futures have an RMSE of ${futuresRmse.toFixed(3)} points.`,
      `The options: ${describeResiduals(rmseBp, insideSpread)}`,
    ),
    x: { label: 'Expiry, in years' },
    y: { label: 'Future, in points' },
    series: [
      ...createMarketSeries('Market, fitted', 'dots', true),
      { name: 'Model', x: futures.map(({ years }) => years), y: futures.map(({ model }) => model) },
      ...createMarketSeries('Market, not fitted', 'crosses', false),
    ],
  });
  return [...smiles, curve];
}

function describeResiduals(rmseBp: number, insideSpread: number | undefined): string {
  const inside = insideSpread !== undefined && formatPercent(insideSpread, 0);
  return joinSentences(`RMSE ${rmseBp.toFixed(1)} bp.`, inside && `${inside} are inside their spread.`);
}
