// A book is valued in chunks, which bounds the temporary memory and the time between yields to the event loop.
import {
  createInputError,
  createPacer,
  type FieldSchemas,
  isInputError,
  optional,
  requireChoice,
  requireFunction,
  requireSignal,
} from '@surr/kernel';
import type { Contracts } from './book.ts';
import { CONVENTIONS, type ConventionOptions } from './conventions.ts';

/** The fewest rows for which a kernel uses threads. */
const CHUNK_SIZE = 16_384;

export interface RiskOptions extends ConventionOptions {
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Receives the number of completed rows and their total. */
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}

export interface Chunk extends Contracts {
  /** The index in the book of the chunk's first row. */
  readonly firstRow: number;
  readonly signal?: AbortSignal;
  /** Yields to the event loop if that is due, and throws if `signal` is aborted. */
  pause(): Promise<void> | undefined;
}

export function describeRiskOptions(): FieldSchemas<RiskOptions> {
  return {
    convention: optional(requireChoice(CONVENTIONS)),
    signal: optional(requireSignal()),
    onProgress: optional(requireFunction()),
  };
}

export async function forEachChunk(
  { kind, sign, strike, expiry, isAmerican, isVix }: Contracts,
  { signal, onProgress }: RiskOptions,
  processChunk: (chunk: Chunk) => Promise<void>,
): Promise<void> {
  const pause = createPacer(signal);
  const total = expiry.length;
  for (let firstRow = 0; firstRow < total; firstRow += CHUNK_SIZE) {
    const end = Math.min(firstRow + CHUNK_SIZE, total);
    await pause();
    await processChunk({
      kind: kind.subarray(firstRow, end),
      sign: sign.subarray(firstRow, end),
      strike: strike.subarray(firstRow, end),
      expiry: expiry.subarray(firstRow, end),
      isAmerican: isAmerican.subarray(firstRow, end),
      isVix: isVix.subarray(firstRow, end),
      firstRow,
      signal,
      pause,
    });
    onProgress?.({ done: end, total });
  }
}

/** Runs a pricer on some rows, and converts the index in its errors to a row of the book. */
export function runPricer<Result>(getBookRow: (index: number) => number, computeResult: () => Result): Result {
  try {
    return computeResult();
  } catch (error) {
    if (!isInputError(error) || error.index === undefined) throw error;
    throw createInputError(RangeError, error.field, error.reason, getBookRow(error.index));
  }
}
