import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SATURATION_LIMIT } from '../src/math/saturation.ts';
import { openGpu, withSession } from '../src/webgpu.ts';
import { loadShaders } from './composition.wasm.ts';
import * as source from './conformance.shader.ts';
import * as shaders from './conformance.wgsl.ts';

/** Runs a shader as JavaScript and compiled, on copies of `args`, and returns both sets of arrays. */
function runSourceAndCompiled(name, { count, grain }, ...args) {
  const interpreted = args.map((arg) => arg.slice?.() ?? arg);
  for (let from = 0; from < count; from += grain) {
    Reflect.get(source, name)({ from, to: Math.min(from + grain, count), thread: from / grain }, ...interpreted);
  }
  return withSession(async (session) => {
    const buffers = args.map((arg) => (typeof arg === 'number' ? arg : session.array(arg)));
    session.run(Reflect.get(shaders, name), { count, grain }, ...buffers);
    const read = async (arg, i) =>
      typeof arg === 'number'
        ? arg
        : new arg.constructor((await session.read({ buffer: buffers[i], length: arg.length })).buffer);
    return { interpreted, compiled: await Promise.all(args.map(read)) };
  });
}

const SINGLE_SPAN = { count: 1, grain: 1 };

describe('shaders match their source run as JavaScript', () => {
  test.each(['runSingleBranches', 'runSingleLoops'])('%s, writing nothing past the end', async (name) => {
    const inputs = fc.array(fc.integer({ min: -320, max: 320 }), { minLength: 1, maxLength: 200, size: 'max' });
    await fc.assert(
      fc.asyncProperty(inputs, fc.constantFrom(0.5, 2), async (steps, scale) => {
        const [x, out] = [Float32Array.from(steps, (n) => n / 64), new Float32Array(steps.length + 70).fill(99)];
        const { interpreted, compiled } = await runSourceAndCompiled(name, SINGLE_SPAN, x, out, x.length, scale);
        const errors = interpreted[1].map(
          (expected, i) => Math.abs(compiled[1][i] - expected) / (10 + Math.abs(expected)),
        );
        expect(Math.max(...errors)).toBeLessThan(1e-5);
      }),
    );
  });

  test('gathers', async () => {
    const x = Float32Array.from({ length: 200 }, (_, i) => (((37 * i) % 640) - 320) / 64);
    const table = Float32Array.from({ length: 12 }, (_, i) => (i * i) / 4);
    const [order, out] = [Int32Array.of(3, 9, 0, 7), new Float32Array(270)];
    const { interpreted, compiled } = await runSourceAndCompiled(
      'runSingleLookUp',
      SINGLE_SPAN,
      x,
      table,
      order,
      out,
      x.length,
    );
    expect(compiled).toEqual(interpreted);
  });

  test('kernels that are composed at compile time', async () => {
    const { square, shift } = await loadShaders();
    const values = await withSession((session) => {
      const buffer = session.array(Float32Array.of(1, 2, 3));
      session.run(square, { count: 3, grain: 2 }, buffer);
      session.run(shift, { count: 2, grain: 2 }, buffer);
      return session.read({ buffer, length: 3 });
    });
    expect([...values]).toEqual([4, 7, 9]);
  });

  test('integers, in more spans than one dimension of a dispatch holds', async () => {
    const x = new Int32Array(140_001).map((_, i) => Math.imul(i, 0x85ebca6b));
    const { interpreted, compiled } = await runSourceAndCompiled(
      'mixBits',
      { count: x.length, grain: 2 },
      x,
      new Int32Array(x.length + 5),
    );
    expect(compiled[1].findIndex((value, i) => value !== interpreted[1][i])).toBe(-1);
  });

  test('memory shared between lanes and uniform code', async () => {
    const width = 150;
    const cells = new Float32Array(3 * 2 * width).map((_, i) => i % 7);
    const { interpreted, compiled } = await runSourceAndCompiled('exchangeCells', { count: 3, grain: 1 }, cells, width);
    expect(compiled).toEqual(interpreted);
  });

  test('exp and log are accurate to 4e-7, which is better than WGSL guarantees for its builtins', async () => {
    const x = new Float32Array(4000).map((_, i) => (i - 2700) / 40);
    const { interpreted, compiled } = await runSourceAndCompiled(
      'applyExpAndLog',
      { count: x.length, grain: 100 },
      x,
      x,
      x,
    );
    expect(Math.max(...interpreted[1].map((expected, i) => Math.abs(compiled[1][i] / expected - 1)))).toBeLessThan(
      4e-7,
    );
    expect(
      Math.max(...x.map((expected, i) => Math.abs(compiled[2][i] - expected) / (1 + Math.abs(expected)))),
    ).toBeLessThan(4e-7);
  });
});

test('elementary functions are finite for every input, and saturate where the CPU has an infinity or NaN', async () => {
  const x = Float32Array.of(-1000, 1000, 0, -1, 100, 1e-42, 3e38, -3e38, Infinity, -Infinity, Number.NaN);
  const [count, out] = [x.length, new Float32Array(7 * x.length)];
  const { compiled } = await runSourceAndCompiled('applyElementaryFunctions', { count, grain: count }, x, out, count);
  expect(compiled[1].filter((value) => !Number.isFinite(value))).toHaveLength(0);
  const [exp, expm1, log, , sqrt] = [0, 1, 2, 3, 4].map((row) => compiled[1].subarray(row * count));
  expect([exp[0], expm1[0], sqrt[0]]).toEqual([0, -1, 0]);
  expect(exp[1] / SATURATION_LIMIT).toBeCloseTo(1, 5);
  expect(log[2]).toBeCloseTo(Math.log(1e-30), 4);
});

test("an array beyond the adapter's limit is refused", async () => {
  const { maxArrayBytes } = await openGpu();
  await expect(withSession(async (session) => session.array(maxArrayBytes / 4 + 1))).rejects.toThrow(/allows \d+ MB/);
});

test('a dispatch that WebGPU rejects is an error and not zeros, and the next session gets a new device', async () => {
  const aliased = withSession((session) => {
    const buffer = session.array(4);
    session.run(shaders.mixBits, SINGLE_SPAN, buffer, buffer);
    return session.read({ buffer, length: 4 });
  });
  await expect(aliased).rejects.toThrow('The webgpu device failed');
  const { interpreted, compiled } = await runSourceAndCompiled(
    'mixBits',
    SINGLE_SPAN,
    Int32Array.of(5),
    new Int32Array(1),
  );
  expect(compiled).toEqual(interpreted);
});
