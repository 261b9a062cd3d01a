// The entry point of a thread of rows/format-pool.ts.
import { parentPort } from 'node:worker_threads';
import { formatPart } from './rows/format-part.ts';
import { unpackPart } from './rows/packed-part.ts';

parentPort?.on('message', (part) => {
  const bytes = formatPart(unpackPart(part));
  parentPort?.postMessage(bytes, [bytes.buffer]);
});
