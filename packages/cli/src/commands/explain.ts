import type { ExplainPnlOptions, PnlExplanation, PnlTerm, SelectFitOptions } from '@surr/calibrate';
import { Command } from 'commander';
import { parseNumberArgument } from '../arguments.ts';
import { MAX_BATCH_SIZE } from '../book.ts';
import { addBookInputOptions, type BookInputFlags, printBookRows } from '../books/book-input.ts';
import { addTo } from '../books/book-summary.ts';
import { addWarnings, printTotals, type WarningIndex } from '../books/totals-output.ts';
import { addChainOptions, type ChainFlags, readChainFile, reportSnapshotWarnings } from '../chain-input.ts';
import { addColumnOptions } from '../contract-input.ts';
import { addEngineOptions, openEngine } from '../engines.ts';
import { type AnyFit, describeFitTime, type FitFlags, isFitFile, openFit } from '../fit-input.ts';
import { formatMessage, setFlagAlias } from '../flag-names.ts';
import { addModelOption, loadOptionalModel, SURFACE_MODEL } from '../model-input.ts';
import { printDiagnostic } from '../output.ts';
import { formatFlags } from '../parameter-options.ts';
import { reportSurfaceWarnings } from '../surface-calibration.ts';
import { formatTable } from '../table.ts';

interface Flags extends BookInputFlags, FitFlags, Pick<ExplainPnlOptions, 'convention' | 'elapsedDays'> {
  readonly from?: SelectFitOptions['at'];
  readonly to?: SelectFitOptions['at'];
}

/** The groups of `addChainOptions` that describe the market, and so hold for both files. */
const MARKET_GROUPS = ['Market:', 'Underlying:'];
/** The first three describe one file, and `--underlying` is added with the book's options. */
const EXCLUDED_MARKET_OPTIONS = ['asOf', 'expiry', 'type', 'underlying'];

export function addExplainCommand(program: Command): void {
  const command = program
    .command('explain')
    .description("split the change in a book's value between two times into its Greeks and a residual")
    .argument('<before-file>', 'a saved fit, a series of them, or a quote file')
    .argument('<after-file>', 'the same, and may be the same file')
    .argument('<book-file>', 'the positions; - is standard input')
    .option('--from <when>', 'the time to take from the first file, as 2024-01-05 or "2024-01-05 15:45"')
    .option('--to <when>', 'the time to take from the second file')
    .option('--elapsed-days <days>', 'the calendar days between fits that have no date', parseNumberArgument)
    .option('--json', 'print one line of JSON for each position');
  addEngineOptions(addModelOption(command, () => `${SURFACE_MODEL}, or that of a saved fit`, [SURFACE_MODEL]));
  addBookInputOptions(addColumnOptions(command.optionsGroup('Book:')));
  const marketOptions = addChainOptions(new Command()).options.filter(
    (option) =>
      MARKET_GROUPS.includes(option.helpGroupHeading ?? '') &&
      !EXCLUDED_MARKET_OPTIONS.includes(option.attributeName()),
  );
  for (const option of marketOptions) command.addOption(option.helpGroup('For quote files:'));
  const marketNames = marketOptions.map((option) => option.attributeName());
  command.action(async (beforeFile: string, afterFile: string, bookFile: string, flags: Flags) => {
    const marketFlags = Object.fromEntries(Object.entries(flags).filter(([name]) => marketNames.includes(name)));
    const [before, after] = await openFits([beforeFile, afterFile], flags, marketFlags);
    await printExplanation(before, after, bookFile, flags);
  });
}

async function openFits(files: readonly string[], flags: Flags, marketFlags: ChainFlags): Promise<AnyFit[]> {
  const isSaved = await Promise.all(files.map(isFitFile));
  const marketNames = Object.keys(marketFlags);
  if (isSaved.every(Boolean) && marketNames.length > 0) {
    throw new Error(`${formatFlags(marketNames)} applies only to a quote file, and both files are saved fits`);
  }
  if (!isSaved.some(Boolean) && typeof marketFlags.spot === 'number') {
    throw new Error('--spot must be a file of daily closes, since there are two times');
  }
  const isSurface = flags.model === SURFACE_MODEL;
  const engineNames = (['exact', 'surrogate'] as const).filter((name) => name in flags);
  if (isSurface && engineNames.length > 0)
    throw new Error(`--model ${SURFACE_MODEL} does not take ${formatFlags(engineNames)}`);
  const chainFlags = { ...marketFlags, underlying: flags.underlying };
  const fits: AnyFit[] = [];
  for (const [index, name] of (['from', 'to'] as const).entries()) {
    setFlagAlias('at', name);
    const fitFlags = { ...flags, at: flags[name], model: isSurface ? undefined : flags.model };
    const file = files[index];
    const fit = await (isSaved[index]
      ? openFit(file, fitFlags)
      : fitQuoteFile(file, fitFlags, chainFlags, `--${name}`));
    if (isSurface && !('surface' in fit))
      throw new Error(`${file} is a fit of ${fit.model}, but --model is ${SURFACE_MODEL}`);
    fits.push(fit);
  }
  return fits;
}

async function fitQuoteFile(file: string, flags: FitFlags, chainFlags: ChainFlags, atFlag: string): Promise<AnyFit> {
  const { calibrateSeries } = await import('@surr/calibrate');
  const { at, model, exact, surrogate } = flags;
  const snapshots = readChainFile(file, chainFlags, (error) => printDiagnostic(`warning: ${formatMessage(error)}`));
  const series =
    model || exact || surrogate
      ? calibrateSeries(snapshots, { engine: await openEngine(flags, await loadOptionalModel(flags)), at })
      : calibrateSeries(snapshots, { model: SURFACE_MODEL, at });
  let selected: AnyFit | undefined;
  for await (const { snapshot, fit, error } of series) {
    if (selected) {
      const example = selected.valuation.instant.slice(0, 16).replace('T', ' ');
      throw new Error(`${file} has several snapshots; select one with ${atFlag}, such as "${example}"`);
    }
    reportSnapshotWarnings(snapshot);
    if (!fit) throw new Error(`${file}: ${formatMessage(error)}`, { cause: error });
    if ('surface' in fit) reportSurfaceWarnings(fit);
    selected = fit;
  }
  if (!selected) throw new Error(`${file} has no snapshot${at ? ` that matches ${atFlag} ${at}` : ''}`);
  return selected;
}

async function printExplanation(before: AnyFit, after: AnyFit, bookFile: string, flags: Flags): Promise<void> {
  const { canValueVix, explainPnl, PNL_TERMS } = await import('@surr/calibrate');
  const options = { convention: flags.convention, elapsedDays: flags.elapsedDays };
  const valuesVix = canValueVix(before) && canValueVix(after);
  const terms = PNL_TERMS.filter((term) => valuesVix || term !== 'vixVega');
  const warnings: WarningIndex = new Map();
  let sums: Omit<PnlExplanation, 'rows' | 'warnings' | 'warningDetails'> | undefined;
  await printBookRows(bookFile, before, valuesVix, flags, MAX_BATCH_SIZE, async ({ contracts }) => {
    const explanation = await explainPnl(before, after, contracts, options);
    const { convention, elapsedYears, spotMove, rows, totals } = explanation;
    if (sums) addTo(sums.totals, totals);
    else sums = { convention, elapsedYears, spotMove, totals: { ...totals } };
    addWarnings(warnings, explanation);
    return {
      ...Object.fromEntries(terms.map((term) => [term, rows[term]])),
      convention: new Array(rows.pnl.length).fill(convention),
    };
  });

  const { convention, elapsedYears, spotMove, totals } = sums as PnlExplanation;
  const describeFit = (fit: AnyFit): string =>
    `${fit.model} fitted to ${fit.underlying}${describeFitTime(fit)}, with a spot of ${fit.spot.toFixed(2)}`;
  const table = formatTable<PnlTerm>(
    [
      { title: 'Term', getCell: (term) => term, align: 'left' },
      { title: 'Amount', getCell: (term) => totals[term].toFixed(2) },
    ],
    terms,
  );
  const lines = [
    `Before: ${describeFit(before)}.`,
    `After: ${describeFit(after)}.`,
    `In ${(365 * elapsedYears).toFixed(2)} days the spot moved by ${spotMove.toFixed(2)}. The P&L under the convention ${convention}:`,
    ...table.split('\n'),
  ];
  const identifyFit = ({ model, underlying, valuation, spot }: AnyFit): object => ({
    model,
    underlying,
    valuation,
    spot,
  });
  await printTotals(lines, { before: identifyFit(before), after: identifyFit(after), ...sums }, warnings, flags);
}
