export function allocateColumns<Name extends string>(
  names: readonly Name[],
  rowCount: number,
): Record<Name, Float64Array> {
  return Object.fromEntries(names.map((name) => [name, new Float64Array(rowCount)])) as Record<Name, Float64Array>;
}

/** A row of size 0 is skipped, since a Greek at expiry may be infinite. */
export function sumPositions(size: Float64Array, perUnit: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < size.length; row++) if (size[row] !== 0) sum += size[row] * perUnit[row];
  return sum;
}

export function sumValues(values: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < values.length; row++) sum += values[row];
  return sum;
}

export function decodeColumn<Value>(codes: Uint8Array, values: readonly Value[]): Value[] {
  const column = new Array<Value>(codes.length);
  for (let row = 0; row < codes.length; row++) column[row] = values[codes[row]];
  return column;
}

export function decodeFlags(flags: Uint8Array): boolean[] {
  return decodeColumn(flags, [false, true]);
}
