import type { DeviceInfo } from '../devices.ts';
import { requirePeer } from '../optional-peers.ts';
import type { Shader } from './shader.ts';

export interface Pipeline {
  /** The compiled shader. */
  readonly pipeline: GPUComputePipeline;
  /** The layout of the shader's bindings. */
  readonly layout: GPUBindGroupLayout;
}

const COMPUTE_STAGE = 4;
const ERROR_KINDS = ['validation', 'out-of-memory', 'internal'] as const;
/** Shaders count bytes in signed 32-bit integers. */
const MAX_ADDRESSABLE_BYTES = 2 ** 31 - 4;

/**
 * One WebGPU device, which all work shares. After an error or a device loss it is unusable, and `openGpu` creates
 * another.
 */
export class Gpu {
  /** The underlying WebGPU device. */
  readonly device: GPUDevice;
  /** The description of the adapter. */
  readonly info: DeviceInfo;
  /** The size of the largest array. */
  readonly maxArrayBytes: number;
  private readonly pipelines = new Map<Shader, Pipeline>();
  private checked: Promise<void> = Promise.resolve();
  private failure?: Error;

  constructor(device: GPUDevice, { vendor, architecture, description, isFallbackAdapter }: GPUAdapterInfo) {
    const { maxBufferSize, maxStorageBufferBindingSize } = device.limits;
    this.device = device;
    this.info = {
      device: 'webgpu',
      isGpu: !isFallbackAdapter,
      description: description || `${vendor} ${architecture}`,
    };
    this.maxArrayBytes = Math.min(maxBufferSize, maxStorageBufferBindingSize, MAX_ADDRESSABLE_BYTES);
    device.lost.then(({ message }) => this.recordFailure(`was lost: ${message}`));
    this.pushErrorScopes();
  }

  getPipeline(shader: Shader): Pipeline {
    const pipeline = this.pipelines.get(shader) ?? this.compile(shader);
    this.pipelines.set(shader, pipeline);
    return pipeline;
  }

  /** Waits for `pending`, and throws if anything so far has failed: WebGPU itself would return zeros. */
  async finish(pending: Promise<unknown>): Promise<void> {
    const errors = Promise.all(ERROR_KINDS.map(() => this.device.popErrorScope()));
    this.pushErrorScopes();
    this.checked = Promise.all([errors, pending, this.checked]).then(
      ([scopeErrors]) => {
        for (const error of scopeErrors) if (error) this.recordFailure(`failed: ${error.message}`);
      },
      (error) => this.recordFailure(`was lost: ${error.message}`),
    );
    await this.checked;
    if (this.failure) throw this.failure;
  }

  private pushErrorScopes(): void {
    for (const kind of ERROR_KINDS) this.device.pushErrorScope(kind);
  }

  private recordFailure(reason: string): void {
    if (this.failure) return;
    this.failure = new Error(`The webgpu device ${reason.trim()}`);
    gpuPromise = undefined;
    this.device.destroy();
  }

  private compile({ code, parameters }: Shader): Pipeline {
    const arrays = parameters.filter((kind) => kind === 'read' || kind === 'read_write');
    const buffers: GPUBufferBindingLayout[] = [
      { type: 'uniform', hasDynamicOffset: true },
      ...arrays.map((kind) => ({ type: kind === 'read' ? 'read-only-storage' : 'storage' }) as const),
    ];
    const layout = this.device.createBindGroupLayout({
      entries: buffers.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer })),
    });
    const pipeline = this.device.createComputePipeline({
      layout: this.device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module: this.device.createShaderModule({ code }) },
    });
    return { pipeline, layout };
  }
}

/** Dawn shuts down once this is collected. */
let entry: GPU | undefined;
let gpuPromise: Promise<Gpu> | undefined;

function findEntry(): GPU {
  if (globalThis.navigator?.gpu) return navigator.gpu;
  if (!globalThis.process?.getBuiltinModule) {
    throw new Error('The webgpu device needs a browser that has WebGPU, and a page served by HTTPS or from localhost.');
  }
  return requirePeer<{ create(options: string[]): GPU }>('The webgpu device', 'webgpu', import.meta.url).create([]);
}

async function requestGpu(): Promise<Gpu> {
  entry ??= findEntry();
  const adapter = await entry.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    throw new Error('The webgpu device found no adapter. Install a Vulkan, Metal or Direct3D 12 driver for the GPU.');
  }
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } });
  return new Gpu(device, adapter.info);
}

/** The device, or an error that says how to get one. */
export function openGpu(): Promise<Gpu> {
  gpuPromise ??= requestGpu().catch((error) => {
    gpuPromise = undefined;
    throw error;
  });
  return gpuPromise;
}
