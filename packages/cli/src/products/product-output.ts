// The tables of `surr price --product`.
import { formatPercent } from '@surr/kernel';
import type { Product, ProductGreeks, ProductPrice } from '@surr/pricing';
import { escapeControlCharacters } from '../output.ts';
import { type Column, formatTable } from '../table.ts';

/** A product with its result. */
export type PricedProduct = ProductPrice & Pick<Product, 'kind'>;

const GREEK_NAMES = ['delta', 'gamma', 'vega', 'theta', 'rho'] as const;

function formatAmount(value: number | undefined, digitCount = 7): string {
  if (value === undefined) return '';
  return Math.abs(value) >= 10 ** digitCount ? value.toFixed(0) : String(Number(value.toPrecision(digitCount)));
}

function formatError(error: number | undefined): string {
  return error !== undefined && error >= 10 ? error.toFixed(0) : formatAmount(error, 2);
}

function listGreeks({ slopes, ...greeks }: ProductGreeks): [name: string, value: number][] {
  return [
    ...Object.entries(greeks),
    ...Object.entries(slopes).map(([name, value]): [string, number] => [`slope in ${name}`, value]),
  ];
}

function formatDetails({ outcomes = [], profile }: ProductPrice): string[] {
  const outcomeTable = formatTable(
    [
      { title: 'outcome', getCell: ({ name }) => name, align: 'left' },
      { title: 'years', getCell: ({ time }) => formatAmount(time, 4) },
      { title: 'probability', getCell: ({ probability }) => formatPercent(probability) },
    ],
    outcomes,
  );
  const profileTable = (spots: readonly number[], prices: readonly number[]): string =>
    formatTable(
      [
        { title: 'spot', getCell: (i) => formatAmount(spots[i]) },
        { title: 'price', getCell: (i) => formatAmount(prices[i]) },
      ],
      [...spots.keys()],
    );
  return [
    ...(outcomes.length > 0 ? [outcomeTable] : []),
    ...(profile ? [profileTable(profile.spots, profile.prices)] : []),
  ];
}

/** A row for the price and for each Greek. */
export function formatProduct(result: PricedProduct): string {
  const { id, kind, method, price, stdError, bias, greeks, greekStdErrors } = result;
  const errors = greekStdErrors ? listGreeks(greekStdErrors) : [];
  const greekRows = greeks ? listGreeks(greeks).map(([name, value], i) => ({ name, value, error: errors[i][1] })) : [];
  const table = formatTable(
    [
      { title: id ?? kind, getCell: ({ name }) => name, align: 'left' },
      { title: 'value', getCell: ({ name, value }) => formatAmount(value, name === 'price' ? 10 : 6) },
      { title: 'stdError', getCell: ({ error }) => formatError(error) },
    ],
    [{ name: 'price', value: price, error: stdError }, ...greekRows],
  );
  return [`${table}\nmethod ${method}, estimated bias ${formatError(bias)}`, ...formatDetails(result)].join('\n\n');
}

/** A row for each product, and one for their total. */
export function formatProducts(results: readonly PricedProduct[]): string {
  const getLabel = (index: number): string => results[index].id ?? String(index + 1);
  /** The row after the last product is the total. */
  const createAmountColumn = (
    title: string,
    getAmount: (result: PricedProduct) => number | undefined,
  ): Column<number> => {
    const amounts = results.map(getAmount);
    const total = amounts.includes(undefined) ? undefined : (amounts as number[]).reduce((sum, amount) => sum + amount);
    return { title, getCell: (index) => formatAmount(index < results.length ? amounts[index] : total) };
  };
  const table = formatTable(
    [
      { title: 'product', getCell: (index) => (results[index] ? getLabel(index) : 'total'), align: 'left' },
      { title: 'kind', getCell: (index) => results[index]?.kind ?? '', align: 'left' },
      { title: 'method', getCell: (index) => results[index]?.method ?? '', align: 'left' },
      createAmountColumn('price', ({ price }) => price),
      { title: 'stdError', getCell: (index) => formatError(results[index]?.stdError) },
      { title: 'bias', getCell: (index) => formatError(results[index]?.bias) },
      ...(results[0].greeks ? GREEK_NAMES.map((name) => createAmountColumn(name, ({ greeks }) => greeks?.[name])) : []),
    ],
    Array.from({ length: results.length + 1 }, (_, index) => index),
  );
  const details = results.flatMap((result, index) =>
    formatDetails(result).map((text) => `product ${escapeControlCharacters(getLabel(index))}\n${text}`),
  );
  return [table, ...details].join('\n\n');
}
