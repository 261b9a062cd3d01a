import type { ChainFit, FittedExpiry, VixReport } from '@surr/calibrate';
import { formatPercent } from '@surr/kernel';
import type { Steps } from '@surr/pricing';
import { escapeControlCharacters } from './output.ts';
import { type Column, formatTable } from './table.ts';

const formatOneDecimal = (value: number | undefined): string => value?.toFixed(1) ?? '';
export const formatFourDigits = (value: number): string => String(Number(value.toPrecision(4)));
const formatWholePercent = (value: number | undefined): string => (value === undefined ? '' : formatPercent(value, 0));

export const EXPIRY_COLUMNS: Column<FittedExpiry>[] = [
  { title: 'Expiry', getCell: ({ date }) => date, align: 'left' },
  { title: 'Root', getCell: ({ root }) => root, align: 'left' },
  { title: 'Years', getCell: ({ years }) => years.toFixed(3) },
  { title: 'Quotes', getCell: ({ quotes }) => quotes },
  { title: 'RMSE', getCell: ({ rmseBp }) => formatOneDecimal(rmseBp) },
  { title: 'Mean', getCell: ({ meanBp }) => formatOneDecimal(meanBp) },
  { title: 'Worst', getCell: ({ worstBp }) => formatOneDecimal(worstBp) },
  { title: 'Half spread', getCell: ({ halfSpreadBp }) => formatOneDecimal(halfSpreadBp) },
  { title: 'Inside spread', getCell: ({ insideSpread }) => formatWholePercent(insideSpread) },
];

/** Formats the fit's inputs, parameters, residuals, error budget and timings. */
export function describeFit(fit: ChainFit, readMs: number): string {
  const { model, quotes, expiries, deviations, weighting, minima, budget, milliseconds, corrections } = fit;
  const weights = weighting === 'equal' ? 'unweighted in vol' : `weighted by ${weighting}`;
  const startCount = minima.reduce((sum, minimum) => sum + minimum.starts, 0);
  const otherMinima = minima.slice(1).map(({ rmse }) => `${formatOneDecimal(1e4 * rmse)} bp`);
  const agreement =
    otherMinima.length > 0
      ? ` Other starts ended in other minima, at ${otherMinima.join(', ')}.`
      : startCount > 1
        ? ` All ${startCount} converged starts agree.`
        : '';
  const formatLines = (rows: [string, number | undefined][], unit: string): string =>
    rows
      .flatMap(([label, value]) =>
        value === undefined ? [] : [`${label.padEnd(36)}${formatOneDecimal(value).padStart(8)} ${unit}`],
      )
      .join('\n');
  return [
    `Fitted ${model} to ${quotes} quotes of ${expiries.length} ${expiries.length > 1 ? 'expiries' : 'expiry'}, from ${deviations.join(' to ')} deviations, ${weights}.\n${escapeControlCharacters(fit.message)}${agreement}`,
    ...describeSpot(fit),
    formatParameters(fit),
    `Residuals in bp of vol, engine minus market:\n${formatTable(EXPIRY_COLUMNS, expiries)}`,
    ...(fit.vix ? [describeVix(fit.vix)] : []),
    formatLines(
      [
        ['RMSE, repriced by the engine', fit.rmseBp],
        ['  by the surrogate', fit.surrogateRmseBp],
        ['  surrogate minus engine', budget.surrogateDisagreementBp],
        ['  engine noise', budget.engineNoiseBp],
        ['  model misfit', budget.modelMisfitBp],
        [`  half spread (${formatWholePercent(budget.insideSpread)} of quotes inside)`, budget.halfSpreadBp],
      ],
      'bp',
    ),
    formatLines(
      [
        ['Reading', readMs],
        ['Fit', milliseconds.fit],
        ['Fit on the engine', milliseconds.fitOnEngine || undefined],
        [`Repricing${corrections > 0 ? `, ${corrections + 1} times` : ''}`, milliseconds.reprice],
        ['Correction by the engine', milliseconds.correct || undefined],
      ],
      'ms',
    ),
  ].join('\n\n');
}

function describeVix(vix: VixReport): string {
  const { underlying, quotes, expiries, deviations, rmseBp, insideSpread, futuresRmse } = vix;
  const futures = vix.futures.filter(({ fitted }) => fitted);
  const columns: Column<FittedExpiry>[] = [
    ...EXPIRY_COLUMNS,
    { title: 'Future', getCell: ({ forward }) => forward.toFixed(3) },
    { title: 'Model', getCell: (expiry) => futures[expiries.indexOf(expiry)].model.toFixed(3) },
  ];
  const inside = insideSpread === undefined ? '' : `, ${formatWholePercent(insideSpread)} inside their spread`;
  return [
    `${escapeControlCharacters(underlying)}: ${quotes} quotes from ${deviations.join(' to ')} deviations, RMSE ${formatOneDecimal(rmseBp)} bp${inside}; futures RMSE ${futuresRmse.toFixed(3)} points:`,
    formatTable(columns, expiries),
  ].join('\n');
}

export function describeSpot({ spot, quotedSpot }: Pick<ChainFit, 'spot' | 'quotedSpot'>): string[] {
  if (spot === quotedSpot) return [];
  const replaced = quotedSpot === undefined ? '' : `, in place of the quoted ${Number(quotedSpot.toPrecision(8))}`;
  return [`The fit's spot is the ${Number(spot.toPrecision(8))} that the forwards imply${replaced}.`];
}

function formatParameters({ params, derived, identifiability, expiries }: ChainFit): string {
  const formatStepEnd = (time: number): string =>
    expiries.find(({ years }) => years === time)?.date ?? `${time.toFixed(3)} years`;
  const rows = Object.entries({ ...(params as Record<string, number | number[] | Steps>), ...derived }).flatMap(
    ([name, value]) =>
      typeof value === 'number'
        ? [{ name, value, note: name in derived ? 'derived' : '' }]
        : Array.from(Array.isArray(value) ? value : value.values, (entry, i) => ({
            name: `${name}[${i}]`,
            value: entry,
            note: Array.isArray(value) ? '' : `to ${formatStepEnd(value.times[i])}`,
          })),
  );
  const { stdErrors } = identifiability;
  const formatStdError = (name: string): string =>
    name in derived ? '' : (stdErrors[name]?.toPrecision(2) ?? 'fixed');
  return formatTable(
    [
      { title: 'Parameter', getCell: ({ name }) => name, align: 'left' },
      { title: 'Value', getCell: ({ value }) => formatFourDigits(value) },
      { title: 'Std error', getCell: ({ name }) => formatStdError(name) },
      { title: '', getCell: ({ note }) => note, align: 'left' },
    ],
    rows,
  );
}
