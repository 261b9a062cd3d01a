import type { Axis } from '../charts/axis.ts';
import { type Chart, chart } from '../charts/chart.ts';
import { FOREGROUND_COLOR, MUTED_COLOR, PALETTE, type Series } from '../charts/series.ts';
import { joinSentences } from '../text.ts';
import {
  BUDGET_FIELDS,
  computeForwardVols,
  type FitEntry,
  type FitSummary,
  formatTime,
  getParameterSymbol,
  getScalarParameters,
  isSurface,
  TIME_AXIS,
} from './entries.ts';

type ValueGetter = (fit: FitSummary) => number | undefined;

const ATM_VOL_FIELDS = { '1 month': 'atmVol1m', '3 months': 'atmVol3m', '1 year': 'atmVol1y' } as const;

/** The residual, the error budget and each parameter through time. A snapshot with no fit leaves a gap. */
export function createHistoryFigures(entries: readonly FitEntry[]): Chart[] {
  const { underlying } = entries[0].snapshot;
  const fits = entries.flatMap(({ fit }) => fit ?? []);
  const createSeries = (getValue: ValueGetter, subset = entries): Series => ({
    x: subset.map(formatTime),
    y: subset.map(({ fit }) => (fit && getValue(fit)) ?? Number.NaN),
    style: 'linked',
  });
  const createHistoryChart = (title: string, y: Axis, series: Series[], caption?: string): Chart[] => {
    const nonEmptySeries = series.filter((item) => Array.prototype.some.call(item.y, Number.isFinite));
    return nonEmptySeries.length > 0
      ? [chart({ title: `${underlying}: ${title}`, caption, x: TIME_AXIS, y, series: nonEmptySeries })]
      : [];
  };
  const createMarkedSeries = (getValue: ValueGetter): Series[] => [
    createSeries(getValue),
    {
      ...createSeries(
        getValue,
        entries.filter(({ rolled }) => rolled),
      ),
      name: 'Expiries rolled',
      style: 'rings',
      color: MUTED_COLOR,
    },
    {
      ...createSeries(
        getValue,
        entries.filter(({ stale }) => stale),
      ),
      name: 'Stale',
      style: 'crosses',
      color: FOREGROUND_COLOR,
    },
  ];

  const createParameterChart = (name: string): Chart[] => {
    const getParameter: ValueGetter = (fit) => getScalarParameters(fit)[name];
    const unidentifiedEntries = entries.filter(
      ({ fit }) => fit && !isSurface(fit) && fit.identifiability.notIdentified.includes(name),
    );
    const unidentifiedSeries: Series = {
      ...createSeries(getParameter, unidentifiedEntries),
      name: 'Not identified',
      style: 'crosses',
      color: PALETTE[1],
    };
    const symbol = getParameterSymbol(name);
    return createHistoryChart(joinSentences(name, symbol !== name && `(${symbol})`), { label: symbol }, [
      ...createMarkedSeries(getParameter),
      unidentifiedSeries,
    ]);
  };
  const budget = Object.entries(BUDGET_FIELDS).map(([name, field]) => ({
    ...createSeries((fit) => (isSurface(fit) ? undefined : (fit.budget[field] || Number.NaN) / 1e4)),
    name,
  }));
  const atmVols = Object.entries(ATM_VOL_FIELDS).map(([name, field]) => ({
    ...createSeries((fit) => (isSurface(fit) ? fit.derived[field] : undefined)),
    name,
  }));
  return [
    ...createHistoryChart(
      'residual',
      { label: 'RMSE', unit: 'bp' },
      createMarkedSeries(({ rmseBp }) => rmseBp / 1e4),
      "Over all fitted quotes. A model's fit is repriced by its reference engine.",
    ),
    ...createHistoryChart(
      'quotes inside their spread',
      { label: 'Inside', unit: 'percent' },
      createMarkedSeries((fit) => (isSurface(fit) ? fit : fit.budget).insideSpread),
    ),
    ...createHistoryChart('vol at the forward', { label: 'Implied vol', unit: 'percent' }, atmVols),
    ...createHistoryChart('error budget', { label: 'RMS', unit: 'bp', log: true }, budget),
    ...[...new Set(fits.flatMap((fit) => Object.keys(getScalarParameters(fit))))].flatMap(createParameterChart),
    ...createHistoryChart('forward vol', { label: '√ξ₀', unit: 'percent' }, [
      { ...createSeries((fit) => computeForwardVols(fit)?.[0]), name: 'Up to the first expiry' },
      { ...createSeries((fit) => computeForwardVols(fit)?.at(-1)), name: 'Between the last two' },
    ]),
  ];
}
