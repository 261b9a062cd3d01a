/** @module @surr/calibrate */

export type { CalibrateOptions, Calibration, Observations } from './calibrate.ts';
export { calibrate } from './calibrate.ts';
export type { ChainOptions } from './chain/calibrate-chain.ts';
export { calibrateChain } from './chain/calibrate-chain.ts';
export type { ChainFit } from './chain/chain-fit.ts';
export type { LeverageOptions } from './chain/leverage/calibrate-leverage.ts';
export { calibrateLeverage } from './chain/leverage/calibrate-leverage.ts';
export type { ForwardSmile, ForwardSmileOptions } from './chain/leverage/forward-smile.ts';
export type { LeverageFields, LeverageFit } from './chain/leverage/leverage-fit.ts';
export type { ProductVega, ProductVegaOptions } from './chain/leverage/product-vega.ts';
export type { LeverageProgress } from './chain/leverage/refine-leverage.ts';
export type { CalibrateSurfaceOptions } from './chain/local-vol/calibrate-surface.ts';
export { calibrateSurface } from './chain/local-vol/calibrate-surface.ts';
export type { Contradiction, ContradictionLeg } from './chain/local-vol/contradictions.ts';
export type { SurfaceEvent } from './chain/local-vol/events.ts';
export type {
  PinnedVol,
  QuoteSelector,
  QuoteWeight,
  ScheduledEvent,
  SurfaceOptions,
} from './chain/local-vol/options.ts';
export type { OutsideQuote, SurfaceFit, SurfaceReport } from './chain/local-vol/surface-fit.ts';
export type { ChainProgress } from './chain/refine-options.ts';
export type { ChainReport } from './chain/report.ts';
export type { ErrorBudget, FittedExpiry, MarketWeights, VixFuture, VixReport } from './chain/residuals.ts';
export type { LoadFitOptions } from './chain/saved/load-fit.ts';
export { exactEngine, loadFit } from './chain/saved/load-fit.ts';
export type { Selection, Weighting } from './chain/select-quotes.ts';
export type { SmileSamples } from './chain/surface/smile.ts';
export type { SurrogateTable } from './chain/surface/surrogate-table.ts';
export type { Constraints, Settings } from './fit/constraints.ts';
export type { Fit, Minimum, TraceStep } from './fit/fit.ts';
export type { Identifiability, WeakDirection } from './fit/identifiability.ts';
export type { FitOptions, FitProgress } from './fit/multistart.ts';
export type { Prior } from './fit/prior.ts';
export { mergeHistory } from './history/merge.ts';
export type { HistoryRow } from './history/rows.ts';
export { historyRow } from './history/rows.ts';
export type { InversionStatus } from './inversion/classify.ts';
export type { Inversion, InversionStep, InvertOptions } from './inversion/invert.ts';
export { invert } from './inversion/invert.ts';
export type { JointFit } from './joint/calibrate-joint.ts';
export { calibrateJoint } from './joint/calibrate-joint.ts';
export type { JointMarkets, JointOptions } from './joint/joint-options.ts';
export type { LeastSquaresOptions } from './least-squares.ts';
export { leastSquares } from './least-squares.ts';
export type { FirstOrderOptions } from './methods/first-order.ts';
export { adam, gradientDescent } from './methods/first-order.ts';
export { levenbergMarquardt } from './methods/levenberg-marquardt.ts';
export type { Method, StoppingOptions, StopReason } from './methods/method.ts';
export type {
  JointSeriesOptions,
  SeriesEntry,
  SeriesOptions,
  SeriesOutcome,
  SeriesSchedule,
  SurfaceSeriesOptions,
} from './series/calibrate-series.ts';
export { calibrateSeries } from './series/calibrate-series.ts';
export type { SelectFitOptions } from './series/select-fit.ts';
export { selectFit } from './series/select-fit.ts';
export type { SnapshotSelector } from './series/select-snapshots.ts';
export type { CalibrateSwaptionsOptions } from './swaptions/calibrate-swaptions.ts';
export { calibrateSwaptions } from './swaptions/calibrate-swaptions.ts';
export { loadSwaptionFit } from './swaptions/load-swaption-fit.ts';
export type { SwaptionBook, SwaptionFit, SwaptionReport, SwaptionValuation } from './swaptions/swaption-fit.ts';
export type { Book, ContractKindName } from './valuation/book.ts';
export type { ListedExpiry } from './valuation/calendar.ts';
export type { RiskOptions } from './valuation/chunks.ts';
export type { Convention, ConventionOptions } from './valuation/conventions.ts';
export { CONVENTIONS } from './valuation/conventions.ts';
export type { ExplainPnlOptions, PnlExplanation, PnlTerm } from './valuation/explain-pnl.ts';
export { explainPnl, PNL_TERMS } from './valuation/explain-pnl.ts';
export type { GreekColumns, GreekName } from './valuation/greeks.ts';
export { describeGreeks, GREEK_NAMES, GREEKS_HOLD } from './valuation/greeks.ts';
export { tabulateMarks } from './valuation/mark-columns.ts';
export type { MarketFit } from './valuation/market-fit.ts';
export { canValueVix } from './valuation/market-fit.ts';
export type { Positions, Side } from './valuation/positions.ts';
export type { FitProductPrice, FitProductPrices } from './valuation/price-product.ts';
export type { ExpiryShock, MarketShocks, ScenarioDefinition } from './valuation/scenario.ts';
export type { ScenarioGrid, ScenarioList } from './valuation/scenario-list.ts';
export type { Shock } from './valuation/shocks.ts';
export type { RiskResult, Valuation, ValueOptions } from './valuation/value-book.ts';
export type { BookValue, Scenario, ScenarioOptions } from './valuation/value-positions.ts';
export { countScenarios, valuePositions } from './valuation/value-positions.ts';
export type { VarianceSwaps } from './valuation/variance-swap.ts';
export type { VegaBucketOptions, VegaBuckets, VegaGrid } from './valuation/vega-buckets.ts';
