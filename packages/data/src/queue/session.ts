import { once } from 'node:events';
import { createWarning, requirePeer, type Warning } from '@surr/kernel';
import type { Manifest } from '../shards/manifest.ts';
import { parseAddress, type QueueAddress } from './address.ts';
import { type Client, createClientFactory, type Ioredis, isPermanentReplyError } from './client.ts';

/** A job's payload: no code and no path. Its result is the shard's file in base 64. */
export interface ShardJob {
  /** The manifest of the dataset. */
  readonly manifest: Manifest;
  /** The index of the shard, from 0. */
  readonly index: number;
}

const CONNECT_TIMEOUT_SECONDS = 5;
const OUTAGE_TIMEOUT_SECONDS = 60;

function requireQueuePeer<Peer>(name: string): Peer {
  return requirePeer('A queue', name, import.meta.url, 'bullmq ioredis');
}

async function rejectOnAbort(signal: AbortSignal): Promise<never> {
  if (!signal.aborted) await once(signal, 'abort');
  throw signal.reason;
}

export interface QueueSession {
  readonly bullmq: typeof import('bullmq');
  readonly queueName: string;
  /** The options that BullMQ's `Queue` and `Worker` share. */
  readonly queueOptions: { readonly connection: Client; readonly skipVersionCheck: true };
  /** Aborted by the caller, by the loss of Redis, or once `run` has ended. */
  readonly signal: AbortSignal;
  /** Ends the session if `error` is a permanent error reply, and otherwise passes it to `onWarning`. */
  handleError(error: Error): void;
}

interface SessionOptions {
  readonly signal?: AbortSignal;
  readonly onWarning?: (warning: Warning) => void;
}

/**
 * Calls `run` with a client that retries its commands indefinitely. A heartbeat on a second connection bounds that: the
 * session rejects once Redis has accepted no write for a timeout, whether it is unreachable, unresponsive or read-only.
 */
export async function runSession(
  address: QueueAddress,
  { signal: callerSignal, onWarning }: SessionOptions,
  run: (session: QueueSession) => Promise<void>,
): Promise<void> {
  const options = parseAddress(address);
  const bullmq = requireQueuePeer<typeof import('bullmq')>('bullmq');
  const ioredis = requireQueuePeer<Ioredis>('ioredis');
  const controller = new AbortController();
  const signal = AbortSignal.any(callerSignal ? [controller.signal, callerSignal] : [controller.signal]);
  /** Resolves once Redis has accepted a write. Undefined until the first has. */
  let sendHeartbeat: (() => Promise<void>) | undefined;
  let outageSeconds = 0;
  /** The distinct errors since the last heartbeat. */
  const reasons = new Set<string>();

  // The driver's errors hold the failed command's arguments, and a server may quote them, so only masked text is kept.
  const formatError = ({ message, code }: NodeJS.ErrnoException): string =>
    (options.password ? message.replaceAll(options.password, '***') : message) || String(code);
  const abortSession = (reason: string): void => {
    const action = sendHeartbeat ? 'go on with' : 'connect to';
    controller.abort(new Error(`Cannot ${action} Redis at ${options.host}:${options.port}: ${reason}`));
  };
  const abortOnError = (error: Error): void => abortSession(formatError(error));
  const handleError = (error: Error): void => {
    const reason = formatError(error);
    if (isPermanentReplyError(error)) abortSession(reason);
    else if (!signal.aborted && !reasons.has(reason)) onWarning?.(createWarning('queueConnection', `Redis: ${reason}`));
    reasons.add(reason);
  };

  // Counting ticks, not reading the clock, excludes the time for which a labeller blocks the event loop.
  const timer = setInterval(() => {
    const timeoutSeconds = sendHeartbeat ? OUTAGE_TIMEOUT_SECONDS : CONNECT_TIMEOUT_SECONDS;
    if (outageSeconds++ === 0) sendHeartbeat?.().catch(abortOnError);
    if (outageSeconds < timeoutSeconds) return;
    const lastReason = [...reasons].at(-1);
    abortSession(
      lastReason
        ? `still failing after ${timeoutSeconds} seconds: ${lastReason}`
        : `no answer in ${timeoutSeconds} seconds`,
    );
  }, 1000);

  async function openSession(): Promise<QueueSession> {
    const hooks = { signal, onError: handleError, onConnectFailure: abortOnError };
    const { queueName, createClient } = await createClientFactory(ioredis, options, hooks);
    const [monitor, connection] = [createClient(), createClient()];
    const checkWritable = async (): Promise<void> => {
      // Deleting an absent key counts as a write, but is allowed when memory is full, so a full queue can be drained.
      await monitor.del(`bull:${queueName}:heartbeat`);
      outageSeconds = 0;
      reasons.clear();
    };
    await checkWritable();
    sendHeartbeat = checkWritable;
    // BullMQ's version check prints to the console.
    return { bullmq, queueName, queueOptions: { connection, skipVersionCheck: true }, signal, handleError };
  }

  const aborted = rejectOnAbort(signal);
  try {
    const session = await Promise.race([aborted, openSession()]);
    await Promise.race([aborted, run(session)]);
  } catch (error) {
    if (!sendHeartbeat || isPermanentReplyError(error)) abortOnError(error as Error);
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearInterval(timer);
    controller.abort();
  }
}
