import { formatPercent } from '@surr/kernel';
import type { DropReason, Expiry, InputOrigin, Snapshot, SnapshotOrigin, VixIndex, VixTerm } from '@surr/market';
import type { Command } from 'commander';
import {
  addChainOptions,
  type ChainFlags,
  describeSnapshot,
  readChainFile,
  reportSnapshotWarnings,
} from '../chain-input.ts';
import { formatMessage, formatOption } from '../flag-names.ts';
import { escapeControlCharacters, printDiagnostic, printJson, printLines } from '../output.ts';
import { type Column, formatTable } from '../table.ts';

interface Flags extends ChainFlags {
  readonly json?: boolean;
  readonly quotes?: boolean;
  readonly vix?: boolean;
}

export function addChainCommand(program: Command): void {
  addChainOptions(program.command('chain'))
    .description('read a quote file, and show its forwards, discounts and vols')
    .argument('<file>', 'an option chain as CSV, JSON, Parquet or .xlsx, plain, gzipped or zipped; - is standard input')
    .option('--quotes', "also list every quote's strike and vols")
    .option('--vix', "also compute the 30-day volatility index by Cboe's method")
    .option('--json', 'print one line of JSON for each snapshot')
    .action(async (file: string, flags: Flags) => {
      let separator = '';
      for await (const snapshot of readChainFile(file, { ...flags, includeOrigin: true }, (error) =>
        printDiagnostic(`warning: skipped ${formatMessage(error)}`),
      )) {
        reportSnapshotWarnings(snapshot);
        const vix = flags.vix ? (await import('@surr/market')).computeVix(snapshot) : undefined;
        await (flags.json
          ? printJson({ ...summarizeSnapshot(snapshot, flags), vix })
          : printLines(
              separator + formatSnapshot(snapshot, flags, separator === ''),
              ...(vix ? ['', formatVix(vix)] : []),
            ));
        separator = '\n';
      }
    });
}

function summarizeSnapshot(snapshot: Snapshot, flags: Flags): object {
  const expiries = snapshot.expiries.map(({ quotes, varianceStrip, ...expiry }) => ({
    ...expiry,
    quotes: quotes.strike.length,
    ...(flags.quotes && { smile: quotes }),
  }));
  return { ...snapshot, expiries };
}

const FORWARD_NOTES = { parity: '', file: "file's forward", delta: 'forward from deltas', spot: 'forward from spot' };
const DISCOUNT_NOTES = { parity: '', rate: '', neighbour: "neighbour's rate", rough: 'rough rate', none: 'no rate' };

/** The first three are omitted for an undated table. */
const EXPIRY_COLUMNS: Column<Expiry>[] = [
  { title: 'Expiry', getCell: ({ date }) => date, align: 'left' },
  { title: 'Root', getCell: ({ root }) => root, align: 'left' },
  { title: 'Settles', getCell: ({ settlement }) => settlement.slice(11, 16) },
  { title: 'Years', getCell: ({ years }) => years.toFixed(4) },
  { title: 'Forward', getCell: ({ forward }) => forward.toFixed(2) },
  { title: 'Discount', getCell: ({ discount }) => discount.toFixed(4) },
  { title: 'ATM vol', getCell: ({ atmVol }) => formatPercent(atmVol) },
  { title: 'Quotes', getCell: ({ quotes }) => quotes.strike.length },
  {
    title: 'Note',
    getCell: ({ monthly, forwardBasis, discountBasis }) =>
      [monthly && 'monthly', FORWARD_NOTES[forwardBasis], DISCOUNT_NOTES[discountBasis]].filter(Boolean).join(', '),
    align: 'left',
  },
];

function formatSnapshot(snapshot: Snapshot, flags: Flags, isFirst: boolean): string {
  const { valuation, expiries, dropped, origin } = snapshot;
  const isDated = valuation.basis !== 'nominal';
  const keptCount = expiries.reduce((sum, { quotes }) => sum + quotes.strike.length, 0);
  const reasons = Object.entries(dropped) as [DropReason, number][];
  const listedCount = reasons.reduce((sum, [, count]) => sum + count, keptCount);
  const counts = reasons.map(([reason, count]) => `${count} ${reason}`).join(', ');
  return [
    describeSnapshot(snapshot),
    ...(origin && isFirst ? [formatOrigin(origin)] : []),
    formatTable(EXPIRY_COLUMNS.slice(isDated ? 0 : 3), expiries),
    ...(flags.quotes ? expiries.map((expiry) => formatSmile(expiry, isDated)) : []),
    `Kept ${keptCount} of ${listedCount} quotes. Dropped: ${counts || 'none'}.`,
  ].join('\n\n');
}

function formatOrigin({ sheets, isMatrix, columns, otherRowCount, time, spot, rate }: SnapshotOrigin): string {
  const isRepeated = (name: string): boolean => columns.filter((column) => column.name === name).length > 1;
  const assignments = columns.map(
    ({ field, name, number }) => `${field}=${JSON.stringify(name)}${isRepeated(name) ? ` (column ${number})` : ''}`,
  );
  return [
    ...(sheets.length > 0 ? [`Sheets: ${sheets.map((sheet) => JSON.stringify(sheet)).join(', ')}`] : []),
    isMatrix
      ? `Columns: a matrix, read as ${columns.map(({ field }) => field).join(', ')}`
      : `Columns: ${assignments.join(', ')}`,
    `Time: ${formatInputOrigin(time)}. Spot: ${formatInputOrigin(spot)}. Rate: ${formatInputOrigin(rate)}.`,
    ...(otherRowCount > 0 ? [`Rows that are not options: ${otherRowCount}`] : []),
  ]
    .map(escapeControlCharacters)
    .join('\n');
}

function formatInputOrigin({ source, name = '' }: InputOrigin): string {
  const descriptions = { title: 'a title line', parity: 'put-call parity', forward: 'the first forward' };
  if (source === 'none') return 'none';
  if (source === 'column') return `from column ${JSON.stringify(name)}`;
  return `from ${source === 'option' ? formatOption(name) : descriptions[source]}`;
}

function formatSmile({ date, root, years, quotes }: Expiry, isDated: boolean): string {
  const columns: Column<number>[] = [
    { title: 'Strike', getCell: (i) => quotes.strike[i] },
    { title: 'Moneyness', getCell: (i) => quotes.moneyness[i].toFixed(4) },
    ...Object.entries({ 'Bid vol': quotes.bidVol, 'Mid vol': quotes.vol, 'Ask vol': quotes.askVol }).flatMap(
      ([title, vols]) => (vols ? [{ title, getCell: (i: number) => formatPercent(vols[i]) }] : []),
    ),
  ];
  return `${isDated ? `${date} ${root}` : `${years} years`}\n${formatTable(columns, [...quotes.strike.keys()])}`;
}

function formatVix({ index, terms }: VixIndex): string {
  const columns: Column<VixTerm>[] = [
    { title: 'Expiry', getCell: ({ date, root }) => `${date} ${root}`, align: 'left' },
    { title: 'Weight', getCell: ({ weight }) => weight.toFixed(4) },
    { title: 'Vol', getCell: ({ variance }) => formatPercent(Math.sqrt(variance)) },
    { title: 'Forward', getCell: ({ forward }) => forward.toFixed(2) },
    { title: 'Strikes', getCell: ({ strikes }) => `${strikes.length}, from ${strikes[0]} to ${strikes.at(-1)}` },
  ];
  return `Volatility index ${index.toFixed(5)}\n${formatTable(columns, terms)}`;
}
