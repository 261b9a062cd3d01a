// Contracts may carry a caller's own fields, such as an id. This module refuses those that would change the result.
// It does not import the schemas, so that a scalar pricer can use it alone.
import { createInputError } from './input-error.ts';
import { isMisspelling, splitWords } from './nearest-name.ts';

/** Patterns are tested against a name as lower-case words: `riskFreeRate` is `risk free rate`. */
export interface ExtraFieldRules {
  /**
   * Other names of each optional field. They and its misspellings are refused unless the field itself is given. None by
   * default.
   */
  readonly synonyms?: Readonly<Record<string, RegExp | undefined>>;
  /**
   * Terms that the function cannot use. They are refused unless their value is empty or says "European". None by
   * default.
   */
  readonly unsupported?: RegExp;
}

function isNeutral(value: unknown): boolean {
  if (typeof value === 'object' && value) return 'length' in value && Array.from(value as []).every(isNeutral);
  return !value || /^(e|european|vanilla|none)$/i.test(value as string);
}

/** What `key` would mean: an optional field's name, `true` for an unsupported term, or `false` for neither. */
export function classifyExtraField(key: string, { synonyms = {}, unsupported }: ExtraFieldRules): string | boolean {
  const words = splitWords(key);
  if (Object.hasOwn(synonyms, key)) return false;
  if (unsupported?.test(words)) return true;
  return Object.keys(synonyms).find((field) => synonyms[field]?.test(words) || isMisspelling(key, field)) ?? false;
}

/** Why `record[key]`, given its `classification`, cannot be ignored. Undefined if it can. */
export function explainExtraField(
  record: Record<string, unknown>,
  key: string,
  classification: string | boolean,
): string | undefined {
  if (!classification || isNeutral(record[key])) return undefined;
  if (classification === true) return 'would change the result, and is not supported here';
  return record[classification] === undefined ? `is not a known field: did you mean ${classification}?` : undefined;
}

/** What one call site has seen. It starts empty. */
export interface ExtraFieldCache {
  /** An inline cache: the last harmless key at each position. */
  readonly harmlessKeys: string[];
  /** The cached result of `classifyExtraField` for each key. */
  readonly meanings: Map<string, string | boolean>;
}

const MAX_CACHED_KEY_COUNT = 1000;

/**
 * The test of extra fields that `checkFields` makes, alone, for functions that take tens of nanoseconds. If the caller
 * has read `usedFieldCount` defined fields and `record` has no more, there is nothing to test.
 */
export function checkExtraFields(
  record: object,
  rules: ExtraFieldRules,
  cache: ExtraFieldCache,
  usedFieldCount = 0,
): void {
  let fieldCount = 0;
  for (const _ in record) fieldCount++;
  if (fieldCount !== usedFieldCount) checkEachKey(record, rules, cache);
}

function checkEachKey(record: object, rules: ExtraFieldRules, cache: ExtraFieldCache): void {
  const { harmlessKeys } = cache;
  let position = 0;
  for (const key in record) {
    // Comparing only strings keeps this a pointer comparison.
    if (key !== (position < harmlessKeys.length ? harmlessKeys[position] : ''))
      harmlessKeys[position] = checkKey(record, key, rules, cache) ? key : '';
    position++;
  }
}

/** Returns whether `key` is harmless whatever its value. */
function checkKey(record: object, key: string, rules: ExtraFieldRules, { meanings }: ExtraFieldCache): boolean {
  if (meanings.size > MAX_CACHED_KEY_COUNT) meanings.clear();
  const classification = meanings.getOrInsertComputed(key, () => classifyExtraField(key, rules));
  const reason = explainExtraField(record as Record<string, unknown>, key, classification);
  if (reason) throw createInputError(TypeError, key, reason);
  return !classification;
}
