import type { PanelOptions, PanelQuotes } from '@surr/market';
import { type Command, InvalidArgumentError } from 'commander';
import { parseDecimalArgument, parseKeyedStrings, parseNumberList, resolveFileArgument } from './arguments.ts';
import { addReadingOptions } from './chain-input.ts';

type Range = [low: number, high: number];

export interface PanelFlags extends Pick<PanelOptions, 'underlying' | 'sheet' | 'columns' | 'dateOrder' | 'volUnit'> {
  readonly vix: string;
  readonly feature?: Record<string, string>;
  readonly vixMeans?: number[];
  readonly spot?: string;
  readonly carry?: number;
  readonly days: Range;
  readonly strikes: Range;
  readonly from?: string;
  readonly to?: string;
  readonly wednesdays?: boolean;
  readonly monthlies?: boolean;
}

export function addPanelOptions(command: Command): Command {
  command
    .optionsGroup('Daily inputs:')
    .requiredOption('--vix <file>', "the daily closes of VIX, or of the underlying's own volatility index")
    .option('--feature <name=file,...>', 'more daily series', parseKeyedStrings)
    .option('--vix-means <days,...>', 'trailing means of VIX as features, as 5,21', parseNumberList)
    .option('--spot <file>', "a daily series in place of the file's spot")
    .option('--carry <rate>', 'rate minus dividend yield, for forwards (default: 0)', parseDecimalArgument)
    .optionsGroup('Quotes, all out of the money:')
    .option('--days <low,high>', 'to expiry', parseRange, [7, 365])
    .option('--strikes <low,high>', 'as fractions of the spot', parseRange, [0.8, 1.2])
    .option('--from <date>', 'the first date')
    .option('--to <date>', 'the last date')
    .option('--wednesdays', 'only those of Wednesdays')
    .option('--monthlies', 'only the monthly expiries');
  return addReadingOptions(command).option('--underlying <ticker>', 'pick it from several').optionsGroup('Options:');
}

function parseRange(text: string): Range {
  const [low, high, ...rest] = parseNumberList(text);
  if (!(low <= high) || rest.length > 0) throw new InvalidArgumentError('It must be two numbers, the lower first.');
  return [low, high];
}

export async function readPanelFiles(files: readonly string[], flags: PanelFlags): Promise<PanelQuotes> {
  const { panelQuotes, readDailySeries, readPanel, trailingMean } = await import('@surr/market');
  const { underlying, sheet, columns, dateOrder, volUnit, carry, days, from, to } = flags;
  const vix = await readDailySeries(flags.vix, { dateOrder });
  const spot = flags.spot === undefined ? undefined : await readDailySeries(flags.spot, { dateOrder });
  const features = Object.fromEntries(
    (flags.vixMeans ?? []).map((count) => [`vixMean${count}`, trailingMean(vix, count)]),
  );
  for (const [name, file] of Object.entries(flags.feature ?? {}))
    features[name] = await readDailySeries(file, { dateOrder });
  const panels = [];
  for (const { source, name } of files.map(resolveFileArgument))
    panels.push(await readPanel(source, { name, underlying, sheet, columns, dateOrder, volUnit, spot }));
  return panelQuotes(panels, {
    ...{ vix, features, carry, days, from, to },
    type: 'outOfTheMoney',
    strikeOverSpot: flags.strikes,
    wednesdaysOnly: flags.wednesdays,
    monthliesOnly: flags.monthlies,
  });
}
