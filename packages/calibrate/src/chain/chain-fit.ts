import { createWarning, listWarnings } from '@surr/kernel';
import { type Engine, findIntervalEnd, type ModelDefinition, type VolContracts } from '@surr/pricing';
import type { ValuationContext } from '../valuation/context.ts';
import { createMarketFit, type MarketFit } from '../valuation/market-fit.ts';
import type { ChainReport } from './report.ts';
import { createFitMarket } from './spot.ts';
import { createModelSurface } from './surface/model-surface.ts';
import { createStateDynamics } from './surface/state-dynamics.ts';
import { explainSurrogateError, tabulateSurrogate } from './surface/surrogate-table.ts';

export const FIT_FORMAT = { format: 'surr-fit', version: 2 } as const;
/** Relative, in strikes; absolute, in years. */
const ROUNDING = 1e-9;

/** A model fitted to a chain: a `MarketFit` that also has parameters, and their diagnostics. */
export interface ChainFit<Params = unknown> extends MarketFit, ChainReport<Params> {
  getVols(contracts: Omit<VolContracts, 'curve'>): Promise<Float64Array>;
}

export function getReferenceEngine<Params>(engine: Engine<Params>): Engine<Params> {
  return engine.reference ? getReferenceEngine(engine.reference) : engine;
}

/** The report with the table of `engine`, if that is an accurate surrogate, and otherwise with none. */
export async function attachSurrogate<Params>(
  { surrogate: _replaced, ...report }: ChainReport<Params>,
  engine: Engine<Params>,
): Promise<ChainReport<Params>> {
  const surrogate = engine.reference && (await tabulateSurrogate(engine, report));
  if (!surrogate) return report;
  const reason = explainSurrogateError(surrogate, report, engine.error?.rmse);
  if (!reason) return { ...report, surrogate };
  const warning = createWarning('surrogateRejected', `${reason}, so it is not used to value.`);
  const others = report.warningDetails.filter(({ code }) => code !== warning.code);
  return { ...report, ...listWarnings([...others, warning]) };
}

export function createChainFit<Params>(report: ChainReport<Params>, engine: Engine<Params>): ChainFit<Params> {
  const { params, expiries, surrogate, exercise, rmseBp } = report;
  const fittedExpiries = expiries.map(({ years }) => years);
  const referenceEngine = getReferenceEngine(engine);
  const market = createFitMarket(report);
  const surface = createModelSurface(referenceEngine, params, fittedExpiries, surrogate);
  const { definition } = referenceEngine.model;
  const context: ValuationContext = {
    market,
    surface,
    spotDynamics: createStateDynamics({ market, surface }, referenceEngine, params, fittedExpiries),
    productModel: definition && { model: definition as ModelDefinition, params },
    listings: report,
    exercise,
    rmseBp,
    warningDetails: report.warningDetails,
    vixExpiries: report.vix?.expiries.map(({ years }) => years),
    isExtrapolated: createExtrapolationTest(report),
  };
  return createMarketFit({ ...FIT_FORMAT, ...report }, context) as ChainFit<Params>;
}

/** Between two fitted expiries, a strike is covered if the quotes of both reach as far in ln(K / F) / √T. */
export function createExtrapolationTest({
  expiries,
}: Pick<ChainReport<unknown>, 'expiries'>): ValuationContext['isExtrapolated'] {
  const ranges = expiries.map(({ years, forward, smile: { strike } }) =>
    [strike[0] * (1 - ROUNDING), strike[strike.length - 1] * (1 + ROUNDING)].map(
      (end) => Math.log(end / forward) / Math.sqrt(years),
    ),
  );
  const times = Float64Array.from([0, ...expiries.map(({ years }) => years), Infinity]);
  // By index in `times`. NaN covers no strike.
  const [lows, highs] = [0, 1].map((side) => times.map((_, i) => ranges[i - 1]?.[side] ?? Number.NaN));
  return (expiry, logMoneyness) => {
    const position = logMoneyness / Math.sqrt(expiry);
    const later = findIntervalEnd(times, expiry - ROUNDING);
    const earlier = later - Number(times[later] >= expiry + ROUNDING);
    return !(position >= Math.max(lows[earlier], lows[later]) && position <= Math.min(highs[earlier], highs[later]));
  };
}
