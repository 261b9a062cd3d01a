import {
  checkFields,
  createIntegerRule,
  DEVICES,
  type FieldSchemas,
  optional,
  positive,
  requireBoolean,
  requireChoice,
  requireFunction,
  requireNumber,
  requireSignal,
  type Schema,
} from '@surr/kernel';
import type { PrepareOptions } from './engine.ts';

export function requireMaxWork(): Schema {
  return requireNumber({ text: 'above 0, or Infinity', accepts: (maxWork) => maxWork > 0 });
}

function describePrepareOptions(): FieldSchemas<PrepareOptions> {
  return {
    tolerance: optional(requireNumber(positive)),
    seed: optional(requireNumber(createIntegerRule(0))),
    commonRandomNumbers: optional(requireBoolean()),
    maxWork: optional(requireMaxWork()),
    extrapolate: optional(requireBoolean()),
    skipUnresolved: optional(requireBoolean()),
    device: optional(requireChoice(DEVICES)),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

/** For the first line of an engine's `prepare`. */
export function checkPrepareOptions(options: PrepareOptions = {}): PrepareOptions {
  return checkFields('options', options, describePrepareOptions);
}
