/** An invalid argument: a `TypeError` for the wrong kind of value, a `RangeError` for the wrong value. */
export interface InputError extends Error {
  /** The argument or field, as a path such as `strike` or `forwardVariance.times`. */
  readonly field: string;
  /** The element of `field`, and so the row of a batch, if one is at fault. */
  readonly index?: number;
  /** The message without the field and index, such as `must be positive and finite, got -1`. */
  readonly reason: string;
}

export function createInputError(
  ErrorType: TypeErrorConstructor | RangeErrorConstructor,
  field: string,
  reason: string,
  index?: number,
): InputError {
  const message = `${index === undefined ? field : `${field}[${index}]`} ${reason}`;
  return Object.assign(new ErrorType(message), { field, index, reason });
}

export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && 'field' in error && 'reason' in error;
}

/** A value as an error message shows it. */
export function formatValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (value instanceof Promise) return 'a promise, which needs await';
  if (typeof value === 'object' && value !== null) return 'length' in value ? 'an array' : 'an object';
  return String(value);
}
