import { once } from 'node:events';
import {
  checkFields,
  checkValue,
  createIntervalRule,
  createWarning,
  type FieldSchemas,
  optional,
  requireFunction,
  requireNumber,
  requireSignal,
  type Warning,
} from '@surr/kernel';
import { checkManifest } from '../shards/manifest.ts';
import { generateShard, type ShardLabeller } from '../shards/shard.ts';
import type { QueueAddress } from './address.ts';
import { RETRY_DELAY_MS } from './client.ts';
import { runSession, type ShardJob } from './session.ts';

export interface ServeOptions {
  /** A worker that does not renew its lease for this long loses its shard, within twice this time. 30 by default. */
  readonly leaseSeconds?: number;
  /** Resolves once the queue has had no job for this long. By default it serves until `signal` is aborted. */
  readonly idleSeconds?: number;
  /** Stops the worker. */
  readonly signal?: AbortSignal;
  /** Called once, before the first `onShard`. */
  readonly onReady?: () => void;
  /** Called with each job that this worker has completed. */
  readonly onShard?: (job: ShardJob) => void;
  /** A job failed, which is also reported to its sender, or a Redis command failed and is being retried. */
  readonly onWarning?: (warning: Warning) => void;
}

/** A job fails after this many workers have crashed while running it, since it is the likely cause. */
const MAX_STALLED_COUNT = 10;

function describeServeOptions(): FieldSchemas<ServeOptions> {
  const [seconds, callback] = [optional(requireNumber(createIntervalRule(0.1, 1e6))), optional(requireFunction())];
  return {
    leaseSeconds: seconds,
    idleSeconds: seconds,
    signal: optional(requireSignal()),
    onReady: callback,
    onShard: callback,
    onWarning: callback,
  };
}

/** Labels the shards that `onQueue` dispatches, one at a time. It reads and writes no file. */
export async function serveQueue(
  address: QueueAddress,
  label: ShardLabeller,
  options: ServeOptions = {},
): Promise<void> {
  checkValue('label', label, requireFunction());
  checkFields('options', options, describeServeOptions);
  const { leaseSeconds = 30, idleSeconds, onReady, onShard, onWarning } = options;
  const lockDuration = Math.round(1000 * leaseSeconds);

  await runSession(address, options, async ({ bullmq, queueName, queueOptions, signal, handleError }) => {
    const worker = new bullmq.Worker<ShardJob, string>(
      queueName,
      async ({ data }) => {
        const job = { manifest: checkManifest(data?.manifest), index: data.index };
        onShard?.(job);
        return (await generateShard(label, job.manifest, job.index, { signal })).toBase64();
      },
      {
        ...queueOptions,
        autorun: false,
        lockDuration,
        // BullMQ passes this to PX, which takes integers only.
        stalledInterval: Math.ceil(lockDuration / 2),
        maxStalledCount: MAX_STALLED_COUNT,
        runRetryDelay: RETRY_DELAY_MS,
      },
    );
    // An active job is abandoned and not failed, so it passes to another worker when its lock expires.
    signal.addEventListener('abort', () => worker.close(true));
    worker.on('error', handleError);
    worker.on('failed', (_, error) => onWarning?.(createWarning('jobFailed', `A job failed: ${error.message}`)));

    // `drained` follows the first fetch that finds no job. A job that Redis lost emits neither `completed` nor `failed`.
    const idle = new AbortController();
    let idleTimer: NodeJS.Timeout | undefined;
    worker.on('active', () => clearTimeout(idleTimer));
    worker.on('drained', () => {
      if (idleSeconds !== undefined) idleTimer = setTimeout(() => idle.abort(), 1000 * idleSeconds).unref();
    });

    await worker.waitUntilReady();
    onReady?.();
    await Promise.race([worker.run(), once(idle.signal, 'abort')]);
    // Finishes a job whose fetch was in flight at the idle timeout.
    if (queueOptions.connection.status === 'ready') await worker.close();
  });
}
