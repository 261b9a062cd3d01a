import { fetchFile, runJob } from './job.js';

runJob(fetchFile).then(postMessage, (error) => postMessage({ error: `${error}\n${error.stack}` }));
