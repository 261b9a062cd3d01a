import { fstatSync, writeFileSync } from 'node:fs';
import { formatMessage } from './flag-names.ts';

/** Characters that can control a terminal, break a line or change the text direction. */
const CONTROL_CHARACTERS = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;
const NON_LAYOUT_CONTROL_CHARACTERS = new RegExp(`[${CONTROL_CHARACTERS.source}--[\\t\\n]]`, 'gv');

/** Escapes control characters as JSON does. Apply it to any text from a file before `printLines`. */
export function escapeControlCharacters(text: string): string {
  return text.replace(CONTROL_CHARACTERS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** As `escapeControlCharacters`, but preserves tabs and line breaks. */
export function escapeMultilineText(text: string): string {
  // The test takes half the time of the search.
  return /^[ -~\n]*$/.test(text) ? text : text.replace(NON_LAYOUT_CONTROL_CHARACTERS, escapeControlCharacters);
}

const stdoutState = { isClosed: false, exitOnClose: true };

/** For a command with files to save: if standard output closes, its text is discarded and the command continues. */
export function continueAfterStdoutCloses(): void {
  stdoutState.exitOnClose = false;
}

/** An early exit keeps the exit status of the failures reported so far. */
export function handleStdoutError(error: NodeJS.ErrnoException): void {
  if (stdoutState.isClosed) return;
  stdoutState.isClosed = true;
  // EPIPE means that a consumer such as `head` has closed the pipe.
  if (error.code !== 'EPIPE')
    reportFailure(new Error(`Cannot write standard output: ${error.message}`, { cause: error }));
  if (stdoutState.exitOnClose) process.exit();
}

export function printLines(...lines: readonly string[]): Promise<void> {
  return printText(`${lines.join('\n')}\n`);
}

/** Writes `text` to standard output, and resolves once it is flushed, which applies backpressure. */
export async function printText(text: string | Uint8Array): Promise<void> {
  if (stdoutState.isClosed) return;
  try {
    // Node's stdout stream to a file does not report a partial write on a full disk.
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
    else
      await new Promise((resolve, reject) => process.stdout.write(text, (error) => (error ? reject : resolve)(error)));
  } catch (error) {
    handleStdoutError(error as Error);
  }
}

/** One line of JSON, which parses to the same value and is safe on a terminal. */
export function formatJsonLine(value: unknown): string {
  return escapeControlCharacters(JSON.stringify(value));
}

export function printJson(value: unknown): Promise<void> {
  return printLines(formatJsonLine(value));
}

/** Writes one line to standard error. A message may quote an argument, so a Redis URL's credentials are redacted. */
export function printDiagnostic(message: string): void {
  process.stderr.write(`${escapeControlCharacters(message.replace(/(rediss?:\/\/).*@/gis, '$1***@'))}\n`);
}

/** Prints an error, and makes the exit status 1. */
export function reportFailure(error: unknown): void {
  printDiagnostic(`error: ${error instanceof Error ? formatMessage(error) : error}`);
  if (process.env.SURR_DEBUG) console.error(error);
  process.exitCode = 1;
}
