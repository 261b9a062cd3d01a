import type { Work } from '../runtime/pool.ts';
import { type Gpu, openGpu } from './gpu.ts';
import { clampArrayToFinite, clampToFinite, type Shader, type ShaderArgument } from './shader.ts';

/** `GPUBufferUsage` and `GPUMapMode`, which are not globals in Node. */
const USAGE = { mapRead: 1, copyFrom: 4, copyTo: 8, uniform: 64, storage: 128 };
const MAP_READ = 1;
/** The numbers of each dispatch lie in a slot of one uniform buffer, at an offset that every adapter accepts. */
const SLOT_BYTES = 256;
const SLOT_COUNT = 512;

type Contents = Float32Array | Int32Array;

/** Buffers that are freed together, and the dispatches on them. Those are only recorded until `submit`. */
export class Session {
  /** The device that holds the buffers. */
  readonly gpu: Gpu;
  /** Each buffer's number, from which the keys of the bind groups are made. */
  private readonly buffers = new Map<GPUBuffer, number>();
  private readonly bindGroups = new Map<Shader, Map<string, GPUBindGroup>>();
  private readonly uniformData = new DataView(new ArrayBuffer(SLOT_COUNT * SLOT_BYTES));
  private readonly uniforms: GPUBuffer;
  private recording?: { encoder: GPUCommandEncoder; pass: GPUComputePassEncoder; dispatchCount: number };

  constructor(gpu: Gpu) {
    this.gpu = gpu;
    this.uniforms = this.createBuffer(SLOT_COUNT * SLOT_BYTES, USAGE.uniform | USAGE.copyTo);
  }

  /** Takes a length, for zeros, or values to copy. */
  array(contents: number | Contents): GPUBuffer {
    const bytes = 4 * Math.max(typeof contents === 'number' ? contents : contents.length, 1);
    if (bytes > this.gpu.maxArrayBytes) {
      const [needed, max] = [bytes, this.gpu.maxArrayBytes].map((size) => Math.ceil(size / 2 ** 20));
      throw new RangeError(`This needs an array of ${needed} MB, and the webgpu adapter allows ${max} MB at most.`);
    }
    const buffer = this.createBuffer(bytes, USAGE.storage | USAGE.copyFrom | USAGE.copyTo);
    if (typeof contents !== 'number') this.write(buffer, contents);
    return buffer;
  }

  write(buffer: GPUBuffer, values: Contents, offset = 0): void {
    this.submit();
    const finiteValues = values instanceof Float32Array ? clampArrayToFinite(values) : values;
    this.gpu.device.queue.writeBuffer(buffer, 4 * offset, finiteValues as Float32Array<ArrayBuffer>);
  }

  /** Records one workgroup for each span. */
  run<Args extends ShaderArgument[]>(shader: Shader<Args>, { count, grain }: Work, ...args: NoInfer<Args>): void {
    if (!this.recording) {
      const encoder = this.gpu.device.createCommandEncoder();
      this.recording = { encoder, pass: encoder.beginComputePass(), dispatchCount: 0 };
    }
    const { pass } = this.recording;
    const slot = SLOT_BYTES * this.recording.dispatchCount++;
    this.uniformData.setInt32(slot, count, true);
    this.uniformData.setInt32(slot + 4, grain, true);
    let offset = slot + 8;
    const arrays: GPUBuffer[] = [];
    for (const [i, arg] of args.entries()) {
      if (typeof arg !== 'number') arrays.push(arg);
      else {
        if (shader.parameters[i] === 'int') this.uniformData.setInt32(offset, arg, true);
        else this.uniformData.setFloat32(offset, clampToFinite(arg), true);
        offset += 4;
      }
    }
    const spanCount = Math.ceil(count / grain);
    const rowCount = Math.ceil(spanCount / this.gpu.device.limits.maxComputeWorkgroupsPerDimension) || 1;
    pass.setPipeline(this.gpu.getPipeline(shader).pipeline);
    pass.setBindGroup(0, this.getBindGroup(shader, arrays), [slot]);
    pass.dispatchWorkgroups(Math.ceil(spanCount / rowCount), rowCount);
    if (this.recording.dispatchCount === SLOT_COUNT) this.submit();
  }

  submit(): void {
    if (!this.recording) return;
    const { encoder, pass, dispatchCount } = this.recording;
    const { queue } = this.gpu.device;
    this.recording = undefined;
    pass.end();
    queue.writeBuffer(this.uniforms, 0, this.uniformData.buffer, 0, dispatchCount * SLOT_BYTES);
    queue.submit([encoder.finish()]);
  }

  /** Waits for the work so far. */
  finish(): Promise<void> {
    this.submit();
    return this.gpu.finish(this.gpu.device.queue.onSubmittedWorkDone());
  }

  /** The first `length` numbers of each buffer, concatenated. */
  async read(...parts: readonly { buffer: GPUBuffer; length: number }[]): Promise<Float32Array> {
    this.submit();
    const { device } = this.gpu;
    const size = 4 * parts.reduce((sum, { length }) => sum + length, 0);
    const staging = device.createBuffer({ size, usage: USAGE.mapRead | USAGE.copyTo });
    try {
      const encoder = device.createCommandEncoder();
      let offset = 0;
      for (const { buffer, length } of parts) {
        encoder.copyBufferToBuffer(buffer, 0, staging, offset, 4 * length);
        offset += 4 * length;
      }
      device.queue.submit([encoder.finish()]);
      await this.gpu.finish(staging.mapAsync(MAP_READ));
      return new Float32Array(staging.getMappedRange().slice(0));
    } finally {
      staging.destroy();
    }
  }

  free(): void {
    for (const buffer of this.buffers.keys()) buffer.destroy();
  }

  private createBuffer(size: number, usage: number): GPUBuffer {
    const buffer = this.gpu.device.createBuffer({ size, usage });
    this.buffers.set(buffer, this.buffers.size);
    return buffer;
  }

  private getBindGroup(shader: Shader, arrays: readonly GPUBuffer[]): GPUBindGroup {
    const cachedGroups = this.bindGroups.get(shader) ?? new Map<string, GPUBindGroup>();
    const key = arrays.map((buffer) => this.buffers.get(buffer)).join();
    let group = cachedGroups.get(key);
    if (!group) {
      const resources = [{ buffer: this.uniforms, size: SLOT_BYTES }, ...arrays.map((buffer) => ({ buffer }))];
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      group = this.gpu.device.createBindGroup({ layout: this.gpu.getPipeline(shader).layout, entries });
      this.bindGroups.set(shader, cachedGroups.set(key, group));
    }
    return group;
  }
}

/** Calls `work` with a session, and frees it when the promise settles. */
export async function withSession<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
  const session = new Session(await openGpu());
  try {
    return await work(session);
  } finally {
    session.free();
  }
}
