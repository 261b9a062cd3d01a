// Opens a file of one saved fit, or of a series of them as `surr calibrate --json` prints it.
import { createReadStream, statSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import type { ChainFit, SelectFitOptions, SurfaceFit, SwaptionFit } from '@surr/calibrate';
import { type EngineFlags, selectLoadOptions } from './engines.ts';
import { formatMessage } from './flag-names.ts';
import { identifyFile } from './outputs/file-kinds.ts';

export interface FitFlags extends EngineFlags, Pick<SelectFitOptions, 'at' | 'underlying'> {}

export type AnyFit = ChainFit | SurfaceFit;

const SWAPTION_FORMAT = 'surr-swaption-fit';
const PREFIX_BYTES = 4096;
const HISTORY_PROBLEM =
  'it is a history, which has no forwards or discounts to value with; save the fits with `surr calibrate --json > fits.jsonl`';

/** Opens a fit to options on a spot. */
export async function openFit(file: string, flags: FitFlags): Promise<AnyFit> {
  const fit = await openSavedFit(file, flags);
  if (!isSwaptionFit(fit)) return fit;
  throw new Error(`${file} is a fit to swaptions, which only \`surr price --fit\` with a book of swaptions takes`);
}

/** Empty for a fit with no date. */
export function describeFitTime({ valuation }: AnyFit): string {
  return valuation.basis === 'nominal' ? '' : ` at ${valuation.instant}`;
}

export function isSwaptionFit(fit: object): fit is SwaptionFit {
  return 'format' in fit && fit.format === SWAPTION_FORMAT;
}

export async function openSavedFit(file: string, flags: FitFlags): Promise<AnyFit | SwaptionFit> {
  const [{ loadFit, loadSwaptionFit, selectFit }, { isInputError }] = await Promise.all([
    import('@surr/calibrate'),
    import('@surr/kernel'),
  ]);
  const options = await selectLoadOptions(flags);
  try {
    const { at, underlying } = flags;
    await using entries = readEntries(file);
    const { value: first = '' } = await entries.next();
    async function* iterateEntries(): AsyncGenerator<string> {
      yield first;
      yield* entries;
    }
    if (first.includes(`"${SWAPTION_FORMAT}"`)) return loadSwaptionFit(await selectByDate(iterateEntries(), at));
    // These two describe a fit's position in its series.
    const { stale, rolled, ...fit } = (await selectFit(iterateEntries(), { at, underlying })) as Record<
      string,
      unknown
    >;
    return await loadFit(fit, options);
  } catch (cause) {
    if (isInputError(cause) && cause.field === 'at') throw cause;
    const { message, advisedOptions } = cause as Error & { advisedOptions?: [] };
    const problem = (await isHistory(file)) ? HISTORY_PROBLEM : formatMessage({ message, advisedOptions });
    throw new Error(`${file}: ${problem}`, { cause });
  }
}

/** A fit to swaptions has a date, and no time or underlying. */
async function selectByDate(entries: AsyncIterable<string>, date: string | undefined): Promise<object> {
  const fits = (await Array.fromAsync(entries)).filter((text) => text.trim()).map((text) => JSON.parse(text.trim()));
  const selected = fits.filter((fit) => date === undefined || fit?.date === date);
  if (selected.length === 1) return selected[0];
  const dates = fits[0]?.date ? `, from ${fits[0].date} to ${fits.at(-1)?.date}` : ', with no date';
  const problem = date === undefined ? 'select a date with --at' : `--at ${date} selects ${selected.length}`;
  throw new Error(`it has ${fits.length} fit${fits.length > 1 ? 's' : ''} to swaptions${dates}; ${problem}`);
}

/** Whether `file` is output of `surr calibrate`, as opposed to quotes. A pipe is not, since it cannot be read twice. */
export async function isFitFile(file: string): Promise<boolean> {
  if (!isRegularFile(file)) return false;
  const prefix = (await text(createReadStream(file, { end: PREFIX_BYTES }))).trim();
  if (/"surr-(swaption-)?fit"/.test(prefix)) return true;
  if (prefix.includes('rmseBp') && (await isHistory(file))) return true;
  return prefix.startsWith('{') && (await identifyFile(file)) === 'a saved fit';
}

function isRegularFile(file: string): boolean {
  return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** The lines of a JSON Lines file, or the fits in a JSON file of any other layout. */
async function* readEntries(file: string): AsyncGenerator<string, undefined> {
  const lines: string[] = [];
  let isJsonLines: boolean | undefined;
  for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
    if (line.trim() !== '') isJsonLines ??= /^\s*\{.*\}\s*$/s.test(line);
    if (isJsonLines === false) lines.push(line);
    else if (isJsonLines) yield line;
  }
  const json = lines.join('\n').trim();
  yield* json.startsWith('[') ? JSON.parse(json).map((fit: unknown) => JSON.stringify(fit)) : [json];
}

async function isHistory(file: string): Promise<boolean> {
  const { readHistory } = await import('@surr/calibrate/node');
  if (!isRegularFile(file)) return false;
  return readHistory(file).then(
    (rows) => rows.length > 0,
    () => false,
  );
}
