// The fields that a valuation relies on. Others are passed through unchecked.
import {
  createIntegerRule,
  createIntervalRule,
  finite,
  nonNegative,
  optional,
  positive,
  requireArray,
  requireBoolean,
  requireChoice,
  requireFields,
  requireMatch,
  requireNumber,
  requireNumberArray,
  requireString,
  type Schema,
  selectSchema,
} from '@surr/kernel';
import { requireLocalVolParams } from '@surr/pricing';
import { isDate, isDateOrInstant } from '../../valuation/calendar.ts';

export function requireOpenObject(fields: Record<string, Schema>): Schema {
  return requireFields(fields, {});
}

function requireElements(minLength: number, array: Schema): Schema {
  const tooShort = requireMatch(`an array of ${minLength} or more elements`, () => false);
  return selectSchema((value) => (Array.isArray(value) && value.length >= minLength ? array : tooShort));
}

/** The fields that every kind of fit has: since version 1, and since version 2. */
function describeSharedFields(): [version1: Record<string, Schema>, version2: Record<string, Schema>] {
  const [text, positiveNumber, positiveNumbers] = [
    requireString(),
    requireNumber(positive),
    requireNumberArray(positive),
  ];
  const date = requireMatch('a date', (value) => typeof value === 'string' && isDate(value));
  const instant = requireMatch(
    'an instant with its offset',
    (value) => typeof value === 'string' && isDateOrInstant(value) && !isDate(value),
  );
  const listedExpiry = {
    date,
    root: text,
    settlement: instant,
    monthly: requireBoolean(),
    years: positiveNumber,
    forward: positiveNumber,
    discount: positiveNumber,
  };
  const smile = { strike: requireElements(1, positiveNumbers), vol: positiveNumbers, modelVol: positiveNumbers };
  const advisedOption = requireOpenObject({ name: text, offset: requireNumber(createIntegerRule(0)) });
  const version1 = {
    model: text,
    underlying: text,
    valuation: requireOpenObject({ instant, basis: text }),
    spot: optional(positiveNumber),
    quotes: requireNumber(createIntegerRule(1)),
    rmseBp: requireNumber(nonNegative),
    curve: requireElements(1, requireArray(requireOpenObject(listedExpiry))),
    expiries: requireElements(1, requireArray(requireOpenObject({ ...listedExpiry, smile: requireOpenObject(smile) }))),
  };
  const version2 = {
    ...version1,
    spot: positiveNumber,
    quotedSpot: optional(positiveNumber),
    exercise: requireChoice(['european', 'american']),
    dividends: requireArray(requireFields({ date, time: positiveNumber, amount: requireNumber(nonNegative) })),
    warnings: requireArray(text),
    warningDetails: requireArray(
      requireOpenObject({ code: text, message: text, advisedOptions: optional(requireArray(advisedOption)) }),
    ),
  };
  return [version1, version2];
}

export function createSurfaceSchema(): Schema {
  const [text, size] = [requireString(), requireNumber(nonNegative)];
  const leg = requireOpenObject({ date: text, root: text, strike: size });
  return requireOpenObject({
    ...describeSharedFields()[1],
    insideSpread: optional(requireNumber(createIntervalRule(0, 1))),
    outsideQuotes: requireArray(requireOpenObject({})),
    contradictions: optional(
      requireArray(
        requireOpenObject({ kind: text, legs: requireElements(2, requireArray(leg)), amount: optional(size) }),
      ),
    ),
    events: optional(requireArray(requireOpenObject({ date: text, from: size, to: size, move: size, basis: text }))),
    surface: requireLocalVolParams(),
  });
}

export function createFitSchema(version: number): Schema {
  const [text, positiveNumber] = [requireString(), requireNumber(positive)];
  const stdError = requireMatch('a number or null', (value) => value === null || typeof value === 'number');
  const fields = {
    ...describeSharedFields()[version - 1],
    params: requireOpenObject({}),
    derived: requireOpenObject({}),
    budget: requireOpenObject({ engineNoiseBp: requireNumber(nonNegative) }),
    stopReason: text,
    message: text,
    identifiability: requireOpenObject({
      stdErrors: requireOpenObject({}),
      weakDirections: requireArray(requireOpenObject({ stdError })),
    }),
  };
  if (version === 1) return requireOpenObject(fields);

  const samples = {
    expiry: positiveNumber,
    scale: positiveNumber,
    step: requireNumber(createIntervalRule(1e-3, 1)),
    firstNode: requireNumber(createIntegerRule(-1000, -2)),
    vols: requireElements(5, requireNumberArray(positive)),
    stdErrors: optional(requireNumberArray(finite)),
  };
  const [size, sizes] = [requireNumber(nonNegative), requireNumberArray(nonNegative)];
  const vixSmile = requireOpenObject({ strike: sizes, vol: sizes, modelVol: sizes });
  const vixExpiry = requireOpenObject({ date: text, years: positiveNumber, forward: positiveNumber, smile: vixSmile });
  const future = requireOpenObject({ date: text, years: size, market: size, model: size, fitted: requireBoolean() });
  return requireOpenObject({
    ...fields,
    vix: optional(
      requireOpenObject({
        underlying: text,
        rmseBp: size,
        insideSpread: optional(requireNumber(createIntervalRule(0, 1))),
        futuresRmse: size,
        expiries: requireElements(1, requireArray(vixExpiry)),
        futures: requireElements(1, requireArray(future)),
      }),
    ),
    tolerance: requireNumber(createIntervalRule(1e-6, 0.01)),
    surrogate: optional(
      requireFields({
        engine: text,
        params: requireOpenObject({}),
        smiles: requireElements(2, requireArray(requireFields(samples))),
      }),
    ),
  });
}
