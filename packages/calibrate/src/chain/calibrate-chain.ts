import {
  adviseOption,
  checkFields,
  composeMessage,
  createInputError,
  type FieldSchemas,
  formatValue,
} from '@surr/kernel';
import type { Snapshot } from '@surr/market';
import { attachSurrogate, type ChainFit, createChainFit } from './chain-fit.ts';
import { refineFit } from './refine-fit.ts';
import { describeRefineOptions, type RefineOptions } from './refine-options.ts';
import { createReport } from './report.ts';
import { describeSelection, type Selection, selectQuotes } from './select-quotes.ts';

export interface ChainOptions<Params> extends Selection, RefineOptions<Params> {}

export function describeChainOptions(): FieldSchemas<ChainOptions<unknown>> {
  return { ...describeSelection(), ...describeRefineOptions() };
}

export function checkSnapshot(snapshot: Snapshot): void {
  if (!Array.isArray(snapshot?.expiries)) {
    throw createInputError(
      TypeError,
      'snapshot',
      `must come from readChain or readChains, got ${formatValue(snapshot)}`,
    );
  }
  if (snapshot.kind === 'volatility') {
    const problem = `Options on ${snapshot.underlying} cannot be calibrated alone: each expiry is written on its own future, so they are not the surface of one asset.`;
    const { message, advisedOptions } =
      composeMessage`${problem} Fit them jointly: give the SPX chain, and this one as ${adviseOption('vix')}.`;
    throw Object.assign(new RangeError(message), { advisedOptions });
  }
}

/**
 * Selects a chain's quotes, fits the engine's model to them, and reprices the fit with the reference engine.
 * No quote is dropped for fitting badly.
 */
export async function calibrateChain<Params>(
  snapshot: Snapshot,
  options: ChainOptions<Params>,
): Promise<ChainFit<Params>> {
  checkSnapshot(snapshot);
  const { engine } = checkFields('options', options, describeChainOptions);
  const selected = selectQuotes(snapshot, options);
  const report = createReport(snapshot, engine.model, selected, await refineFit(selected, options));
  return createChainFit(await attachSurrogate(report, engine), engine);
}
