// The TensorFlow that tfjs-node-gpu downloads has no compiled kernels for recent NVIDIA GPUs. The driver then compiles them
// from PTX, which blocks the process, so the check must precede loading the package.

/** Hopper's. TensorFlow 2.9 has kernels up to 8.0, which also run on 8.x. */
const MIN_UNSUPPORTED_COMPUTE_CAPABILITY = 9;
/** In the package's `deps/lib`, on Linux and on Windows. */
const BUNDLED_LIBRARY_NAMES = ['libtensorflow.so.2.9.1', 'tensorflow.dll'];
const QUERY_TIMEOUT_MS = 10_000;

interface CudaGpu {
  readonly index: string;
  readonly uuid: string;
  readonly computeCapability: string;
  readonly name: string;
}

/** Throws if the package whose manifest is `manifestPath` would compile its kernels for a GPU of this machine. */
export function checkCudaSupport(manifestPath: string): void {
  if (process.env.SURR_TENSORFLOW_JIT === '1') return;
  const [{ existsSync }, { join }] = [process.getBuiltinModule('node:fs'), process.getBuiltinModule('node:path')];
  if (!BUNDLED_LIBRARY_NAMES.some((name) => existsSync(join(manifestPath, '../deps/lib', name)))) return;
  const gpu = listCudaGpus()
    .filter(isVisible)
    .find(({ computeCapability }) => Number(computeCapability) >= MIN_UNSUPPORTED_COMPUTE_CAPABILITY);
  if (!gpu) return;
  throw new Error(
    `The tensorflow device uses TensorFlow 2.9, which has no kernels for the ${gpu.name} (compute capability ` +
      `${gpu.computeCapability}) and may take 30 minutes to compile them. Use the webgpu device, or set ` +
      'SURR_TENSORFLOW_JIT=1 to wait for the compilation.',
  );
}

/** Empty if there is no NVIDIA driver, or if it is too old to have `compute_cap`, and so to run Hopper. */
function listCudaGpus(): CudaGpu[] {
  const query = ['--query-gpu=index,uuid,compute_cap,name', '--format=csv,noheader'];
  const { status, stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync('nvidia-smi', query, { encoding: 'utf8', timeout: QUERY_TIMEOUT_MS });
  if (status !== 0) return [];
  return stdout
    .trim()
    .split(/\r?\n/)
    .map((line) => {
      const [index, uuid, computeCapability, name] = line.split(', ');
      return { index, uuid, computeCapability, name };
    });
}

/** `CUDA_VISIBLE_DEVICES` lists indices, prefixes of UUIDs, or MIG instances, which do not name their GPU. */
function isVisible({ index, uuid = '' }: CudaGpu): boolean {
  const entries = process.env.CUDA_VISIBLE_DEVICES?.split(',').map((entry) => entry.trim());
  const matches = (entry: string): boolean =>
    entry === index || entry.startsWith('MIG-') || (entry !== '' && uuid.startsWith(entry));
  return entries?.some(matches) ?? true;
}
