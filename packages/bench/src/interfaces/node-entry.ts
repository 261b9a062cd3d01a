// Usage: node node-entry.ts WORKLOAD, in the directory of the input files. Prints its timing as JSON.
import { openAsBlob } from 'node:fs';
import { measureWorkload } from './workloads.ts';

console.log(JSON.stringify(await measureWorkload(process.argv[2], openAsBlob)));
