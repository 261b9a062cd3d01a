export const PLAIN_FIELDS = [
  'bid',
  'ask',
  'price',
  'last',
  'delta',
  'markPrice',
  'volume',
  'spot',
  'spotBid',
  'spotAsk',
  'forward',
] as const;
/** The fields that may be written as percentages. */
export const RATIO_FIELDS = ['vol', 'bidVol', 'askVol', 'rate', 'dividendYield'] as const;
export type NumberField = (typeof PLAIN_FIELDS)[number] | (typeof RATIO_FIELDS)[number];

/** One element per option. `term` and `stamp` are indices, `sign` is as in `Leg`, and a missing number is NaN. */
export type QuoteColumns = {
  readonly term: Int32Array;
  readonly stamp: Int32Array;
  readonly sign: Int8Array;
  readonly strike: Float64Array;
} & Partial<Record<NumberField, Float64Array>>;

/** Copies the columns into arrays of `length` elements, and detaches the old buffers. */
export function growColumns(columns: QuoteColumns, length: number): QuoteColumns {
  const grownEntries = Object.entries(columns).map(([name, column]) => {
    const grownColumn = new (column.constructor as Float64ArrayConstructor)(length);
    grownColumn.set(column);
    // This frees the old buffer immediately. A transfer to the full length would write to every new page.
    (column.buffer as ArrayBuffer).transfer?.(0);
    return [name, grownColumn];
  });
  return Object.fromEntries(grownEntries);
}

export function truncateColumns(columns: QuoteColumns, rowCount: number): QuoteColumns {
  return Object.fromEntries(
    Object.entries(columns).map(([name, column]) => [name, column.subarray(0, rowCount)]),
  ) as QuoteColumns;
}
