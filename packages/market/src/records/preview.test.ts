import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { previewSheets } from './preview.ts';

it('returns the first 10 non-blank rows of a gzipped CSV file, whatever its columns', async () => {
  const lines = ['A title, with a comma', '', 'Basis;Kurs', ...Array.from({ length: 50 }, (_, i) => `${i};1,5;x`)];
  const [{ name, rows }] = await previewSheets(gzipSync(lines.join('\n')));
  expect(name).toBeUndefined();
  expect(rows).toHaveLength(10);
  expect(rows.slice(0, 3)).toEqual([['A title, with a comma'], ['Basis', 'Kurs'], ['0', '1,5', 'x']]);
});

it('returns the longest table of nested JSON, with its inherited fields', async () => {
  const file = new Blob([JSON.stringify({ day: 'Monday', notes: [{ text: 'a' }], rows: [{ k: 1 }, { k: 2 }] })]);
  const [{ rows }] = await previewSheets(file);
  expect(rows).toEqual([
    ['day', 'key.1', 'k'],
    ['Monday', 'rows', '1'],
    ['Monday', 'rows', '2'],
  ]);
});

it('names the sheets of a workbook', async () => {
  const [sheet] = await previewSheets(fileURLToPath(new URL('../../fixtures/quotes/chain.xlsx', import.meta.url)));
  expect(sheet.name).toEqual(expect.any(String));
  expect(sheet.rows[0].join()).toMatch(/strike/i);
});

it('rejects an unknown option', async () => {
  await expect(previewSheets(new Blob(['a']), { sheet: 1 })).rejects.toThrow('sheet');
});
