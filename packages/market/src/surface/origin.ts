import { type Field, getSideField, LEG_FIELDS } from '../chain/fields.ts';
import type { QuoteFile } from '../chain/quote-file.ts';
import type { InputOrigin, Snapshot, SnapshotOrigin } from '../snapshot.ts';
import type { MarketOptions } from './market-inputs.ts';

export function describeOrigin(
  { scan, timeField, columns }: QuoteFile,
  snapshot: Snapshot,
  options: MarketOptions,
): SnapshotOrigin {
  const { legs } = scan.layout;
  const { names } = scan.sample.table;
  const { valuation, spot, paritySpot, expiries } = snapshot;
  const describeColumn = (field: string): InputOrigin | undefined => {
    const name = names[legs[0].columns[field as Field] ?? -1];
    return name === undefined ? undefined : { source: 'column', name };
  };
  const usedColumns = legs.flatMap((leg) =>
    (Object.entries(leg.columns) as [Field, number][]).map(([field, column]) => {
      const isSideField =
        leg.sign !== 0 &&
        ((LEG_FIELDS as Field[]).includes(field) || legs.some((other) => other.columns[field] !== column));
      return [
        column,
        { field: isSideField ? getSideField(leg.sign, field) : field, name: names[column], number: column + 1 },
      ] as const;
    }),
  );
  const fileTime: InputOrigin = describeColumn(timeField ?? '') ?? { source: timeField ? 'title' : 'none' };
  const fileSpot: InputOrigin = describeColumn('spot') ?? describeColumn('spotBid') ?? { source: 'title' };
  const bases = expiries.map(({ discountBasis }) => discountBasis);
  const isSpotImplied = spot === paritySpot && !columns.spot?.includes(spot as number);
  const fileRate =
    (bases.includes('rate') && describeColumn('rate')) ||
    ({ source: bases.every((basis) => basis === 'none') ? 'none' : 'parity' } as const);
  return {
    sheets: scan.sheets,
    isMatrix: scan.isMatrix,
    columns: [...new Map(usedColumns).values()].sort((a, b) => a.number - b.number),
    otherRowCount: scan.otherRowCount,
    time: valuation.basis === 'asOf' ? { source: 'option', name: 'asOf' } : fileTime,
    spot:
      options.spot !== undefined
        ? { source: 'option', name: 'spot' }
        : spot === undefined
          ? { source: 'none' }
          : isSpotImplied
            ? { source: 'forward' }
            : fileSpot,
    rate: options.rate !== undefined ? { source: 'option', name: 'rate' } : fileRate,
  };
}
