import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withArena } from '../src/runtime/arena.ts';
import { compileKernelModule, compileShaders } from './compile.ts';
import { kernels as composedKernels } from './composition.wasm.ts';
import * as source from './conformance.kernel.ts';
import { evaluateFormula, kernels } from './conformance.wasm.ts';

const inputs = fc.array(
  fc.integer({ min: -320, max: 320 }).map((n) => n / 64),
  { maxLength: 40 },
);

/** Runs a kernel as JavaScript and compiled, on copies of `args`, and returns both sets of arrays. */
function runSourceAndCompiled(name, ...args) {
  const interpreted = args.map((arg) => arg.slice?.() ?? arg);
  Reflect.get(source, name)(...interpreted);
  return withArena((arena) => {
    const allocate = { Float32Array: 'f32', Float64Array: 'f64', Int32Array: 'i32' };
    const blocks = args.map((arg) => (typeof arg === 'number' ? arg : arena[allocate[arg.constructor.name]](arg)));
    kernels()[name](...blocks);
    return { interpreted, compiled: blocks.map((block) => block.array?.slice() ?? block) };
  });
}

describe('compiled kernels match their source run as JavaScript', () => {
  for (const [Type, tolerance] of [
    [Float32Array, 1e-5],
    [Float64Array, 1e-13],
  ]) {
    test.each(['runBranches', 'runLoops'])(`%s on ${Type.name}, writing nothing past the end`, async (name) => {
      await fc.assert(
        fc.property(inputs, fc.constantFrom(0.5, 2), (x, scale) => {
          const { interpreted, compiled } = runSourceAndCompiled(
            name,
            Type.from(x),
            new Type(x.length + 9).fill(99),
            x.length,
            scale,
          );
          for (const [i, expected] of interpreted[1].entries()) {
            expect(Math.abs(compiled[1][i] - expected)).toBeLessThanOrEqual(tolerance * (10 + Math.abs(expected)));
          }
        }),
      );
    });

    test(`gathers on ${Type.name}, where inactive lanes have indices outside the memory`, async () => {
      const table = Type.from({ length: 12 }, (_, i) => (i * i) / 4);
      await fc.assert(
        fc.property(inputs, (x) => {
          const [padded, out] = [Type.from([...x, 5e7, 5e7, 5e7]), new Type(x.length + 9).fill(99)];
          const { interpreted, compiled } = runSourceAndCompiled(
            'lookUp',
            padded,
            table,
            Int32Array.of(3, 9, 0, 7),
            out,
            x.length,
          );
          expect(compiled).toEqual(interpreted);
        }),
      );
    });
  }

  test('gathers with integer indices', async () => {
    const table = Float64Array.from({ length: 8 }, (_, i) => i / 8);
    await fc.assert(
      fc.property(fc.int32Array({ min: -999, max: 999, maxLength: 40 }), (x) => {
        const { interpreted, compiled } = runSourceAndCompiled(
          'lookUpWide',
          x,
          table,
          new Float32Array(x.length + 5),
          x.length,
        );
        expect(compiled).toEqual(interpreted);
      }),
    );
  });

  test('kernels that are composed at compile time', () => {
    withArena((arena) => {
      const values = arena.f32([1, 2, 3]);
      composedKernels().square({ count: 3, grain: 2 }, values);
      composedKernels().shift({ count: 2, grain: 2 }, values);
      expect([...values.array]).toEqual([4, 7, 9]);
    });
  });

  test('integers, and double arrays in a single-precision kernel', async () => {
    await fc.assert(
      fc.property(fc.int32Array({ maxLength: 40 }), (x) => {
        // JavaScript's + does not wrap, so exclude inputs that overflow.
        const mixed = Array.from(x, (n, i) => Math.imul(n ^ (n >>> 7), 0x9e3779b1) + i);
        fc.pre(mixed.every((n) => n < 2 ** 31));
        const wide = new Float64Array(x.length + 5).fill(0.5);
        const { interpreted, compiled } = runSourceAndCompiled(
          'mixIntegers',
          x,
          new Int32Array(x.length + 5),
          wide,
          new Float32Array(1),
          x.length,
        );
        expect(compiled).toEqual(interpreted);
      }),
    );
  });

  test('integer arrays in a double-precision kernel, and a flag that lanes past the end must not set', async () => {
    await fc.assert(
      fc.property(inputs, (x) => {
        const codes = Int32Array.from([...x, 0, 0], (_, i) => i);
        const { interpreted, compiled } = runSourceAndCompiled(
          'setFlags',
          Float64Array.from([...x, 5, 5]),
          codes,
          new Int32Array(1),
          x.length,
        );
        expect(compiled).toEqual(interpreted);
      }),
    );
  });
});

test('a function that returns a number matches its source', async () => {
  await fc.assert(
    fc.property(inputs, fc.constantFrom(0.5, 2), (values, scale) => {
      for (const x of values) expect(evaluateFormula(x, scale) / source.evaluateFormula(x, scale)).toBeCloseTo(1, 12);
    }),
  );
});

/** Writes a kernel whose lane loop, on line 4, has `body`. */
function writeKernel(body, arrayType) {
  const directory = mkdtempSync(join(tmpdir(), 'surr-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const path = join(directory, 'bad.kernel.ts');
  writeFileSync(
    path,
    `import { lanes } from '${relative(directory, join(import.meta.dirname, '../src/language.ts'))}';
    export function bad(span: Span, x: ${arrayType}, out: ${arrayType}): void {
      let last = 0;
      for (const i of lanes(span.from, span.to)) { ${body} }
    }`,
  );
  return path;
}

test.each([
  ['out[0] = x[i];', 'different values at one address'],
  ['out[2 * i] = x[i];', 'an index must be'],
  ['last = x[i];', 'changes only by +='],
  ['last += x[i]; out[i] = last;', 'only after its loop'],
  ['let y = x[i]; while (y > 1) y /= 2; out[i] = y;', 'the same in every lane'],
  ['out[i] = Math.random(x[i]);', 'random is not defined'],
])('the compiler refuses `%s`, with its source location', async (body, message) => {
  const path = writeKernel(body, 'Float64Array');
  await expect(compileKernelModule(path)).rejects.toThrow(message);
  await expect(compileKernelModule(path)).rejects.toThrow('bad.kernel.ts:4');
});

test.each([
  ['out[i] = Math.min(x[i], Infinity);', 'the constant Infinity'],
  ['out[i] = x[i] > 0 ? x[i] : Number.NaN;', 'the constant NaN'],
  ['if (x[i] > 0) out[i] = -1 / 0;', 'the constant -Infinity'],
  ['out[i] = x[i] * 1e39;', 'the constant 1e+39'],
  ['out[i] = x[i] + Math.log(0);', 'the constant -Infinity'],
  ['out[i] = Number.isFinite(x[i]) ? 1 : 0;', 'the constant Infinity'],
  ['out[i] = Number.isNaN(x[i]) ? 1 : 0;', 'test for NaN'],
  ['out[i] = x[i] !== x[i] ? 1 : 0;', 'test for NaN'],
  ['out[i] = x[i] / 0;', 'divide by 0'],
])('a shader refuses `%s`, which WebAssembly accepts', async (body, message) => {
  const path = writeKernel(body, 'Float32Array');
  expect(() => compileShaders(path)).toThrow(message);
  expect(() => compileShaders(path)).toThrow('bad.kernel.ts:4');
  await expect(compileKernelModule(path)).resolves.toHaveProperty('strict');
});

test('a shader may compare different elements', () => {
  const path = writeKernel('out[i] = x[i] !== x[i + 1] || x[i] === out[i] ? 1 : 0;', 'Float32Array');
  expect(compileShaders(path)).toHaveLength(1);
});
