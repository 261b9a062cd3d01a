import type { Source } from '@surr/market';
import { InvalidArgumentError } from 'commander';

/** Parses an option's value. The library validates its range. */
export function parseNumberArgument(text: string): number {
  const value = Number(text);
  if (text.trim() === '' || !Number.isFinite(value)) throw new InvalidArgumentError('It must be a number, like 0.25.');
  return value;
}

/** Parses a decimal or a percentage, such as 0.05 or 5%. */
export function parseDecimalArgument(text: string): number {
  return text.trim().endsWith('%') ? parseNumberArgument(text.replace('%', '')) / 100 : parseNumberArgument(text);
}

/** Parses a list such as `1,2,6`. */
export function parseNumberList(text: string): number[] {
  return text.split(',').map(parseNumberArgument);
}

/** The source for a FILE argument, and its name in messages. */
export function resolveFileArgument(file: string): { source: Source; name: string } {
  return file === '-' ? { source: process.stdin, name: 'standard input' } : { source: file, name: file };
}

/** Parses a list such as `kappa=2,rho=-0.7`. Spaces around a name or a value are dropped, and names must be unique. */
export function parseKeyedList<Value>(text: string, parseValue: (value: string) => Value): Record<string, Value> {
  const entries = new Map<string, Value>();
  for (const entry of text.split(',')) {
    const [name, value, ...excess] = entry.split('=').map((part) => part.trim());
    if (!name || !value || excess.length > 0) {
      throw new InvalidArgumentError(`Each entry must be name=value, got '${entry}'.`);
    }
    if (entries.has(name)) throw new InvalidArgumentError(`The key ${name} is repeated.`);
    entries.set(name, parseValue(value));
  }
  return Object.fromEntries(entries);
}

export function parseKeyedStrings(text: string): Record<string, string> {
  return parseKeyedList(text, String);
}

export function parseKeyedNumbers(text: string): Record<string, number> {
  return parseKeyedList(text, parseNumberArgument);
}

/** A date stays text, which the library validates. */
export function parseDateOrNumber(text: string): string | number {
  return /^\s*\d{4}-/.test(text) ? text.trim() : parseNumberArgument(text);
}

export function parseExpiries(text: string): 'all' | (number | string)[] {
  if (text.toLowerCase() === 'all') return 'all';
  if (/\ball\b/i.test(text)) throw new InvalidArgumentError('all cannot be combined with other expiries.');
  return text.split(',').map(parseDateOrNumber);
}
