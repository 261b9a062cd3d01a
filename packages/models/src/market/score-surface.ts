import { permutation, randomStream } from '@surr/data';
import { findArbitrage, type PanelErrors, panelErrors } from '@surr/eval';
import {
  checkFields,
  createInputError,
  createIntegerRule,
  createPacer,
  createWarning,
  type FieldSchemas,
  listWarnings,
  optional,
  requireNumber,
  type Warning,
  type WarningList,
} from '@surr/kernel';
import { describeTaskOptions, type TaskOptions } from '../smile/labels.ts';
import { type DaySurface, MAX_ANCHOR_COUNT } from './day-surface.ts';
import { checkQuotes, type SurfaceQuotes } from './quotes.ts';
import type { MarketSurface } from './surface.ts';

export interface ScoreOptions extends TaskOptions {
  /** The number of each day's quotes, drawn at random, that anchor it and are not scored. 0 by default. */
  readonly anchors?: number;
  /** Seeds the choice of anchors. 0 by default. */
  readonly seed?: number;
}

function describeScoreOptions(): FieldSchemas<ScoreOptions> {
  return {
    ...describeTaskOptions(),
    anchors: optional(requireNumber(createIntegerRule(0, MAX_ANCHOR_COUNT))),
    seed: optional(requireNumber(createIntegerRule(0))),
  };
}

/** Anchors, and quotes outside the domain, are predicted as NaN and excluded from the errors. */
export interface SurfaceScore extends PanelErrors, WarningList {
  /** The number of quotes that lie outside the domain. */
  readonly outsideDomain: number;
  /** The days with an input outside the training range. They are scored like any other. */
  readonly flagged: readonly { readonly date: number; readonly inputs: readonly string[] }[];
  /** The number of violations that `findArbitrage` found, with no tolerance, on a grid over the domain of every day. */
  readonly arbitrages: number;
}

const DAY_MS = 86_400_000;
const GRID_STRIKE_COUNT = 60;
const GRID_EXPIRY_COUNT = 15;

function countArbitrages(day: DaySurface): number {
  const createLogGrid = ([low, high]: readonly [number, number], count: number): number[] =>
    Array.from({ length: count }, (_, i) => Math.min(high, low * (high / low) ** (i / (count - 1))));
  const moneyness = createLogGrid(day.domain.moneyness, GRID_STRIKE_COUNT);
  const expiry = createLogGrid(day.domain.expiry, GRID_EXPIRY_COUNT);
  const vols = expiry.flatMap((expiryValue) => [...day.vols({ expiry: expiryValue, moneyness })]);
  return findArbitrage({ expiry, moneyness, vols }).length;
}

/** Predicts each day of `quotes`, measures the errors, and searches each day's surface for arbitrage. */
export async function scoreSurface(
  surface: MarketSurface,
  quotes: SurfaceQuotes,
  options: ScoreOptions = {},
): Promise<SurfaceScore> {
  const { anchors = 0, seed = 0, signal, onProgress } = checkFields('options', options, describeScoreOptions);
  const names = surface.inputs.slice(1).map(({ name }) => name);
  const checked = checkQuotes('quotes', quotes, names);
  const isInside = (name: 'expiry' | 'moneyness', row: number): boolean =>
    checked[name][row] >= surface.domain[name][0] && checked[name][row] <= surface.domain[name][1];
  const inside = [...checked.date.keys()].filter((row) => isInside('expiry', row) && isInside('moneyness', row));
  const days = [...Map.groupBy(inside, (row) => checked.date[row])].sort(([a], [b]) => a - b);
  const maxQuoteCount = days.reduce((maxQuoteCount, [, rows]) => Math.max(maxQuoteCount, rows.length), 0);
  if (maxQuoteCount === 0)
    throw createInputError(RangeError, 'quotes', `must have one inside the domain ${JSON.stringify(surface.domain)}`);
  if (anchors >= maxQuoteCount)
    throw createInputError(
      RangeError,
      'anchors',
      `must be below ${maxQuoteCount}, the maximum quote count of a day, got ${anchors}`,
    );
  const selectRows = (rows: readonly number[]): Record<'expiry' | 'moneyness' | 'vol', number[]> => ({
    expiry: rows.map((row) => checked.expiry[row]),
    moneyness: rows.map((row) => checked.moneyness[row]),
    vol: rows.map((row) => checked.vol[row]),
  });

  const predicted = new Float64Array(checked.vol.length).fill(Number.NaN);
  const flagged = [];
  let arbitrageCount = 0;
  const pace = createPacer(signal);
  for (const [dayIndex, [date, rows]] of days.entries()) {
    await pace();
    const [vix, ...features] = checked.daily.map((column) => column[rows[0]]);
    const shuffled = Array.from(permutation(rows.length, randomStream(seed, 'anchors', date)), (i) => rows[i]);
    const day = surface
      .day({ vix, features: Object.fromEntries(names.map((name, j) => [name, features[j]])) })
      .anchor(selectRows(shuffled.slice(0, anchors)));
    const scored = shuffled.slice(anchors);
    for (const [i, vol] of day.vols(selectRows(scored)).entries()) predicted[scored[i]] = vol;
    if (day.outsideTraining.length > 0) flagged.push({ date, inputs: day.outsideTraining });
    arbitrageCount += countArbitrages(day);
    onProgress?.({ stage: 'scoring', done: dayIndex + 1, total: days.length });
  }
  const outsideDomain = predicted.length - inside.length;
  const score = { ...panelErrors(checked, predicted), outsideDomain, flagged, arbitrages: arbitrageCount };
  return { ...score, ...listWarnings(collectWarnings(surface, score)) };
}

function collectWarnings({ training }: MarketSurface, score: Omit<SurfaceScore, keyof WarningList>): Warning[] {
  const { byDate, flagged, outsideDomain } = score;
  const warnings: Warning[] = [];
  if (flagged.length > 0) {
    const names = [...new Set(flagged.flatMap(({ inputs }) => inputs))].join(' or ');
    const message = `${flagged.length} of ${byDate.length} days have ${names} outside the training range. They are scored too.`;
    warnings.push(createWarning('inputsOutsideTraining', message, { count: flagged.length }));
  }
  if (outsideDomain > 0) {
    const message = `${outsideDomain} quotes lie outside the surface's domain, and are not in its scores.`;
    warnings.push(createWarning('quotesOutsideDomain', message, { count: outsideDomain }));
  }
  const lastTrainingDay = training.validatedUntil ?? training.dates[1];
  const count = byDate.filter(({ key }) => key >= training.dates[0] && key <= lastTrainingDay).length;
  if (count > 0) {
    const lastTrainingDate = new Date(lastTrainingDay * DAY_MS).toJSON()?.slice(0, 10);
    const message = `${count} days, up to ${lastTrainingDate}, took part in training, so their errors are not out of sample.`;
    warnings.push(createWarning('trainingLeakage', message, { count }));
  }
  return warnings;
}
