// A browser's worker, whose name is a workload's. Posts its timing.
import { measureWorkload } from './workloads.ts';

measureWorkload(self.name, async (name) => (await fetch(name)).blob()).then(postMessage, reportError);
