import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkCudaSupport } from './cuda-support.ts';

const A100 = '0, GPU-1a2b, 8.0, NVIDIA A100-SXM4-40GB';
const H100 = '1, GPU-3c4d, 9.0, NVIDIA H100 80GB HBM3';

/** Runs the check on a mock package, with a mock `nvidia-smi` as the only program on PATH. */
function checkMockMachine({ gpus, library = 'libtensorflow.so.2.9.1', environment = {} }) {
  const directory = mkdtempSync(join(tmpdir(), 'surr-'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(directory, { recursive: true });
  });
  mkdirSync(join(directory, 'deps/lib'), { recursive: true });
  writeFileSync(join(directory, 'deps/lib', library), '');
  if (gpus) writeFileSync(join(directory, 'nvidia-smi'), `#!/bin/sh\necho '${gpus.join('\n')}'`, { mode: 0o755 });
  const variables = {
    PATH: directory,
    CUDA_VISIBLE_DEVICES: undefined,
    SURR_TENSORFLOW_JIT: undefined,
    ...environment,
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  checkCudaSupport(join(directory, 'package.json'));
}

test.each([
  { gpus: [A100, H100] },
  { gpus: ['0, GPU-5e6f, 12.0, NVIDIA GeForce RTX 5090'] },
  { gpus: [A100, H100], environment: { CUDA_VISIBLE_DEVICES: '0,1' } },
  { gpus: [A100, H100], environment: { CUDA_VISIBLE_DEVICES: 'GPU-3c' } },
])('TensorFlow 2.9 is refused on %j', (machine) => {
  expect(() => checkMockMachine(machine)).toThrow(/no kernels for the NVIDIA (H100|GeForce).*30 minutes.*webgpu/);
});

test.each([
  {},
  { gpus: [A100] },
  { gpus: [H100], library: 'libtensorflow.so.2.19.1' },
  { gpus: [H100], environment: { SURR_TENSORFLOW_JIT: '1' } },
  { gpus: [A100, H100], environment: { CUDA_VISIBLE_DEVICES: '0' } },
  { gpus: [H100], environment: { CUDA_VISIBLE_DEVICES: '' } },
])('TensorFlow is accepted on %j', (machine) => {
  expect(() => checkMockMachine(machine)).not.toThrow();
});
