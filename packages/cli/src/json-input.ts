// Reads a file of JSON that a user wrote: one value, or one object on each line.
import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { resolveFileArgument } from './arguments.ts';

const MAX_BYTE_COUNT = 2 ** 26;

async function readText(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let byteCount = 0;
  for await (const chunk of file === '-' ? process.stdin : createReadStream(file)) {
    byteCount += chunk.length;
    if (byteCount > MAX_BYTE_COUNT) throw new Error(`it is larger than the limit of ${MAX_BYTE_COUNT / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  if (!isUtf8(bytes)) throw new Error('it is not UTF-8 text; save it in that encoding');
  return new TextDecoder().decode(bytes);
}

/** `JSON.parse` keeps the last of two equal keys, which would drop a value of the user's. `text` is valid JSON. */
function checkUniqueKeys(text: string): void {
  const openObjects: Set<string>[] = [];
  for (const [token, string, colon] of text.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g)) {
    if (token === '{') openObjects.push(new Set());
    if (token === '}') openObjects.pop();
    if (!colon) continue;
    const keys = openObjects[openObjects.length - 1];
    if (keys.has(JSON.parse(string))) throw new Error(`the field ${string} is given twice in one object`);
    keys.add(JSON.parse(string));
  }
}

function parseJson(text: string): unknown {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim() !== '');
  if (lines.length === 0) throw new Error('it is empty');
  const isJsonLines = lines.length > 1 && lines.every((line) => /^\s*\{.*\}\s*$/.test(line));
  const content = isJsonLines ? lines.map((line) => JSON.parse(line)) : JSON.parse(text);
  checkUniqueKeys(text);
  return content;
}

/** `file` may be `-`, for standard input. Any error, also one from `convert`, is prefixed with the file's name. */
export async function readJsonFile<Result>(file: string, convert: (content: unknown) => Result): Promise<Result> {
  try {
    return convert(parseJson(await readText(file)));
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    const problem =
      code === 'ENOENT' ? 'no such file' : cause instanceof SyntaxError ? `it is not JSON: ${message}` : message;
    throw new Error(`${resolveFileArgument(file).name}: ${problem}`, { cause });
  }
}
