import { writeFile } from 'node:fs/promises';
import * as calibrateNode from '@surr/calibrate/node';
import * as dataNode from '@surr/data/node';
import * as queue from '@surr/data/queue';
import * as modelsNode from '@surr/models/node';
import { openDevice } from '@surr/nn';
import { runJob } from './job.js';

/** Runs the job on the files in `directory`, and writes its report to `reportPath`. */
export async function runOnServer(directory, reportPath) {
  const { html, report: _, ...result } = await runJob((name) => `${directory}/${name}`);
  await writeFile(reportPath, html);
  // The entries that need Node or an optional package must bundle as well.
  const exportNames = [calibrateNode, dataNode, queue, modelsNode].flatMap(Object.keys).sort();
  const deviceError = await openDevice('webgpu').catch((error) => error.message);
  return { ...result, exportNames, deviceError };
}
