import {
  checkFields,
  createInputError,
  createIntervalRule,
  type FieldSchemas,
  optional,
  positive,
  requireNumber,
  requireNumberArray,
  requireSignal,
} from '@surr/kernel';
import { black76ImpliedVol, type ForwardStart } from '@surr/pricing';
import type { MarketFit } from '../../valuation/market-fit.ts';
import type { SurfaceFit } from '../local-vol/surface-fit.ts';

export interface ForwardSmileOptions {
  /** Years to the fixing of the strike. By default half of the horizon, or 1 if that is less. */
  readonly start?: number;
  /** Years to the expiry. By default 1.25 x `start`. */
  readonly expiry?: number;
  /** The strike over the forward as it is at `start`, from 0.1 to 5. By default from -2.5 to 1.5 deviations. */
  readonly moneyness?: readonly number[];
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** A vol is NaN where the option's price has none. */
export interface ForwardSmile extends Required<Omit<ForwardSmileOptions, 'signal'>> {
  /** The implied vol at each `moneyness` under the leverage fit, as a decimal. */
  readonly vols: readonly number[];
  /** The same vols under the surface's local vol. */
  readonly localVolModelVols: readonly number[];
  /** Today's smile, for an expiry as far away as this one is from `start`. */
  readonly spotVols: readonly number[];
}

const DEFAULT_DEVIATIONS = Array.from({ length: 17 }, (_, i) => -2.5 + i / 4);
/** Over the ATM deviation. It is about 0.25% of the vol at the money. */
const RELATIVE_TOLERANCE = 1e-3;

function describeOptions(): FieldSchemas<ForwardSmileOptions> {
  return {
    start: optional(requireNumber(positive)),
    expiry: optional(requireNumber(positive)),
    moneyness: optional(requireNumberArray(createIntervalRule(0.1, 5))),
    signal: optional(requireSignal()),
  };
}

export async function priceForwardSmile(
  fit: MarketFit & { readonly horizon: number },
  surface: SurfaceFit,
  options: ForwardSmileOptions,
): Promise<ForwardSmile> {
  const {
    start = Math.min(fit.horizon / 2, 1),
    expiry = 1.25 * start,
    signal,
  } = checkFields('options', options, describeOptions);
  if (!(expiry > start && expiry <= fit.horizon)) {
    const reason = `must be after start, ${start}, and at most the horizon, ${fit.horizon}, got ${expiry}`;
    throw createInputError(RangeError, 'expiry', reason);
  }
  const tenor = expiry - start;
  const deviation = Math.min(surface.getVols({ expiry, moneyness: 1 })[0] * Math.sqrt(tenor), 0.9);
  const moneyness = Array.from(options.moneyness ?? DEFAULT_DEVIATIONS.map((count) => Math.exp(count * deviation)));
  const growth = fit.getForward(expiry) / fit.getForward(start);
  const products = moneyness.map(
    (ratio): ForwardStart => ({
      kind: 'forwardStart',
      type: ratio < 1 ? 'put' : 'call',
      strikeRatio: ratio * growth,
      start,
      expiry,
    }),
  );
  const unit = fit.getForward(expiry) * fit.getDiscount(expiry);
  const priceVols = async (source: MarketFit): Promise<number[]> => {
    const results = await source.priceProduct(products, {
      tolerance: RELATIVE_TOLERANCE * deviation,
      method: 'monteCarlo',
      signal,
    });
    return results.map(({ price }, i) =>
      price > 0
        ? black76ImpliedVol({
            type: products[i].type,
            forward: 1,
            strike: moneyness[i],
            expiry: tenor,
            price: price / unit,
          })
        : Number.NaN,
    );
  };
  const spotVols = Array.from(surface.getVols({ expiry: tenor, moneyness }));
  return {
    start,
    expiry,
    moneyness,
    vols: await priceVols(fit),
    localVolModelVols: await priceVols(surface),
    spotVols,
  };
}
