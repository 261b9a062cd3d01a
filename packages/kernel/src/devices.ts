import { checkChoice } from './checks/values.ts';

export const DEVICES = ['cpu', 'webgpu', 'tensorflow'] as const;
export type DeviceName = (typeof DEVICES)[number];

/** A device as detected on this machine. */
export interface DeviceInfo {
  /** The name that selects the device. */
  readonly device: DeviceName;
  /** False for a software adapter, and for a TensorFlow that found no GPU. They work, but slower than `cpu`. */
  readonly isGpu: boolean;
  /** The adapter or the runtime, as text. */
  readonly description: string;
}

/** Checks only the name, not that the device is available. */
export function checkDevice(device: unknown = 'cpu'): DeviceName {
  return checkChoice('device', device, DEVICES);
}

/** The number of concurrent small tasks, such as smiles, that saturates a large GPU. */
const GPU_CONCURRENCY = 1024;

/**
 * Calls `work` with each index below `count`, in order: one call at a time for the CPU, and many at once for a GPU,
 * which batches them into dispatches. After a failure no new call starts, and the error is thrown once pending calls
 * have settled.
 */
export async function runConcurrently(
  device: DeviceName,
  count: number,
  work: (index: number) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  let next = 0;
  const runWorker = async (): Promise<void> => {
    while (next < count && failures.length === 0) await work(next++).catch((error) => failures.push(error));
  };
  await Promise.all(Array.from({ length: device === 'cpu' ? 1 : Math.min(count, GPU_CONCURRENCY) }, runWorker));
  if (failures.length > 0) throw failures[0];
}
