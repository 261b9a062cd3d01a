const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Runs `work` and then `cleanUp`, even if `work` throws or a stop signal arrives. On a signal, `work` is aborted, and
 * the signal is raised again after `cleanUp`, as the parent process expects. If `requestStop` accepts a Ctrl-C,
 * `work` is left to end by itself instead.
 */
export async function runWithCleanup(
  work: (signal: AbortSignal) => Promise<void>,
  cleanUp: () => Promise<void>,
  requestStop: () => boolean,
): Promise<void> {
  const controller = new AbortController();
  const interruption = Promise.withResolvers<void>();
  let receivedSignal: NodeJS.Signals | undefined;
  // It stays installed during `cleanUp`: npx and timeout forward a signal that the process group also gets.
  const handleSignal = (signal: NodeJS.Signals): void => {
    receivedSignal ??= signal;
    if (signal === 'SIGINT' && requestStop()) return;
    interruption.resolve();
    controller.abort();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, handleSignal);
  try {
    await Promise.race([work(controller.signal), interruption.promise]);
  } finally {
    await cleanUp();
    for (const signal of STOP_SIGNALS) process.off(signal, handleSignal);
    if (receivedSignal) process.kill(process.pid, receivedSignal);
  }
}
