// The options of `surr price --fit` that define scenarios and vega buckets.

import type { ExpiryShock, ScenarioGrid, ScenarioList, ScenarioOptions, Shock } from '@surr/calibrate';
import { type Command, InvalidArgumentError } from 'commander';
import { parseKeyedList, parseNumberArgument, parseNumberList } from '../arguments.ts';
import { readJsonFile } from '../json-input.ts';

export interface RiskFlags
  extends Omit<ScenarioGrid, 'spot' | 'volShocksByExpiry' | 'weightedVolExpiry'>,
    Pick<ScenarioOptions, 'convention'> {
  readonly newSpot?: number[];
  readonly expiryVolShock?: ExpiryShock[];
  readonly weightedVolExpiry?: number;
  /** A path. */
  readonly scenarios?: string;
  readonly vegaBuckets?: boolean;
  readonly vegaExpiries?: (number | string)[];
  readonly vegaMoneyness?: number[];
  readonly vegaStrikes?: number[];
}

export function addRiskOptions(command: Command): Command {
  return command
    .optionsGroup('Scenarios under a fit, one for each combination:')
    .option('--spot-shock <shock,...>', 'relative moves of the spot, as -10%,0,5%', parseShocks)
    .option('--new-spot <price,...>', 'in place of --spot-shock', parseNumberList)
    .option('--vol-shock <shock,...>', 'moves of every implied vol, as 0,2%', parseShocks)
    .option(
      '--expiry-vol-shock <expiry=shock,...>',
      'one move of the vols, linear between years or dates, as 0.1=3%,2024-12-20=1%',
      parseExpiryShocks,
    )
    .option('--weighted-vol-shock <shock,...>', 'moves of the 30-day vol, which decay as 1 / √T', parseShocks)
    .option('--weighted-vol-expiry <years>', 'in place of those 30 days', parseNumberArgument)
    .option('--skew-shock <shock,...>', 'moves of the vol at 90% of the forward, and none at the forward', parseShocks)
    .option('--vix-vol-shock <shock,...>', 'moves of the vols of VIX options', parseShocks)
    .option('--rate-shock <shock,...>', 'moves of every zero rate', parseShocks)
    .option('--dividend-yield-shock <shock,...>', 'moves of the dividend yield', parseShocks)
    .option('--cash-dividend-shock <shock,...>', 'relative changes in every cash dividend', parseShocks)
    .option('--roll-days <days,...>', 'calendar days that pass', parseNumberList)
    .option('--roll-to <time,...>', 'dates or instants, in place of --roll-days', splitList)
    .option('--scenarios <file>', 'more of them, as JSON: a list, or { "scenarios": [...], "grid": {...} }')
    .optionsGroup('Vega under a fit:')
    .option('--vega-buckets', 'add a table of vega by expiry and strike to the totals; the next three imply it')
    .option('--vega-expiries <expiry,...>', 'its rows, in years or as dates (default: a week to 5 years)', (text) =>
      splitList(text).map(parseExpiry),
    )
    .option('--vega-moneyness <ratio,...>', 'its columns, as K / F (default: 0.5 to 1.5)', parseNumberList)
    .option('--vega-strikes <strike,...>', 'in place of --vega-moneyness', parseNumberList);
}

function splitList(text: string): string[] {
  return text.split(',').map((entry) => entry.trim());
}

/** A percentage stays text, since the library accepts a shock of 100% or more only in that form. */
function parseShock(text: string): Shock {
  const number = parseNumberArgument(text.replace(/%\s*$/, ''));
  if (text.includes('%')) return `${number}%`;
  if (Math.abs(number) < 1) return number;
  throw new InvalidArgumentError(`${text} looks like a percentage: write ${text}%.`);
}

function parseShocks(text: string): Shock[] {
  return splitList(text).map(parseShock);
}

function parseExpiry(text: string): number | string {
  if (/^\d{4}-/.test(text)) return text;
  if (/^\d+(\.\d+)?d$/.test(text)) return Number.parseFloat(text) / 365;
  const years = parseNumberArgument(text.replace(/y$/, ''));
  if (years <= 5 || text.endsWith('y')) return years;
  throw new InvalidArgumentError(`${text} may be days or years: write ${text}d or ${text}y.`);
}

function parseExpiryShocks(text: string): ExpiryShock[] {
  // Each entry is parsed alone, since an object would move integer keys first.
  return splitList(text).map((entry) => {
    const [[expiry, shock]] = Object.entries(parseKeyedList(entry, parseShock));
    return { expiry: parseExpiry(expiry), shock };
  });
}

export function hasVegaTable({ vegaBuckets, vegaExpiries, vegaMoneyness, vegaStrikes }: RiskFlags): boolean {
  return Boolean(vegaBuckets || vegaExpiries || vegaMoneyness || vegaStrikes);
}

/** The options of `valuePositions`. */
export async function readRiskOptions(flags: RiskFlags): Promise<ScenarioOptions> {
  const { convention, spotShock, volShock, vixVolShock, expiryVolShock, weightedVolExpiry } = flags;
  const { weightedVolShock, skewShock, rateShock, dividendYieldShock, cashDividendShock, rollDays, rollTo } = flags;
  if (weightedVolExpiry !== undefined && !weightedVolShock) {
    throw new Error('--weighted-vol-expiry needs --weighted-vol-shock');
  }
  const otherAxes: ScenarioGrid = {
    spot: flags.newSpot,
    volShocksByExpiry: expiryVolShock && [expiryVolShock],
    weightedVolShock,
    weightedVolExpiry: weightedVolExpiry === undefined ? undefined : [weightedVolExpiry],
    ...{ skewShock, vixVolShock, rateShock, dividendYieldShock, cashDividendShock, rollDays, rollTo },
  };
  const flagList: ScenarioList = Object.values(otherAxes).some(Boolean)
    ? { grid: { spotShock, volShock, ...otherAxes } }
    : { spotShocks: spotShock, volShocks: volShock };
  const fileList = flags.scenarios === undefined ? {} : await readScenarioFile(flags.scenarios);
  if (flagList.grid && fileList.grid) {
    throw new Error(`${flags.scenarios} has a grid, and so do the options; move them into the file's`);
  }
  const vegaBuckets = { expiries: flags.vegaExpiries, moneyness: flags.vegaMoneyness, strikes: flags.vegaStrikes };
  return { convention, ...flagList, ...fileList, vegaBuckets };
}

async function readScenarioFile(file: string): Promise<ScenarioList> {
  const [{ countScenarios }, { checkKeys }] = await Promise.all([import('@surr/calibrate'), import('@surr/kernel')]);
  return readJsonFile(file, (content) => {
    const list = (Array.isArray(content) ? { scenarios: content } : content) as ScenarioList;
    checkKeys('content', list, ['scenarios', 'grid']);
    if (countScenarios(list) === 0) throw new Error('it has no scenarios');
    return list;
  });
}
