/** @module @surr/pricing */

export type { ModelName, ModelSource, ParamsOf } from './catalog.ts';
export { getModel, getSavedModel, listModels } from './catalog.ts';
export type { CashDividend } from './core/cash-dividends.ts';
export { discountDividends } from './core/cash-dividends.ts';
export type { CharacteristicFunction, PlainCharacteristicFunction } from './core/characteristic-function.ts';
export type { ClosedForm } from './core/closed-form.ts';
export type { Complex } from './core/complex.ts';
export {
  addComplex,
  expm1Complex,
  invertComplex,
  log1pComplex,
  multiplyComplex,
  scaleComplex,
  shiftComplex,
  sqrtComplex,
  subtractComplex,
} from './core/complex.ts';
export type { CashDividendOptions, ContractColumns } from './core/contract-columns.ts';
export { mapContracts } from './core/contracts.ts';
export { getSmileFeatures } from './core/default-features.ts';
export type { FunctionModel, SurrogateModel } from './core/define-model.ts';
export { defineModel } from './core/define-model.ts';
export type { Differentiable, Linearization } from './core/differentiable.ts';
export type { Dynamics, PlainDynamics } from './core/dynamics.ts';
export type {
  Engine,
  EngineCapabilities,
  Evaluation,
  Model,
  PreparedEngine,
  PrepareOptions,
  VolContracts,
} from './core/engine.ts';
export { evaluateEngine, prepareEvaluation } from './core/evaluate.ts';
export type { ExpiryGroup } from './core/expiries.ts';
export { checkVolContracts, getAtmVol, groupByExpiry } from './core/expiries.ts';
export { NON_VANILLA_TERMS } from './core/extra-fields.ts';
export type { FactorDiffusion, MarkovFactor, SlowMarkovFactor } from './core/factor-diffusion.ts';
export { countParameters, createLayout, createNamedLayout, getCurveTimes } from './core/layout.ts';
export type { ModelDefinition } from './core/model.ts';
export type { Batch, ForwardOption, OptionType, SpotOption } from './core/option-fields.ts';
export type { Layout, Parameter, SearchLayout, SearchPurpose } from './core/parameter-vector.ts';
export type { AtmTermStructure, Interval, ParameterDefinition, ValidRange } from './core/parameters.ts';
export { checkParams } from './core/parameters.ts';
export { checkPrepareOptions, requireMaxWork } from './core/prepare-options.ts';
export type { SmileFeatures, SmileSlice, TrainingSettings } from './core/smile-features.ts';
export type { LognormalJumps, SpotDiffusion, VolFactor } from './core/spot-diffusion.ts';
export type { StatusName } from './core/status.ts';
export { Status, statusName } from './core/status.ts';
export type { Steps } from './core/steps.ts';
export type { VarianceLaw } from './core/variance-law.ts';
export { ENGINE_VERSION } from './core/version.ts';
export { createEngine, getModelVols, hasVolEngine } from './engines.ts';
export type { Estimate, ModelContext } from './market/bump.ts';
export { summarizeReplicates } from './market/bump.ts';
export type { Market, MarketQuotes } from './market/market.ts';
export { createMarket, getDiscount, getDividendValue, getForward } from './market/market.ts';
export type { RateCurve } from './market/rate-curve.ts';
export { findIntervalEnd, getZeroRates } from './market/rate-curve.ts';
export type { SpotRange } from './market/spot.ts';
export { getSpotRange } from './market/spot.ts';
export type { ClockSchedule, TimeSpan, TradingClock } from './market/trading-clock.ts';
export { createTradingClock, SCHEDULE_HORIZON } from './market/trading-clock.ts';
export type { LocalSmiles, VolSurface } from './market/vol-surface.ts';
export type { GreekArrays, ImpliedVols } from './methods/black/batch.ts';
export { getOutOfTheMoneyPrice } from './methods/black/formula.ts';
export type { Greeks } from './methods/black/greeks.ts';
export type { PathBatch, PathOptions } from './methods/monte-carlo/paths.ts';
export type { SampledSmiles, SearchPaths, SmileRequest, SmileSampler } from './methods/monte-carlo/search-smiles.ts';
export { createSmileSampler, planSmileSampling } from './methods/monte-carlo/search-smiles.ts';
export type { MonteCarloOptions, MonteCarloVols } from './methods/monte-carlo/vols.ts';
export type { VixSmile } from './methods/vix/smile.ts';
export { priceVixSmile } from './methods/vix/smile.ts';
export { bergomiEngine, bergomiVols } from './models/bergomi/bergomi.ts';
export type { ForwardVariance } from './models/bergomi/forward-variance.ts';
export type { BergomiParams } from './models/bergomi/params.ts';
export { bergomi2fEngine, bergomi2fVols } from './models/bergomi-2f/bergomi-2f.ts';
export type { Bergomi2fParams } from './models/bergomi-2f/params.ts';
export {
  americanGreekArrays,
  americanGreeks,
  americanImpliedVol,
  americanImpliedVols,
  americanPrice,
  americanPrices,
  earlyExercisePremium,
} from './models/black-scholes/american/american.ts';
export type { AmericanOption, AmericanQuote, AmericanTerms } from './models/black-scholes/american/fields.ts';
export type { Black76Option, Black76Quote } from './models/black-scholes/black-76.ts';
export {
  black76GreekArrays,
  black76Greeks,
  black76ImpliedVol,
  black76ImpliedVols,
  black76Price,
  black76Prices,
} from './models/black-scholes/black-76.ts';
export type { BlackScholesOption, BlackScholesQuote } from './models/black-scholes/black-scholes.ts';
export {
  blackScholesGreekArrays,
  blackScholesGreeks,
  blackScholesPrice,
  blackScholesPrices,
  impliedVol,
  impliedVols,
} from './models/black-scholes/black-scholes.ts';
export type { InvertedContracts } from './models/black-scholes/invert-contracts.ts';
export { invertContracts } from './models/black-scholes/invert-contracts.ts';
export type { HestonParams } from './models/heston/cumulant.ts';
export type { HestonGreeks, HestonPriceOptions } from './models/heston/heston.ts';
export { hestonEngine, hestonGreeks, hestonPrice, hestonPrices, hestonVols } from './models/heston/heston.ts';
export type { ParSwapRates } from './models/hull-white/bootstrap.ts';
export { parSwapCurve } from './models/hull-white/bootstrap.ts';
export type { DiscountCurve, ZeroRates } from './models/hull-white/curve.ts';
export { zeroRateCurve } from './models/hull-white/curve.ts';
export type { SwaptionContracts } from './models/hull-white/engines.ts';
export { hullWhiteBondEngine, hullWhiteSwaptionEngine } from './models/hull-white/engines.ts';
export type { HullWhiteLevel, HullWhiteParams, HullWhiteVol } from './models/hull-white/hull-white.ts';
export { hullWhiteCurve } from './models/hull-white/hull-white.ts';
export type { Bond, BondOption } from './models/hull-white/prices.ts';
export {
  hullWhiteBermudanPrice,
  hullWhiteBermudanPrices,
  hullWhiteBondOptionPrice,
  hullWhiteBondOptionPrices,
  hullWhiteBondPrice,
  hullWhiteBondPrices,
  hullWhiteCapPrice,
  hullWhiteCapPrices,
  hullWhiteSwaptionPrice,
  hullWhiteSwaptionPrices,
} from './models/hull-white/prices.ts';
export type { BermudanSwaption, CapFloor, SwapTerms, Swaption } from './models/hull-white/swap.ts';
export { swapRate } from './models/hull-white/swap.ts';
export type { PriceQuote, VolQuote, VolType } from './models/hull-white/vol-quotes.ts';
export {
  capImpliedVol,
  capPriceFromVol,
  swaptionImpliedVol,
  swaptionPriceFromVol,
  VOL_TYPES,
} from './models/hull-white/vol-quotes.ts';
export type { CheckErrors, CheckedExpiry, LeverageCheck } from './models/leverage/check.ts';
export type { ConditionalVariance } from './models/leverage/conditional-variance.ts';
export type { LeverageEngine } from './models/leverage/engine.ts';
export { checkLeverageModel, loadLeverageEngine } from './models/leverage/load-engine.ts';
export type { VolShift } from './models/leverage/shifted-surface.ts';
export { createLocalVolModel } from './models/local-vol/model.ts';
export { createMovedSurface } from './models/local-vol/moved-surface.ts';
export type { PriceTable } from './models/local-vol/price-table.ts';
export type { LocalVolParams, LocalVolSlice, SliceLayout } from './models/local-vol/slice.ts';
export {
  interpolateCoefficients,
  LOCAL_VOL,
  LOCAL_VOL_RANGES,
  MAX_SLICE_COUNT,
  requireLocalVolParams,
} from './models/local-vol/slice.ts';
export type { SliceProblem } from './models/local-vol/stepper.ts';
export { LocalVolStepper } from './models/local-vol/stepper.ts';
export type { LocalVolSurface } from './models/local-vol/surface.ts';
export { createLocalVolSurface, createTabulatedSurface } from './models/local-vol/surface.ts';
export type { QuinticParams } from './models/quintic/params.ts';
export { quinticModel } from './models/quintic/quintic.ts';
export type { RoughBergomiParams } from './models/rough-bergomi/params.ts';
export { roughBergomiEngine, roughBergomiVols } from './models/rough-bergomi/rough-bergomi.ts';
export type { PricedContracts, PricingMethod, PricingModel } from './price-contracts.ts';
export { getPricingMethod, priceContracts } from './price-contracts.ts';
export { priceProduct } from './price-product.ts';
export type { VixContracts, VixOptions, VixPrices } from './price-vix-options.ts';
export { priceVixOptions, VIX_WINDOW } from './price-vix-options.ts';
export type { FlatMarket, PricingContext } from './pricing-context.ts';
export type { SimulatedProduct } from './product-pricing/model-changes.ts';
export { prepareSimulatedProduct } from './product-pricing/model-changes.ts';
export type { ProductPrices } from './product-pricing/price-products.ts';
export { priceProductsIn } from './product-pricing/price-products.ts';
export type {
  EuropeanMark,
  Outcome,
  ProductGreeks,
  ProductMethod,
  ProductOptions,
  ProductPrice,
  ProductSetting,
} from './product-pricing/types.ts';
export { PRODUCT_METHODS } from './product-pricing/types.ts';
export type { ValueLevel } from './product-scenarios/levels.ts';
export type {
  ProductScenario,
  ProductSource,
  ScenarioPrice,
  ScenarioPricer,
  ScenarioSampler,
} from './product-scenarios/scenario-pricer.ts';
export { createScenarioPricer } from './product-scenarios/scenario-pricer.ts';
export type { American } from './products/american.ts';
export type { Asian } from './products/asian.ts';
export type { Autocallable, BarrierSchedule, BarrierShifts } from './products/autocallable.ts';
export type { Barrier } from './products/barrier.ts';
export type { Cliquet } from './products/cliquet.ts';
export type { CustomProduct } from './products/custom.ts';
export type { Digital } from './products/digital.ts';
export type { European } from './products/european.ts';
export type { OptionFields, ProductFields, Time } from './products/fields.ts';
export type { ForwardStart } from './products/forward-start.ts';
export type { Product, ProductKind } from './products/product.ts';
export type { ReturnFields } from './products/returns.ts';
export type { EuropeanTerms } from './products/terms.ts';
export type { VarianceSwap } from './products/variance-swap.ts';
export { simulatePaths } from './simulate-paths.ts';
