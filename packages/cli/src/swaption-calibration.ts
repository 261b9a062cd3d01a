// `surr calibrate --model hull-white`.

import { basename } from 'node:path';
import type { CalibrateSwaptionsOptions, SwaptionFit } from '@surr/calibrate';
import type { ReadSwaptionsOptions, SwaptionSnapshot } from '@surr/market';
import { type Command, Option } from 'commander';
import { parseNumberArgument, resolveFileArgument } from './arguments.ts';
import { deferOptions } from './deferred-options.ts';
import { formatFourDigits } from './fit-output.ts';
import { printJson, printLines } from './output.ts';
import type { OutputFile } from './outputs/targets.ts';
import { saveReport } from './report-output.ts';
import { formatTable } from './table.ts';

export const RATES_MODEL = 'hull-white';
export const SWAPTION_GROUP = `Swaptions, with --model ${RATES_MODEL}:`;
/** The options of other groups that apply. */
export const SHARED_SWAPTION_OPTIONS = [
  'model',
  'fix',
  'warmStart',
  'movePenalty',
  'at',
  'asOf',
  'dateOrder',
  'rateUnit',
  'sheet',
  'json',
  'out',
  'report',
];

export interface SwaptionFlags
  extends Pick<ReadSwaptionsOptions, 'volType' | 'dayCount' | 'frequency' | 'dateOrder' | 'rateUnit' | 'sheet'>,
    Pick<CalibrateSwaptionsOptions, 'coterminal' | 'movePenalty'> {
  readonly curve?: string;
  readonly fix?: Record<string, number>;
  readonly at?: string;
  readonly asOf?: string;
  readonly json?: boolean;
  readonly out?: OutputFile;
  readonly report?: OutputFile;
}

export function addSwaptionOptions(command: Command): Command {
  const volType = new Option('--vol-type <type>', 'of the quotes, if the file does not say');
  const dayCount = new Option('--day-count <convention>', 'of the fixed legs (default: actual/360)');
  deferOptions(command, async () => {
    volType.choices((await import('@surr/pricing')).VOL_TYPES);
    dayCount.choices((await import('@surr/market')).DAY_COUNTS);
  });
  return command
    .optionsGroup(SWAPTION_GROUP)
    .option('--curve <file>', 'par swap rates by tenor')
    .option(
      '--coterminal <years>',
      'a piecewise sigma that fits the swaptions whose swaps end then',
      parseNumberArgument,
    )
    .addOption(volType)
    .addOption(dayCount)
    .option('--frequency <count>', 'fixed payments a year (default: 1)', parseNumberArgument);
}

export async function calibrateSwaptionFile(files: readonly string[], flags: SwaptionFlags): Promise<void> {
  const { curve, volType, dayCount, frequency, dateOrder, rateUnit, sheet, coterminal, fix: fixed } = flags;
  if (curve === undefined) throw new Error(`--model ${RATES_MODEL} needs --curve, a file of par swap rates`);
  if (files.length > 1) throw new Error(`--model ${RATES_MODEL} takes one file of swaption vols, got ${files.length}`);
  if (flags.at !== undefined && flags.asOf !== undefined)
    throw new Error('--at and --as-of both select the date; give one');
  const [{ readSwaptions }, { calibrateSwaptions }] = await Promise.all([
    import('@surr/market'),
    import('@surr/calibrate'),
  ]);
  const { source, name } = resolveFileArgument(files[0]);
  const snapshots = await readSwaptions(source, {
    name,
    curve,
    volType,
    dayCount,
    frequency,
    dateOrder,
    rateUnit,
    sheet,
  });
  const selected = selectSnapshots(snapshots, flags.at ?? flags.asOf);
  if (selected.length > 1 && flags.out) {
    throw new Error('--out saves one fit, and there are several; save the lines of --json instead');
  }

  const fits: SwaptionFit[] = [];
  for (const snapshot of selected) {
    const previous = fits.length > 0 && { warmStart: fits[fits.length - 1], movePenalty: flags.movePenalty };
    const fit = await calibrateSwaptions(snapshot, { coterminal, fixed, ...previous });
    if (flags.json) await printJson(fit);
    fits.push(fit);
  }
  await flags.out?.saveContent(`${JSON.stringify(fits[0])}\n`);
  await saveReport(flags.report, ({ swaptionFigures }) => ({
    title: `${RATES_MODEL} fitted to ${basename(files[0])}`,
    figures: swaptionFigures(fits),
  }));
  if (flags.json) return;
  const isLatestOfMany = snapshots.length > 1 && flags.at === undefined && flags.asOf === undefined;
  await printLines(
    fits.length > 1 ? formatSeries(fits) : describeFit(fits[0]),
    ...(isLatestOfMany ? ['', `This is the latest of ${snapshots.length} dates. --at takes another, or all.`] : []),
  );
}

function selectSnapshots(snapshots: readonly SwaptionSnapshot[], at: string | undefined): readonly SwaptionSnapshot[] {
  if (at === 'all') return snapshots;
  if (at === undefined) return snapshots.slice(-1);
  const selected = snapshots.filter(({ date }) => date === at);
  if (selected.length > 0) return selected;
  const [first, last] = [snapshots[0].date, snapshots[snapshots.length - 1].date];
  const available =
    first === undefined ? 'The files have no dates' : `The dates with both run from ${first} to ${last}`;
  throw new Error(`there are no vols and rates for ${at}. ${available}.`);
}

function describeFit(fit: SwaptionFit): string {
  const { date, volType, dayCount, frequency, params, stdErrors, quotes, modelVol, isFitted, coterminal, rmseBp } = fit;
  const { kappa, sigma } = params;
  const formatError = (name: string): string => stdErrors[name]?.toPrecision(2) ?? 'fixed';
  const sigmaRows =
    typeof sigma === 'number'
      ? [['sigma', sigma, formatError('sigma')] as const]
      : Array.from(
          sigma.values,
          (value, i) => [`sigma up to ${formatFourDigits(sigma.times[i])} years`, value, ''] as const,
        );
  const parameters = formatTable<readonly [name: string, value: number, stdError: string]>(
    [
      { title: 'Parameter', getCell: ([name]) => name, align: 'left' },
      { title: 'Value', getCell: ([, value]) => formatFourDigits(value) },
      { title: 'Std error', getCell: ([, , stdError]) => stdError },
    ],
    [['kappa', kappa, formatError('kappa')], ...sigmaRows],
  );
  const residuals = modelVol.map((vol, row) => 1e4 * (vol - quotes.vol[row]));
  const rmsBp = Math.hypot(...residuals) / Math.sqrt(residuals.length);
  const worst = residuals.findIndex((residual) => Math.abs(residual) === Math.max(...residuals.map(Math.abs)));
  return [
    `Fitted ${RATES_MODEL} to ${isFitted.filter(Boolean).length} at-the-money swaptions${coterminal === undefined ? '' : ` that end in ${coterminal} years`}${date ? `, on ${date}` : ''}.`,
    `The vols are ${volType}. Fixed legs are ${dayCount}, with ${frequency} ${frequency > 1 ? 'payments' : 'payment'} a year.`,
    `RMSE ${rmseBp.toFixed(2)} bp of vol${coterminal === undefined ? '' : `, and ${rmsBp.toFixed(2)} over all ${residuals.length} quotes`}. ${fit.message}`,
    `The largest residual is ${residuals[worst].toFixed(1)} bp, at expiry ${formatFourDigits(quotes.expiry[worst])} and tenor ${formatFourDigits(quotes.tenor[worst])}.`,
    '',
    parameters,
  ].join('\n');
}

function formatSeries(fits: readonly SwaptionFit[]): string {
  return formatTable<SwaptionFit>(
    [
      { title: 'Date', getCell: ({ date = '' }) => date, align: 'left' },
      { title: 'RMSE bp', getCell: ({ rmseBp }) => rmseBp.toFixed(2) },
      { title: 'kappa', getCell: ({ params }) => formatFourDigits(params.kappa) },
      {
        title: 'sigma',
        getCell: ({ params: { sigma } }) =>
          Array.from(typeof sigma === 'number' ? [sigma] : sigma.values, formatFourDigits).join(' '),
        align: 'left',
      },
      { title: 'Note', getCell: ({ stopReason }) => (stopReason === 'converged' ? '' : stopReason), align: 'left' },
    ],
    fits,
  );
}
