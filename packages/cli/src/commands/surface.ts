import type { PanelErrors } from '@surr/eval';
import { formatPercent } from '@surr/kernel';
import type { DateSplitOptions, PanelQuotes } from '@surr/market';
import type { MarketSurface, SurfaceScore } from '@surr/models';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseNumberArgument } from '../arguments.ts';
import { formatMessage } from '../flag-names.ts';
import { escapeControlCharacters, printDiagnostic, printJson, printLines } from '../output.ts';
import { OutputFile } from '../outputs/targets.ts';
import { addPanelOptions, type PanelFlags, readPanelFiles } from '../panel-input.ts';
import { REPORT_OPTION, saveReport } from '../report-output.ts';
import { type Column, formatTable } from '../table.ts';

interface Flags extends PanelFlags, DateSplitOptions {
  readonly anchors: number;
  readonly seed?: number;
  readonly out?: OutputFile;
  readonly refit?: boolean;
  readonly load?: string;
  readonly report?: OutputFile;
  readonly json?: boolean;
}

/** Each model's errors on the test quotes. Only the surface's have `arbitrages`. */
type ErrorsByModel = Record<string, PanelErrors & Partial<SurfaceScore>>;
type FormatDay = (day: number) => string;

export function addSurfaceCommand(program: Command): void {
  const load = new Option('--load <file>', 'score a saved surface on every date, and train nothing');
  addPanelOptions(program.command('surface'))
    .description("learn a market's own surface, free of static arbitrage, and score it on later days")
    .argument('<files...>', 'quotes of many days, with implied vols; - is standard input')
    .option('--validate-from <date>', 'train before it; by default on the first 60% of the dates')
    .option('--test-from <date>', 'validate before it; by default the last 20% of the dates are the test')
    .option('--anchors <count>', 'also score it anchored by this many random quotes per day', parseNumberArgument, 12)
    .option('--seed <integer>', 'of the weights and the anchors', parseNumberArgument)
    .option('--out <file.safetensors>', 'save the surface, for --load and loadSurface', parseSurfacePath)
    .option('--refit', 'save one trained on all the dates, in place of the one that was scored')
    .addOption(load.conflicts(['validateFrom', 'testFrom', 'out', 'refit']))
    .option(...REPORT_OPTION)
    .option('--json', 'print the errors as JSON, by date too')
    .action(runSurface);
}

function parseSurfacePath(path: string): OutputFile {
  if (!path.endsWith('.safetensors')) throw new InvalidArgumentError("The surface's name must end in .safetensors.");
  return new OutputFile(path, 'a market surface');
}

async function runSurface(files: string[], flags: Flags): Promise<void> {
  const { anchors, seed, out, validateFrom, testFrom } = flags;
  if (flags.refit && out === undefined) throw new Error('--refit requires --out');
  if (flags.load !== undefined && anchors === 0 && seed !== undefined) {
    throw new Error('--seed cannot be used with --load and --anchors 0, since nothing is then random');
  }
  const [{ fitVolRegression, panelErrors }, { formatDay, splitByDate }, { loadSurface, scoreSurface, trainSurface }] =
    await Promise.all([import('@surr/eval'), import('@surr/market'), import('@surr/models')]);
  const quotes = await readPanelFiles(files, flags);
  const split = flags.load === undefined ? splitByDate(quotes, { validateFrom, testFrom }) : undefined;
  const test = split?.test ?? quotes;
  const surface = split
    ? await trainSurface(split.training, { validation: split.validation, seed })
    : await loadSurface(flags.load as string);
  const unusedFeature = Object.keys(quotes.features ?? {}).find(
    (name) => !surface.inputs.some((input) => input.name === name),
  );
  if (unusedFeature !== undefined) throw new Error(`${flags.load} was trained without the feature ${unusedFeature}`);

  const score = await scoreSurface(surface, test);
  const models: ErrorsByModel = {
    'One vol': panelErrors(test, test.vix),
    ...(split && { Regression: panelErrors(test, fitVolRegression(split.training)(test)) }),
    Surface: score,
    ...(anchors !== 0 && { Anchored: await scoreSurface(surface, test, { anchors, seed }) }),
  };
  for (const warning of score.warningDetails) printDiagnostic(`warning: ${formatMessage(warning)}`);
  if (out !== undefined) {
    const saved = flags.refit ? await trainSurface(quotes, { ...surface.training.settings, seed }) : surface;
    if (await out.saveContent(saved.encode()))
      printDiagnostic(`Saved a surface trained on the quotes up to ${formatDay(saved.training.dates[1])}.`);
  }
  const notes = describeSurface(surface, test, score, formatDay);
  await (flags.json
    ? printJson(summarizeScores(surface, score, models, formatDay))
    : printLines(...notes.map(escapeControlCharacters), '', ...formatTables(models)));
  await saveReport(flags.report, ({ panelFigures }) => ({
    title: "The market's surface, on the test days",
    notes: [...notes, ...score.warnings],
    figures: panelFigures({ quotes: test, models }),
  }));
}

function describeSurface(
  surface: MarketSurface,
  test: PanelQuotes,
  { byDate }: SurfaceScore,
  formatDay: FormatDay,
): string[] {
  const { domain, training, inputs } = surface;
  const validated = training.validatedUntil ? `, and validated up to ${formatDay(training.validatedUntil)}` : '';
  const tested = `${formatDay(byDate[0].key)} to ${formatDay(byDate[byDate.length - 1].key)}`;
  return [
    `Trained on ${training.quotes} quotes of ${training.dates.map(formatDay).join(' to ')}${validated}.`,
    `Inputs: ${inputs.map(({ name }) => name).join(', ')}. VIX was ${formatPercent(inputs[0].low)} to ${formatPercent(inputs[0].high)}.`,
    `Domain: moneyness ${domain.moneyness.join(' to ')}, and ${domain.expiry.join(' to ')} years.`,
    `Tested on ${test.vol.length} quotes of ${tested}.`,
  ];
}

function formatTables(models: ErrorsByModel): string[] {
  const formatVolPoints = (vol: number | undefined): string => (vol === undefined ? '' : (100 * vol).toFixed(3));
  const entries = Object.entries(models);
  const totals: Column<(typeof entries)[number]>[] = [
    { title: 'Model', getCell: ([name]) => name, align: 'left' },
    { title: 'Quotes', getCell: ([, { count }]) => count },
    { title: 'MAE', getCell: ([, { mae }]) => formatVolPoints(mae) },
    { title: 'RMSE', getCell: ([, { rmse }]) => formatVolPoints(rmse) },
    { title: 'Arbitrages', getCell: ([, { arbitrages }]) => arbitrages ?? '' },
  ];
  const buckets: Column<PanelErrors['byMoneyness'][number]>[] = [
    {
      title: 'ln(moneyness)',
      getCell: ({ from, to }) => `${from} to ${to}`.replaceAll('Infinity', '∞'),
      align: 'left',
    },
    { title: 'Quotes', getCell: ({ count }) => count },
    ...entries.map(([title, { byMoneyness }]) => ({
      title,
      getCell: ({ from }: { from: number }) => formatVolPoints(byMoneyness.find((bucket) => bucket.from === from)?.mae),
    })),
  ];
  const byBucket = formatTable(buckets, entries[0][1].byMoneyness);
  return ['Errors, in vol points:', formatTable(totals, entries), '', 'MAE by moneyness:', byBucket];
}

function summarizeScores(
  { domain, training, inputs }: MarketSurface,
  score: SurfaceScore,
  models: ErrorsByModel,
  formatDay: FormatDay,
): object {
  const { dates, validatedUntil } = training;
  return {
    domain,
    inputs,
    training: { ...training, dates: dates.map(formatDay), validatedUntil: validatedUntil && formatDay(validatedUntil) },
    flagged: score.flagged.map((day) => ({ ...day, date: formatDay(day.date) })),
    outsideDomain: score.outsideDomain,
    warnings: score.warnings,
    warningDetails: score.warningDetails,
    models: Object.entries(models).map(
      ([model, { predicted, flagged, outsideDomain, warnings, warningDetails, byDate, ...errors }]) => ({
        model,
        ...errors,
        byDate: byDate.map(({ key, ...day }) => ({ date: formatDay(key), ...day })),
      }),
    ),
  };
}
