import type { Conventions, ReadChainsOptions, Snapshot, SnapshotTime } from '@surr/market';
import { type Command, InvalidArgumentError, Option } from 'commander';
import {
  parseDecimalArgument,
  parseKeyedNumbers,
  parseKeyedStrings,
  parseNumberArgument,
  resolveFileArgument,
} from './arguments.ts';
import { formatMessage } from './flag-names.ts';
import { escapeControlCharacters, printDiagnostic } from './output.ts';

export interface ChainFlags
  extends Pick<
      ReadChainsOptions,
      | 'underlying'
      | 'expiry'
      | 'type'
      | 'sheet'
      | 'moneynessBase'
      | 'includeOrigin'
      | 'columns'
      | 'dateOrder'
      | 'volUnit'
      | 'stampZone'
      | 'dividendYield'
    >,
    Omit<Conventions, 'open' | 'close'> {
  readonly asOf?: string;
  /** A string is a path. */
  readonly spot?: number | string;
  readonly rate?: number | string;
  readonly dividends?: Record<string, number> | string;
  readonly rateUnit?: ReadChainsOptions['volUnit'];
  readonly hours?: Pick<Conventions, 'open' | 'close'>;
}

const UNITS = ['decimal', 'percent'];

function createChoiceOption(flags: string, description: string, choices: string[]): Option {
  return new Option(flags, description).choices(choices);
}

/** The options of every command that reads quotes. */
export function addReadingOptions(command: Command): Command {
  return command
    .optionsGroup('Reading:')
    .option('--sheet <name|number>', "a workbook's sheet, or a member of a zip archive")
    .option('--columns <field=name,...>', 'your own column names, as strike=K,vol=Sigma', parseKeyedStrings)
    .addOption(
      createChoiceOption('--date-order <order>', 'of dates such as 01/02/2024', [
        'dayFirst',
        'monthFirst',
        'yearFirst',
      ]),
    )
    .addOption(createChoiceOption('--vol-unit <unit>', "of the file's vols", UNITS));
}

/** The options of every command that reads a chain. */
export function addChainOptions(command: Command): Command {
  command
    .optionsGroup('Market:')
    .option(
      '--as-of <time>',
      'value at this time, as "2024-01-05 16:00"; on the exchange\'s clock unless it has an offset',
    )
    .option(
      '--spot <price|file>',
      "a spot, or a daily series, in place of the file's",
      createNumberOrPathParser(parseNumberArgument),
    )
    .option(
      '--rate <rate|file>',
      'discount at a continuous rate, as 0.05, or on zero rates or Treasury yields',
      createNumberOrPathParser(parseDecimalArgument),
    )
    .option('--dividends <date=cash,...|file>', 'cash by ex-date, as 2024-02-09=0.24,2024-05-10=0.25', parseDividends)
    .option('--dividend-yield <yield>', 'a continuous yield, for forwards from the spot', parseDecimalArgument);
  return addReadingOptions(command)
    .option('--expiry <date|years>', 'of a file that has none, or the one to read', (text) =>
      /^\d?\d?(?:\.\d+)?$/.test(text) ? Number(text) : text,
    )
    .addOption(createChoiceOption('--type <type>', 'of a file that has none, or the one to read', ['call', 'put']))
    .addOption(
      createChoiceOption('--moneyness-base <price>', "what the file's moneyness is relative to", ['spot', 'forward']),
    )
    .addOption(createChoiceOption('--rate-unit <unit>', 'of the rates in the file of --rate', UNITS))
    .option('--stamp-zone <zone>', "of the file's times, if not the exchange's, as Europe/London")
    .optionsGroup('Underlying:')
    .option('--underlying <ticker>', 'name it, or pick it from several')
    .addOption(createChoiceOption('--exercise <style>', 'of its options', ['european', 'american']))
    .addOption(createChoiceOption('--kind <kind>', 'of asset', ['index', 'stock', 'volatility', 'crypto']))
    .option('--zone <zone>', "its exchange's, as Europe/Berlin; needs --hours")
    .option('--hours <open-close>', 'as 09:00-17:30', parseHours)
    .option('--holidays <date,...>', 'more days with no session, as 2024-05-01,2024-12-26', (text) => text.split(','))
    .option('--settlement <when>', 'open, close, or a time such as 13:00')
    .optionsGroup('Options:');
}

/** Text with only numeric characters is parsed as a number, so that 5% is not treated as a path. */
function createNumberOrPathParser(parse: (text: string) => number): (text: string) => number | string {
  return (text) => (/^[\d\s.,%e+-]*$/i.test(text) ? parse(text) : text);
}

function parseDividends(text: string): ChainFlags['dividends'] {
  return text.includes('=') ? parseKeyedNumbers(text) : text;
}

function parseHours(text: string): ChainFlags['hours'] {
  const [open, close, extra] = text.split('-');
  if (!close || extra) throw new InvalidArgumentError('It must be like 09:00-17:30.');
  return { open, close };
}

/** Caches the parsed options, so that rate and dividend files are read once for all chain files. */
const optionsByFlags = new WeakMap<ChainFlags, ReadChainsOptions>();

async function readChainOptions(flags: ChainFlags): Promise<ReadChainsOptions> {
  const { readDailySeries, readDividends, readRates } = await import('@surr/market');
  const { asOf, spot, rate, dividends, dividendYield, underlying, columns, dateOrder, volUnit, rateUnit, stampZone } =
    flags;
  const { expiry, type, sheet, moneynessBase, includeOrigin, kind, exercise, zone, hours, holidays, settlement } =
    flags;
  if (rateUnit !== undefined && typeof rate !== 'string') {
    throw new Error('--rate-unit applies only to a file given to --rate; write a single rate as 0.05 or 5%');
  }
  return {
    ...{ asOf, dividendYield, underlying, columns, dateOrder, volUnit, stampZone },
    ...{ expiry, type, sheet, moneynessBase, includeOrigin },
    conventions: { kind, exercise, zone, ...hours, holidays, settlement },
    spot: typeof spot === 'string' ? await readDailySeries(spot, { dateOrder }) : spot,
    rate: typeof rate === 'string' ? await readRates(rate, { dateOrder, rateUnit }) : rate,
    dividends:
      typeof dividends === 'string'
        ? await readDividends(dividends, { dateOrder })
        : Object.entries(dividends ?? {}).map(([date, amount]) => ({ date, amount })),
  };
}

const sources = new WeakMap<Snapshot, { readonly name: string; readonly reportedWarnings: Set<string> }>();

export async function* readChainFile(
  file: string,
  flags: ChainFlags,
  onBadSnapshot: (error: Error) => void,
  date?: string,
): AsyncGenerator<Snapshot> {
  const { readChains } = await import('@surr/market');
  const options = optionsByFlags.get(flags) ?? (await readChainOptions(flags));
  optionsByFlags.set(flags, options);
  const { source, name } = resolveFileArgument(file);
  const reportedWarnings = new Set<string>();
  for await (const snapshot of readChains(source, { ...options, name, date, onBadSnapshot })) {
    sources.set(snapshot, { name, reportedWarnings });
    yield snapshot;
  }
}

/** Prints the warnings of a snapshot from `readChainFile`. In a file, the first of each code stands for its underlying. */
export function reportSnapshotWarnings(snapshot: Snapshot): void {
  const { name, reportedWarnings = new Set() } = sources.get(snapshot) ?? {};
  for (const warning of snapshot.warningDetails) {
    const key = JSON.stringify([warning.code, warning.column, snapshot.underlying]);
    if (reportedWarnings.has(key) || reportedWarnings.has(warning.message)) continue;
    reportedWarnings.add(key).add(warning.message);
    printDiagnostic(`warning: ${name}, ${formatInstant(snapshot.valuation.instant)}: ${formatMessage(warning)}`);
  }
}

/** Describes the underlying, and the valuation time and its basis. */
export function describeSnapshot({ underlying, exercise, spot, valuation, stale, remarks }: Snapshot): string {
  const notes = [
    ...(stale ? ['It is dated on a day with no session, so its quotes are probably stale.'] : []),
    ...(exercise === 'american' ? ['The options are American; the vols leave out early exercise.'] : []),
  ];
  const title = `${underlying}${spot === undefined ? '' : `, spot ${Number(spot.toPrecision(8))}`}, valued at ${describeValuation(valuation)}`;
  return [title, ...notes, ...remarks.map((remark) => `The file says: ${remark}`)]
    .map(escapeControlCharacters)
    .join('\n');
}

function describeValuation({ instant, basis, stamp = '' }: SnapshotTime): string {
  const basisDescriptions = {
    stamp: "the file's stamp",
    lastClose: `the last close before the file's stamp, ${formatInstant(stamp)}`,
    lastTrade: "the file's last trade",
    close: 'the close, as the file gives no time of day',
    asOf: 'from --as-of',
    nominal: 'a nominal time, as the file has no dates',
  };
  return `${formatInstant(instant)} (${basisDescriptions[basis]})`;
}

function formatInstant(iso: string): string {
  return iso.includes('T') ? `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC${iso.slice(-6)}` : iso;
}
