import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { RowPart } from './format-part.ts';
import { packPart, unpackPart } from './packed-part.ts';

const row = fc.record({
  cells: fc.array(fc.string({ unit: 'binary', maxLength: 20 }), { maxLength: 4 }),
  price: fc.double(),
  kind: fc.constantFrom('option', 'stock', ''),
  extrapolated: fc.boolean(),
});

test('a thread receives the cells and results that were sent', async () => {
  await fc.assert(
    fc.property(fc.array(row, { minLength: 1 }), (records) => {
      const rows = records.map(({ cells }) => cells);
      const results = {
        price: Float64Array.from(records, ({ price }) => price),
        kind: records.map(({ kind }) => kind),
        extrapolated: records.map(({ extrapolated }) => extrapolated),
      };
      const part = { batch: { rows }, results, json: false } as unknown as RowPart;
      const received = unpackPart(structuredClone(packPart(part)));
      expect(received.batch.rows).toEqual(rows);
      expect(received.results).toEqual(results);
    }),
  );
});
