// A book's field is one value for every row, or a column.

export function getElement<Value>(column: Value | ArrayLike<Value>, row: number): Value {
  return typeof column === 'object' ? (column as ArrayLike<Value>)[row] : column;
}

/** A value that stands for every row has no index in an error. */
export function getErrorIndex(column: unknown, row: number): number | undefined {
  return typeof column === 'object' ? row : undefined;
}
