import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { kernels } from '../../compiler/conformance.wasm.ts';
import { withArena } from './arena.ts';
import { mapColumns } from './columns.ts';
import { getHeap, Heap } from './memory.ts';
import { getWorkerSpanCount, setThreads, threadLimit } from './pool.ts';

test('live allocations never overlap, and freeing them all releases all the memory', async () => {
  const steps = fc.array(fc.tuple(fc.nat(200_000), fc.option(fc.nat())), { maxLength: 60 });
  const memory = new Heap();
  const first = memory.allocate(1);
  memory.free(first);
  await fc.assert(
    fc.property(steps, (plan) => {
      const live = [];
      for (const [bytes, freeIndex] of plan) {
        const extent = memory.allocate(bytes);
        expect(extent.end - extent.start).toBeGreaterThanOrEqual(bytes);
        expect(extent.end).toBeLessThanOrEqual(memory.buffer.byteLength);
        expect(live.every(({ start, end }) => end <= extent.start || start >= extent.end)).toBe(true);
        live.push(extent);
        if (freeIndex !== null) memory.free(live.splice(freeIndex % live.length, 1)[0]);
      }
      for (const extent of live) memory.free(extent);
      const whole = memory.allocate(20_000_000);
      expect(whole.start).toBe(first.start);
      memory.free(whole);
    }),
  );
  expect(() => memory.allocate(2 ** 31)).toThrow('2 GB');
});

test('an arena is freed after a return, a throw and a rejection, and not while its promise is pending', async () => {
  const getNextAddress = () => withArena((arena) => arena.f64(100_000).address);
  const start = getNextAddress();
  const throwWithAddress = (arena) => {
    throw new Error(`at ${arena.f64(100_000).address}`);
  };
  expect(() => withArena(throwWithAddress)).toThrow(`at ${start}`);
  const pending = withArena(async (arena) => throwWithAddress(arena));
  expect(getNextAddress()).toBeGreaterThan(start);
  await expect(pending).rejects.toThrow();
  expect(getNextAddress()).toBe(start);
});

test.skipIf(threadLimit() === 1)('workers run each span once, and see memory that has grown', () => {
  const runKernel = (padding) =>
    withArena((arena) => {
      arena.f64(padding);
      const [threads, out] = [arena.i32(61), arena.f64(61)];
      const earlierSpanCount = getWorkerSpanCount();
      kernels().burnCycles({ count: 61, grain: 2 }, threads, out, 20_000);
      expect(getWorkerSpanCount() - earlierSpanCount).toBe(Math.ceil(threads.array.filter(Boolean).length / 2));
      return { usedWorkers: threads.array.some((thread) => thread > 0), out: out.array.slice() };
    });
  setThreads(1);
  const singleThreaded = runKernel(0);
  expect(singleThreaded.usedWorkers).toBe(false);
  setThreads(16);
  for (const padding of [0, getHeap().buffer.byteLength]) {
    let shared = runKernel(padding);
    for (let attempt = 0; attempt < 2000 && !shared.usedWorkers; attempt++) shared = runKernel(padding);
    expect(shared.usedWorkers).toBe(true);
    expect(shared.out).toEqual(singleThreaded.out);
  }
});

test.each([0, 1, 32_767, 32_768, 32_769, 100_001])('mapColumns streams %i rows', (count) => {
  const x = Float64Array.from({ length: count }, (_, i) => i);
  for (const column of [x, Array.from(x), Int32Array.from(x)]) {
    const out = new Float64Array(count);
    mapColumns(kernels().applyAffine, [column, 3], [out], 0.5);
    expect(out.every((y, i) => y === 3 * i + 0.5)).toBe(true);
  }
});

test.each([
  ['with workers', ''],
  ['without SharedArrayBuffer', 'delete globalThis.SharedArrayBuffer;'],
])('a process computes the correct result %s, and then exits', (_, prelude) => {
  const script = `${prelude}
    const { mapColumns } = await import('${new URL('columns.ts', import.meta.url)}');
    const { kernels } = await import('${new URL('../../compiler/conformance.wasm.ts', import.meta.url)}');
    const out = new Float64Array(100000);
    mapColumns(kernels().applyAffine, [2, 3], [out], 1);
    console.log(out.reduce((sum, y) => sum + y));`;
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' })).toContain(
    '700000',
  );
});
