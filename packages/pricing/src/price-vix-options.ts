import {
  acceptAny,
  checkAndBroadcast,
  checkFields,
  createInputError,
  createIntervalRule,
  createPacer,
  type FieldSchemas,
  getBroadcastLength,
  type Numbers,
  optional,
  positive,
  requireNumber,
  requireSignal,
} from '@surr/kernel';
import { getModel, type ModelSource, type ParamsOf } from './catalog.ts';
import { getOptionSign, type OptionType } from './core/option-fields.ts';
import { checkParams } from './core/parameters.ts';
import { Status } from './core/status.ts';
import { priceVixSmile } from './methods/vix/smile.ts';

/** Each field is one value or a column. */
export interface VixContracts {
  /** The time to expiry, in years up to 100. */
  readonly expiry: Numbers;
  /** The strike, in index points. */
  readonly strike: Numbers;
  /** Whether the option is a call or a put. `call` by default. */
  readonly type?: OptionType | readonly OptionType[];
}

export interface VixOptions {
  /** The years after the expiry over which the index averages the forward variance: 30 / 365 by default. */
  readonly window?: number;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** One entry for each contract. */
export interface VixPrices {
  /** The future of the contract's expiry, in index points. */
  readonly futures: Float64Array;
  /** In index points, paid at the expiry and not discounted. */
  readonly prices: Float64Array;
  /** Black's vols on the future. */
  readonly vols: Float64Array;
  /** `undetermined`, with a vol of NaN, where the option has no time value: at expiry, or below the model's lowest index. */
  readonly status: Uint8Array;
}

export const VIX_WINDOW = 30 / 365;
const MAX_EXPIRY = 100;

function describePricing(): FieldSchemas<{ model: unknown; params: unknown }> {
  return { model: acceptAny(), params: acceptAny() };
}

function describeContracts(): FieldSchemas<VixContracts> {
  return { expiry: acceptAny(), strike: acceptAny(), type: acceptAny() };
}

function describeOptions(): FieldSchemas<VixOptions> {
  return { window: optional(requireNumber(createIntervalRule(1 / 365, 1))), signal: optional(requireSignal()) };
}

/** VIX futures and options under any model that has `createVarianceLaw`. Options of one expiry share one quadrature. */
export async function priceVixOptions<Source extends ModelSource>(
  pricing: { readonly model: Source; readonly params: ParamsOf<Source> },
  contracts: VixContracts,
  options: VixOptions = {},
): Promise<VixPrices> {
  const model = getModel(checkFields('pricing', pricing, describePricing).model);
  if (!model.createVarianceLaw) {
    throw createInputError(
      TypeError,
      'model',
      `must state its forward variance by createVarianceLaw, and ${model.name} does not`,
    );
  }
  const params = checkParams(model, pricing.params);
  const { window = VIX_WINDOW, signal } = checkFields('options', options, describeOptions);
  const { type = 'call' } = checkFields('contracts', contracts, describeContracts);
  const count = getBroadcastLength({ ...contracts });
  const expiries = checkAndBroadcast('expiry', contracts.expiry, count, createIntervalRule(0, MAX_EXPIRY));
  const strikes = checkAndBroadcast('strike', contracts.strike, count, positive);
  const [futures, prices, vols] = [0, 1, 2].map(() => new Float64Array(count));
  const status = new Uint8Array(count);
  const pace = createPacer(signal);

  for (const [expiry, rows] of Map.groupBy(expiries.keys(), (row) => expiries[row])) {
    await pace();
    rows.sort((a, b) => strikes[a] - strikes[b]);
    const law = model.createVarianceLaw(params, expiry, window);
    const smile = priceVixSmile(law, expiry, new Float64Array(rows.map((row) => strikes[row])));
    const { future } = smile;
    if (!Number.isFinite(future)) {
      throw createInputError(
        RangeError,
        'params',
        `must give a finite, nonnegative forward variance at expiry ${expiry}`,
      );
    }
    for (const [j, row] of rows.entries()) {
      const sign = getOptionSign(typeof type === 'string' ? type : type[row]);
      futures[row] = future;
      prices[row] = smile.timeValues[j] + Math.max(sign * (future - strikes[row]), 0);
      vols[row] = smile.vols[j];
      if (Number.isNaN(vols[row])) status[row] = Status.undetermined;
    }
  }
  return { futures, prices, vols, status };
}
