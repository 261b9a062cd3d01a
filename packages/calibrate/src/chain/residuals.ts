import type { Snapshot } from '@surr/market';
import type { Interval } from '@surr/pricing';
import type { ListedExpiry } from '../valuation/calendar.ts';

/** Where the residual comes from. Each figure is an RMS over the quotes, in basis points of vol. */
export interface ErrorBudget {
  /** The repricing's standard error. */
  readonly engineNoiseBp: number;
  /** The surrogate minus the engine, with the engine's noise still in it. Absent if the final fit used no surrogate. */
  readonly surrogateDisagreementBp?: number;
  /** The residual with the engine's noise removed: the model's misfit. */
  readonly modelMisfitBp: number;
  /** Half the bid-ask spread. Absent without bids and asks. */
  readonly halfSpreadBp?: number;
  /** The fraction of the quotes whose model vol is between the bid and the ask. Absent without bids and asks. */
  readonly insideSpread?: number;
}

/** Residuals are the repriced model less the market. */
export interface FittedExpiry extends ListedExpiry, Pick<ErrorBudget, 'halfSpreadBp' | 'insideSpread'> {
  /** The number of fitted quotes. */
  readonly quotes: number;
  /** The RMS residual, in basis points of vol. */
  readonly rmseBp: number;
  /** The mean residual, in basis points of vol. */
  readonly meanBp: number;
  /** The residual of the largest magnitude, in basis points of vol. */
  readonly worstBp: number;
  /** The fitted quotes, as columns of equal length. */
  readonly smile: {
    /** The strikes, in increasing order. */
    readonly strike: readonly number[];
    /** The mid implied vols, as decimals. */
    readonly vol: readonly number[];
    /** The implied vols of the bids. Absent without bids and asks. */
    readonly bidVol?: readonly number[];
    /** The implied vols of the asks. Absent without bids and asks. */
    readonly askVol?: readonly number[];
    /** The model's implied vols, as decimals. */
    readonly modelVol: readonly number[];
  };
}

/** Multipliers of the three parts of a joint fit's loss, from 1e-6 to 1e6. Each is 1 by default. */
export interface MarketWeights {
  /** The multiplier of the SPX vol errors. 1 by default. */
  readonly spx?: number;
  /** The multiplier of the VIX vol errors. 1 by default. */
  readonly vix?: number;
  /** The multiplier of the VIX futures errors. 1 by default. */
  readonly futures?: number;
}

/** One listed expiry of a volatility index. The levels are in index points. */
export interface VixFuture extends Pick<ListedExpiry, 'date' | 'years'> {
  /** The future that the quotes imply. */
  readonly market: number;
  /** The model's future. */
  readonly model: number;
  /** Whether this expiry was part of the fit. */
  readonly fitted: boolean;
}

/** How a joint fit matches the VIX chain. A model vol is Black's on the model's future, or 0 with no time value. */
export interface VixReport
  extends Pick<Snapshot, 'underlying' | 'valuation'>,
    Pick<FittedExpiry, 'quotes' | 'rmseBp' | 'halfSpreadBp' | 'insideSpread'> {
  /** The RMS error of the futures over the fitted expiries, in index points. */
  readonly futuresRmse: number;
  /** The residuals and the smile of each fitted VIX expiry. */
  readonly expiries: readonly FittedExpiry[];
  /** The market's and the model's future at each listed VIX expiry. */
  readonly futures: readonly VixFuture[];
  /** The range of fitted VIX strikes, as ln(K / F) / (ATM vol x √T). */
  readonly deviations: Interval;
  /** The multipliers of the loss that the final fit used. */
  readonly weights: Required<MarketWeights>;
}
