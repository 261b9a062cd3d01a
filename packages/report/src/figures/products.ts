import {
  checkFields,
  createInputError,
  type FieldSchemas,
  finite,
  positive,
  requireArray,
  requireFields,
  requireNumber,
} from '@surr/kernel';
import type { Outcome, ProductPrice } from '@surr/pricing';
import { type Chart, chart } from '../charts/chart.ts';
import { FOREGROUND_COLOR, type Series } from '../charts/series.ts';
import type { Figure } from '../report.ts';
import { formatNumber, joinSentences } from '../text.ts';
import { tableFigure } from './table.ts';

export interface ProductFigureOptions {
  /** From `priceProduct`. Its options `spots` and `outcomes` each add a figure for a product. */
  readonly results: readonly ProductPrice[];
  /** Today's. */
  readonly spot: number;
}

/** Further products appear only in the table and in the total. */
const MAX_CHARTED_COUNT = 12;

function describeOptions(): FieldSchemas<ProductFigureOptions> {
  return {
    results: requireArray(requireFields({ price: requireNumber(finite) }, {})),
    spot: requireNumber(positive),
  };
}

function createProfileChart(
  name: string,
  spot: number,
  price: number,
  profile: Required<ProductPrice>['profile'],
): Chart {
  const order = [...profile.spots.keys()].sort((a, b) => profile.spots[a] - profile.spots[b]);
  const [x, y, errors] = [profile.spots, profile.prices, profile.stdErrors].map((column) =>
    order.map((i) => column[i]),
  );
  const [low, high] = [-2, 2].map((count) => y.map((value, i) => value + count * errors[i]));
  const isNoisy = errors.some((error) => error > 0);
  const series: Series[] = [
    { name: 'Value', x, y, style: 'line' },
    ...(isNoisy ? [{ name: 'Value', x, y, low, high, style: 'band' } as const] : []),
    { name: 'Today', x: [spot], y: [price], style: 'dots', color: FOREGROUND_COLOR },
  ];
  return chart({
    title: `${name}: value against the spot`,
    caption: joinSentences(
      "After an immediate move of the spot, with the trade's levels and the model's state fixed.",
      isNoisy && 'The band is two standard errors on each side.',
    ),
    x: { label: 'Spot' },
    y: { label: 'Value' },
    series,
  });
}

function createOutcomeChart(name: string, outcomes: readonly Outcome[]): Chart {
  const labels = outcomes.map(({ name: outcome, time }) =>
    time === undefined ? outcome.replace(' ', '\n') : `${outcome}\n${formatNumber(time, 3)} y`,
  );
  return chart({
    title: `${name}: probability of each outcome`,
    caption: 'Risk-neutral probabilities, which add up to 100%.',
    x: { label: 'Outcome' },
    y: { label: 'Probability', unit: 'percent' },
    series: [{ x: labels, y: outcomes.map(({ probability }) => probability), style: 'bars' }],
  });
}

/** The sum of the profiles, if there are several. Errors on shared paths are correlated, so their sum bounds the total's. */
function createTotalChart({ results, spot }: ProductFigureOptions): Chart[] {
  const profiles = results.flatMap(({ profile }) => profile ?? []);
  if (profiles.length < Math.max(results.length, 2)) return [];
  const { spots } = profiles[0];
  if (profiles.some((profile) => profile.spots.join() !== spots.join())) {
    throw createInputError(RangeError, 'results', 'must all have profiles at the same spots');
  }
  const [prices, stdErrors] = (['prices', 'stdErrors'] as const).map((column) =>
    spots.map((_, i) => profiles.reduce((sum, profile) => sum + profile[column][i], 0)),
  );
  const price = results.reduce((sum, result) => sum + result.price, 0);
  return [createProfileChart('All products', spot, price, { spots, prices, stdErrors })];
}

/** A table of prices and Greeks, and for each product its value against the spot and the probability of each outcome. */
export function productFigures(options: ProductFigureOptions): Figure[] {
  const { results, spot } = checkFields('options', options, describeOptions);
  const names = results.map(({ id }, i) => id ?? (results.length > 1 ? `Product ${i + 1}` : 'Product'));
  const rows = results.map(({ price, stdError, bias, method, greeks }, i) => {
    const { slopes: _, ...spotGreeks } = greeks ?? {};
    return {
      product: names[i],
      price: formatNumber(price, 7),
      'standard error': stdError,
      bias,
      method,
      ...spotGreeks,
    };
  });
  const charts = results
    .slice(0, MAX_CHARTED_COUNT)
    .flatMap(({ price, profile, outcomes = [] }, i) => [
      ...(profile ? [createProfileChart(names[i], spot, price, profile)] : []),
      ...(outcomes.length > 0 ? [createOutcomeChart(names[i], outcomes)] : []),
    ]);
  const caption = joinSentences(
    results.some(({ greeks }) => greeks) && 'Greeks are per unit and per year.',
    results.length > MAX_CHARTED_COUNT && `Only the first ${MAX_CHARTED_COUNT} products have figures of their own.`,
  );
  return [...charts, ...createTotalChart(options), tableFigure({ title: 'Prices', caption, rows })];
}
