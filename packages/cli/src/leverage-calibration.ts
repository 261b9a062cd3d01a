// `surr calibrate --leverage`: its flags, its fit of each surface, and how it prints the result.
import type { LeverageFit, LeverageOptions, SeriesOptions, SeriesOutcome, SurfaceFit } from '@surr/calibrate';
import type { Snapshot } from '@surr/market';
import type { CheckedExpiry, ModelSource } from '@surr/pricing';
import type { Command } from 'commander';
import { parseDecimalArgument, parseNumberArgument } from './arguments.ts';
import { type Column, formatTable } from './table.ts';

export interface LeverageFlags {
  readonly leverage?: boolean;
  readonly mixing?: number;
  readonly horizon?: number;
}

export const LEVERAGE_GROUP = 'Stochastic-local vol:';

const CHECK_COLUMNS: readonly Column<CheckedExpiry>[] = [
  { title: 'Years', getCell: ({ years }) => years.toFixed(2) },
  { title: 'RMSE', getCell: ({ rmseBp }) => rmseBp.toFixed(1) },
  { title: 'Noise', getCell: ({ noiseBp }) => noiseBp.toFixed(1) },
];

export function addLeverageOptions(command: Command): Command {
  return command
    .optionsGroup(LEVERAGE_GROUP)
    .option('--leverage', 'fit the surface and the model, and then the leverage function that reprices the surface')
    .option(
      '--mixing <weight>',
      "from 0 for local vol to 1 for the model's vol of vol (default: 1)",
      parseDecimalArgument,
    )
    .option('--horizon <years>', 'the last time that a product may observe (default: 2)', parseNumberArgument);
}

export function isLeverageFit(fit: object): fit is LeverageFit {
  return 'leverage' in fit;
}

/** Fits the model to the snapshot of each surface, and then its leverage. A failure is that snapshot's outcome. */
export async function* addLeverage(
  surfaces: AsyncIterable<SeriesOutcome<SurfaceFit>>,
  source: ModelSource,
  { mixing, horizon }: LeverageFlags,
  options: SeriesOptions<unknown> & Pick<LeverageOptions, 'onProgress'>,
): AsyncGenerator<SeriesOutcome<SurfaceFit>> {
  const [{ calibrateLeverage, calibrateSeries }, { isInputError }] = await Promise.all([
    import('@surr/calibrate'),
    import('@surr/kernel'),
  ]);
  const { seed, signal, stopSignal, onProgress } = options;
  let current: Snapshot;
  function* repeatCurrent(): Generator<Snapshot> {
    for (;;) yield current;
  }
  // One series, so that `warmStart` and `movePenalty` see the previous fit.
  const modelFits = calibrateSeries(repeatCurrent(), options);
  for await (const outcome of surfaces) {
    const { snapshot, stale, fit: surface } = outcome;
    try {
      if (surface) {
        current = snapshot;
        const { fit, error } = (await modelFits.next()).value;
        if (!fit) throw error;
        const { params } = fit;
        const leverageOptions = {
          model: source,
          params: params as object,
          mixing,
          horizon,
          seed,
          signal,
          stopSignal,
          onProgress,
        };
        yield { ...outcome, fit: await calibrateLeverage(surface, leverageOptions) };
      } else yield outcome;
    } catch (error) {
      const isOptionError = isInputError(error) && ['mixing', 'horizon'].includes(error.field);
      if (signal?.aborted || isOptionError || !(error instanceof RangeError)) throw error;
      yield { snapshot, stale, error };
    }
    if (stopSignal?.aborted) return;
  }
}

export function describeLeverage({
  model,
  params,
  mixing,
  horizon,
  particleCount,
  check,
  stopReason,
}: LeverageFit): string {
  const scalars = Object.entries(params as object).flatMap(([name, value]) =>
    typeof value === 'number' ? `${name} ${Number(value.toPrecision(4))}` : [],
  );
  return [
    `Calibrated the leverage of ${model} to ${horizon} years with ${particleCount} particles, at a mixing weight of ${mixing}.`,
    ...(stopReason ? ['Cancelled, with the best leverage found so far.'] : []),
    `Parameters: ${scalars.join(', ')}`,
    '',
    `${check.pathCount} fresh paths reprice the surface to ${check.rmseBp.toFixed(1)} bp RMS, with ${check.noiseBp.toFixed(1)} bp of noise:`,
    formatTable(CHECK_COLUMNS, check.expiries),
  ].join('\n');
}
