// The files that the workloads' commands name.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { calibrateSurface } from '@surr/calibrate';
import { readChain } from '@surr/market';
import { PRODUCTS } from '../exotic-cases.ts';
import { CHAIN } from '../suite.ts';
import { sampleContracts, sampleOptions, samplePositions, sampleQuotes } from './contracts.ts';

function locateExample(name: string): URL {
  return new URL(`../../../../examples/data/synthetic-${name}.csv`, import.meta.url);
}

function formatCsv(table: Readonly<Record<string, readonly unknown[]>>): string {
  const columns = Object.values(table);
  const rows = columns[0].map((_, row) => `${columns.map((column) => column[row])}\n`);
  return `${Object.keys(table)}\n${rows.join('')}`;
}

/** By a file's name, in which `N` stands for its count of rows. */
const GENERATORS: Record<string, (rowCount: number) => string | Uint8Array | Promise<string>> = {
  'options-N.csv': (rowCount) => formatCsv(sampleOptions(rowCount)),
  'quotes-N.csv': (rowCount) => formatCsv(sampleQuotes(rowCount)),
  'contracts-N.csv': (rowCount) => formatCsv(sampleContracts(rowCount, 100, 10)),
  'book-N.csv': (rowCount) => formatCsv(samplePositions(rowCount)),
  'small-chain': () => readFileSync(locateExample('chain')),
  'large-chain': () => readFileSync(CHAIN),
  'joint-spx.csv': () => readFileSync(locateExample('joint-spx')),
  'joint-vix.csv': () => readFileSync(locateExample('joint-vix')),
  'surface.json': async () => JSON.stringify(await calibrateSurface(await readChain(locateExample('chain')))),
  'asian.json': () => JSON.stringify(PRODUCTS['monthly Asian']),
  'autocallable.json': () => JSON.stringify(PRODUCTS['three-year autocallable']),
};

/** Writes into `directory` each file that `args` name. */
export async function writeInputFiles(directory: string, args: readonly string[]): Promise<void> {
  for (const name of args) {
    const [generate, path] = [GENERATORS[name.replace(/\d+/, 'N')], join(directory, name)];
    if (generate && !existsSync(path)) writeFileSync(path, await generate(Number(/\d+/.exec(name))));
  }
}
