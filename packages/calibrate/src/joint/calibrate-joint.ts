import { checkFields, createInputError, createWarning, isInputError, listWarnings } from '@surr/kernel';
import type { Snapshot } from '@surr/market';
import { createEngine, type ModelDefinition, type ModelSource, type ParamsOf, priceVixOptions } from '@surr/pricing';
import { type ChainFit, createChainFit } from '../chain/chain-fit.ts';
import { collectQuoteWarnings } from '../chain/fit-warnings.ts';
import { createReport, describeResiduals } from '../chain/report.ts';
import type { MarketWeights, VixReport } from '../chain/residuals.ts';
import { type SelectedQuotes, type Selection, selectQuotes } from '../chain/select-quotes.ts';
import { computeWeightedRms } from '../chain/weighted-rms.ts';
import { describeFit } from '../fit/fit.ts';
import { addReplacedErrors } from '../fit/replaced-errors.ts';
import { generateStarts } from '../fit/run-starts.ts';
import { planSearch, selectLayout } from '../fit/search-layout.ts';
import {
  checkJointMarkets,
  describeJointMarkets,
  describeJointOptions,
  getJointModel,
  type JointMarkets,
  type JointOptions,
} from './joint-options.ts';
import { selectCurveTimes } from './joint-problem.ts';
import { JointSearch } from './joint-search.ts';

/** A fit to the SPX chain, which values books and products, with the residuals of the VIX chain. */
export interface JointFit<Params = unknown> extends ChainFit<Params> {
  /** The residuals, smiles and futures of the VIX chain. */
  readonly vix: VixReport;
}

const DEFAULT_MONTHS = { spx: [1, 2, 3, 6], vix: [1, 2, 3] };
const DEFAULT_VIX_DEVIATIONS = [-0.75, 2.5] as const;
/** Of each market. A Jacobian's time grows as the cube of the count. */
const MAX_EXPIRY_COUNT = 12;
/** A model that has a smaller share of the VIX quotes inside their spread does not fit them. */
const MIN_SHARE_INSIDE = 0.75;

/** Fits one model to SPX options, VIX options and VIX futures, and reprices the SPX options on fresh paths. */
export async function calibrateJoint<Source extends ModelSource>(
  markets: JointMarkets,
  options: JointOptions<Source>,
): Promise<JointFit<ParamsOf<Source>>> {
  checkFields('markets', markets, describeJointMarkets);
  checkJointMarkets(markets);
  checkFields('options', options, describeJointOptions);
  const model = getJointModel(options.model);
  const { vixExpiries, vixDeviations = DEFAULT_VIX_DEVIATIONS } = options;
  const spx = selectQuotes(markets.spx, options, DEFAULT_MONTHS.spx);
  const vix = selectVixQuotes(markets.vix, { expiries: vixExpiries, deviations: vixDeviations });
  for (const [name, { slices }] of Object.entries({ expiries: spx, vixExpiries: vix })) {
    if (slices.length > MAX_EXPIRY_COUNT)
      throw createInputError(RangeError, name, `must select at most ${MAX_EXPIRY_COUNT}, got ${slices.length}`);
  }
  const engine = createEngine(model);
  const { expiry, moneyness, vol } = spx.columns;
  const ownLayout = engine.model.layout({ expiry, moneyness, curve: { times: selectCurveTimes(spx, vix) } }, vol);
  const layout = selectLayout(model, ownLayout, 'joint', options);
  const { space, firstStarts } = planSearch(layout, options);
  const { start, starts: startCount = start ? 1 : firstStarts.length, seed } = options;
  const search = new JointSearch({ model, layout, spx, vix }, space, options as JointOptions<unknown>);
  const { params, stopReason, ...outcome } = await search.findFit(
    generateStarts(space, firstStarts, startCount, 0, seed),
  );
  const identifiability = addReplacedErrors(layout, space, layout.toVector(params), outcome.identifiability);

  const report = createReport(markets.spx, engine.model, spx, {
    ...outcome,
    fit: { params, stopReason, identifiability, message: describeFit(stopReason, identifiability) },
    search: { minima: [] },
    device: 'cpu',
    isCancelled: stopReason === 'cancelled',
    isToleranceScaled: false,
    pendingMove: 0,
  });
  const vixReport = await describeVixFit(markets.vix, vix, model, params, outcome.weights);
  const misfit = describeMisfit(model.name, vixReport);
  const outsideCount = Math.round(vixReport.quotes * (1 - (vixReport.insideSpread ?? 1)));
  const vixWarnings = collectQuoteWarnings(markets.vix).map((warning) =>
    report.warnings.includes(warning.message) ? [] : warning,
  );
  const jointReport = {
    ...report,
    message: [report.message, ...misfit].join(' '),
    ...listWarnings([
      ...report.warningDetails,
      ...vixWarnings.flat(),
      ...misfit.map((message) => createWarning('quotesOutsideSpread', message, { count: outsideCount })),
    ]),
    vix: vixReport,
  };
  return createChainFit(jointReport, engine) as JointFit<ParamsOf<Source>>;
}

function selectVixQuotes(snapshot: Snapshot, selection: Selection): SelectedQuotes {
  try {
    return selectQuotes(snapshot, selection, DEFAULT_MONTHS.vix);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    if (!isInputError(error)) throw new RangeError(`${snapshot.underlying}: ${error.message}`, { cause: error });
    const field = error.field === 'expiries' ? 'vixExpiries' : 'vixDeviations';
    throw createInputError(RangeError, field, error.reason, error.index);
  }
}

async function describeVixFit<Params>(
  { underlying, valuation, expiries }: Snapshot,
  selected: SelectedQuotes,
  model: ModelDefinition<Params>,
  params: Params,
  weights: Required<MarketWeights>,
): Promise<VixReport> {
  const pricing = { model: model as ModelDefinition, params };
  const { expiry, strike } = selected.columns;
  const { vols } = await priceVixOptions(pricing, { expiry, strike });
  const curve = await priceVixOptions(pricing, { expiry: expiries.map(({ years }) => years), strike: 1 });
  const fittedExpiries = new Set(selected.slices.map((slice) => slice.expiry));
  const futuresCurve = expiries.map((listed, i) => {
    const { date, years, forward } = listed;
    return { date, years, market: forward, model: curve.futures[i], fitted: fittedExpiries.has(listed) };
  });
  const errors = futuresCurve.flatMap(({ market, model, fitted }) => (fitted ? [model - market] : []));
  return {
    underlying,
    valuation,
    // An option with no time value has a vol of 0.
    ...describeResiduals(
      selected,
      vols.map((vol) => vol || 0),
    ),
    futuresRmse: computeWeightedRms(Float64Array.from(errors)),
    futures: futuresCurve,
    deviations: selected.deviations,
    weights,
  };
}

function describeMisfit(modelName: string, { underlying, insideSpread = 1, rmseBp }: VixReport): string[] {
  if (insideSpread >= MIN_SHARE_INSIDE) return [];
  return [
    `The ${modelName} model does not fit the ${underlying} smiles: ${Math.round(100 * insideSpread)}% of the quotes ` +
      `are inside their spread, and the RMS error is ${Math.round(rmseBp)} bp.`,
  ];
}
