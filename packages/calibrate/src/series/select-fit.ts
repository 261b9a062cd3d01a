import {
  adviseOption,
  checkFields,
  checkValue,
  composeMessage,
  createPacer,
  type FieldSchemas,
  type Message,
  optional,
  requireMatch,
  requireSignal,
  requireString,
} from '@surr/kernel';
import { describeRoot, UNNAMED } from '@surr/market';
import { FIT_FORMAT } from '../chain/chain-fit.ts';
import { requireSelector, type SnapshotSelector, selectSnapshots, type TimedEntry } from './select-snapshots.ts';

export interface SelectFitOptions {
  /**
   * The time of the fit, such as `2024-01-05`, `2024-01-05 15:45`, or `close` in a series of one day. Required if the
   * series has several fits.
   */
  readonly at?: SnapshotSelector;
  /** The ticker of the fit. Required if the series has several underlyings. */
  readonly underlying?: string;
  /** Aborts the call, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
}

/** Counts fits, and keeps what an error needs to describe them. */
interface Inventory {
  count: number;
  firstInstant: string;
  lastInstant: string;
  readonly underlyings: Set<string>;
}

function describeOptions(): FieldSchemas<SelectFitOptions> {
  return { at: optional(requireSelector()), underlying: optional(requireString()), signal: optional(requireSignal()) };
}

/**
 * Selects one saved fit, for `loadFit`, from a series of them: objects, or lines of JSON. It holds one day's selection
 * in memory. A `RangeError` describes the series if `at` and `underlying` select no fit or several.
 */
export async function selectFit(
  series: Iterable<string | object> | AsyncIterable<string | object>,
  options: SelectFitOptions = {},
): Promise<object> {
  const { at = 'all', underlying, signal } = checkFields('options', options, describeOptions);
  const isIterable = (value: unknown): boolean =>
    typeof value === 'object' && value !== null && (Symbol.iterator in value || Symbol.asyncIterator in value);
  checkValue('series', series, requireMatch('an iterable of saved fits, or of lines of JSON', isIterable));
  const [all, selected] = [createInventory(), createInventory()];
  const yieldIfDue = createPacer(signal);

  async function* readEntries(): AsyncGenerator<TimedEntry> {
    let lineNumber = 0;
    for await (const item of series) {
      lineNumber++;
      await yieldIfDue();
      if (typeof item === 'string' && item.trim() === '') continue;
      const entry = parseEntry(item, lineNumber);
      addToInventory(all, entry);
      if (!underlying || [UNNAMED, getTicker(underlying)].includes(getTicker(entry.underlying))) yield entry;
    }
  }

  let fit: TimedEntry | undefined;
  for await (fit of selectSnapshots(readEntries(), at)) addToInventory(selected, fit);
  if (fit && selected.count === 1) return fit;
  const { message, advisedOptions } = explainSelection(all, selected, options);
  throw Object.assign(new RangeError(message), { advisedOptions });
}

function getTicker(name: string): string {
  const { root, ticker } = describeRoot(name);
  return name === UNNAMED ? name : (ticker ?? root);
}

function parseEntry(item: string | object, lineNumber: number): TimedEntry {
  const isString = (value: unknown): boolean => typeof value === 'string';
  let entry: Partial<TimedEntry> & { format?: unknown };
  try {
    entry = (typeof item === 'string' ? JSON.parse(item.trim()) : item) ?? {};
  } catch (cause) {
    throw new SyntaxError(`Line ${lineNumber} is not JSON. ${(cause as Error).message}`, { cause });
  }
  if (entry.format === FIT_FORMAT.format && [entry.underlying, entry.valuation?.instant].every(isString))
    return entry as TimedEntry;
  const subject = lineNumber === 1 ? 'This' : `Entry ${lineNumber}`;
  throw new TypeError(
    `${subject} is not a saved fit: it must have a "format" of "${FIT_FORMAT.format}", an "underlying" and a "valuation"`,
  );
}

function createInventory(): Inventory {
  return { count: 0, firstInstant: '', lastInstant: '', underlyings: new Set() };
}

function addToInventory(inventory: Inventory, { underlying, valuation: { instant } }: TimedEntry): void {
  if (inventory.count++ === 0 || instant < inventory.firstInstant) inventory.firstInstant = instant;
  if (instant > inventory.lastInstant) inventory.lastInstant = instant;
  inventory.underlyings.add(underlying);
}

function formatSelector(instant: string): string {
  return instant.slice(0, 16).replace('T', ' ');
}

function describeInventory({ count, firstInstant, lastInstant, underlyings }: Inventory): string {
  const [first, last] = [firstInstant, lastInstant].map(formatSelector);
  const times = first === last ? `at ${first}` : `from ${first} to ${last}`;
  return `${count} fit${count > 1 ? 's' : ''} of ${[...underlyings].join(', ')} ${times}`;
}

function explainSelection(all: Inventory, selected: Inventory, { at, underlying }: SelectFitOptions): Message {
  if (all.count === 0) return composeMessage`There is no saved fit`;
  if (selected.count === 0) {
    const selection = [underlying && `of ${underlying}`, at && `at ${at}`].filter(Boolean).join(' ');
    return composeMessage`There is no fit ${selection}: the series has ${describeInventory(all)}`;
  }
  const found = `The series has ${describeInventory(selected)}`;
  if (selected.underlyings.size > 1) return composeMessage`${found}; select one with ${adviseOption('underlying')}`;
  return composeMessage`${found}; select one with ${adviseOption('at')}, such as "${formatSelector(selected.lastInstant)}"`;
}
