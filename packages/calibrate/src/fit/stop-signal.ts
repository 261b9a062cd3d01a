/**
 * Runs `task` under a signal that joins both. Gives undefined if `stopSignal` interrupts it, and rejects if `signal` does.
 * A `stopSignal` that is already aborted does not interrupt, so that a stopped fit can still check its result.
 */
export async function runUntilStopped<Result>(
  { signal, stopSignal }: { readonly signal?: AbortSignal; readonly stopSignal?: AbortSignal },
  task: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const signals = [signal, stopSignal?.aborted ? undefined : stopSignal].filter((entry) => entry !== undefined);
  try {
    return await task(AbortSignal.any(signals));
  } catch (error) {
    if (stopSignal?.aborted && error === stopSignal.reason && !signal?.aborted) return undefined;
    throw error;
  }
}
