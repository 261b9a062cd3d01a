import {
  acceptAny,
  checkFields,
  type FieldSchemas,
  nonNegative,
  optional,
  positive,
  requireArray,
  requireBoolean,
  requireChoice,
  requireNumber,
  requireRecord,
  requireString,
} from '@surr/kernel';
import { hullWhiteSwaptionPrices, swaptionPriceFromVol } from '@surr/pricing';
import { checkAgreement } from '../chain/saved/consistency.ts';
import { parseFitJson } from '../chain/saved/load-fit.ts';
import { describeSwaptionSnapshot } from './calibrate-swaptions.ts';
import { createSwaptionFit, getVolFactor, SWAPTION_FIT_FORMAT, type SwaptionFit } from './swaption-fit.ts';

type SavedFit = Omit<SwaptionFit, 'curve' | 'value'>;

/** Relative. Runtimes may round `Math` functions differently. */
const MAX_PRICE_GAP = 1e-8;

function describeSavedFit(): FieldSchemas<SavedFit> {
  return {
    format: requireChoice([SWAPTION_FIT_FORMAT.format]),
    version: requireChoice([SWAPTION_FIT_FORMAT.version]),
    model: requireChoice(['hull-white']),
    ...describeSwaptionSnapshot(),
    params: requireRecord(acceptAny()),
    stdErrors: requireRecord(acceptAny()),
    stopReason: requireString(),
    message: requireString(),
    coterminal: optional(requireNumber(positive)),
    modelVol: requireArray(requireNumber(positive)),
    isFitted: requireArray(requireBoolean()),
    rmseBp: requireNumber(nonNegative),
  };
}

/** Opens a saved `SwaptionFit`, given its JSON text or the parsed object, and reprices every quote. */
export function loadSwaptionFit(json: string | object): SwaptionFit {
  const saved = checkFields(
    'fit',
    (typeof json === 'string' ? parseFitJson(json) : json) as SavedFit,
    describeSavedFit,
  );
  // JSON writes an infinite standard error as null.
  const stdErrors = Object.fromEntries(
    Object.entries(saved.stdErrors).map(([name, error]) => [name, error ?? Infinity]),
  );
  const fit = createSwaptionFit({ ...saved, stdErrors });
  const { curve, params, quotes, modelVol, isFitted, volType, frequency } = fit;
  const { expiry, tenor } = quotes;
  checkAgreement(
    [modelVol, isFitted, quotes.vol].every(({ length }) => length === expiry.length),
    'modelVol',
    'quotes',
  );
  const prices = hullWhiteSwaptionPrices({ ...params, curve }, { type: 'payer', expiry, tenor, frequency });
  const hasSameVols = prices.every((price, row) => {
    const quote = {
      expiry: expiry[row],
      tenor: tenor[row],
      frequency,
      volType,
      vol: modelVol[row] * getVolFactor(fit),
    };
    return Math.abs(swaptionPriceFromVol(curve, { type: 'payer', ...quote }) / price - 1) <= MAX_PRICE_GAP;
  });
  checkAgreement(hasSameVols, 'params', 'modelVol');
  return fit;
}
