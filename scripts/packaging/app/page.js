import { drawReport } from '@surr/report';
import { fetchFile, runJob } from './job.js';

async function runOnPage() {
  const { report, ...result } = await runJob(fetchFile);
  await drawReport(document.body.appendChild(document.createElement('div')), report);
  return result;
}

function runInWorker() {
  return new Promise((resolve, reject) => {
    const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.onmessage = ({ data: { error, report: _, ...result } }) => {
      worker.terminate();
      if (error) reject(new Error(error));
      else resolve(result);
    };
  });
}

globalThis.jobs = { runOnPage, runInWorker };
