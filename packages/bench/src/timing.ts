// Also runs in a browser.

export interface Timing<Result> {
  readonly seconds: number;
  readonly firstSeconds: number;
  readonly result: Result;
}

const WARM_UP_MS = 300;
/** A shorter operation is repeated within each run. A browser's clock has steps of 5 µs. */
const MIN_RUN_MS = 1;

/**
 * Times the first call, lets the compiler and the workers warm up, then takes the best of `runCount` runs. No further
 * run starts after `maxSeconds` of them.
 */
export async function measureTime<Result>(
  runCount: number,
  operation: () => Result | Promise<Result>,
  maxSeconds = Infinity,
): Promise<Timing<Result>> {
  const measureRun = async (callCount: number): Promise<{ seconds: number; result: Result }> => {
    const start = performance.now();
    let result: Result | undefined;
    for (let call = 0; call < callCount; call++) {
      const pending = operation();
      result = pending instanceof Promise ? await pending : pending;
    }
    return { seconds: (performance.now() - start) / 1e3 / callCount, result: result as Result };
  };
  const warmUpEndTime = performance.now() + WARM_UP_MS;
  const first = await measureRun(1);
  let callCount = 1;
  while (performance.now() < warmUpEndTime) {
    if (1e3 * callCount * (await measureRun(callCount)).seconds < MIN_RUN_MS) callCount *= 2;
  }
  let seconds = Infinity;
  const endTime = performance.now() + 1e3 * maxSeconds;
  for (let run = 0; run < runCount && performance.now() < endTime; run++) {
    seconds = Math.min(seconds, (await measureRun(callCount)).seconds);
  }
  return { seconds, firstSeconds: first.seconds, result: first.result };
}
