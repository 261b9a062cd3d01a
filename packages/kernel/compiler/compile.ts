import { deflateRawSync } from 'node:zlib';
import ts from 'typescript';
import loadWabt from 'wabt';
import type { CompiledKernelModule, Signature } from '../src/runtime/kernel-module.ts';
import { MAX_PAGE_COUNT } from '../src/runtime/memory.ts';
import type { Shader } from '../src/webgpu/shader.ts';
import { Flow } from './flow.ts';
import { type Element, Node } from './ir.ts';
import { printFormula, type Traced } from './javascript.ts';
import { Modules } from './modules.ts';
import { parseSource, withSourceLocation } from './sources.ts';
import { Statements } from './statements.ts';
import { Closure, type Fields, Pointer, type Value } from './values.ts';
import { printModule } from './wat.ts';
import { printShader } from './wgsl.ts';

const ARRAYS: Record<string, Element> = { Float32Array: 'f32', Float64Array: 'f64', Int32Array: 'i32' };

function listExports(path: string): ts.Statement[] {
  return parseSource(path).statements.filter((statement) => statement.getText().startsWith('export '));
}

/** Whether the file says `export const NAME = true`. */
export function hasFlag(path: string, name: 'fused' | 'webgpu'): boolean {
  return listExports(path).some((statement) => statement.getText().startsWith(`export const ${name} = true`));
}

/** The statement `export const kernels = ...`, whose value is an object of functions that is built at compile time. */
export function findComposition(path: string): ts.Statement | undefined {
  return listExports(path).find((statement) => /^export const kernels\b/.test(statement.getText()));
}

/** The name and declaration of each kernel: the functions of the composition, or else those exported that return nothing. */
function listKernels(path: string): [name: string, declaration: ts.FunctionLikeDeclaration][] {
  const composition = findComposition(path);
  const functions = listExports(path).filter(ts.isFunctionDeclaration);
  if (!composition)
    return functions.filter((item) => !isFormula(item)).map((item) => [item.name?.text as string, item]);
  return withSourceLocation(composition, () => {
    const kernels = new Modules(new Statements(new Flow(true))).find(path, 'kernels');
    if (!(kernels instanceof Map && kernels.values().every((kernel) => kernel instanceof Closure)))
      throw new Error('kernels must be an object of functions');
    if (functions.length > 0) throw new Error('a file that exports kernels cannot also export functions');
    return Array.from(kernels, ([name, kernel]) => [name, (kernel as Closure).declaration]);
  });
}

function getParameterTypes(declaration: ts.FunctionLikeDeclaration): string[] {
  return declaration.parameters.map(({ type }) => type?.getText() ?? 'unknown');
}

function isFormula(declaration: ts.FunctionDeclaration): boolean {
  return (declaration.type?.getText() ?? 'void') !== 'void';
}

/** The source of each exported function that returns a value, with everything that it calls inlined. */
export function compileFormulas(path: string): Map<string, string> {
  const formulas = listExports(path).filter(ts.isFunctionDeclaration).filter(isFormula);
  return new Map(
    formulas.map((declaration) => {
      const name = declaration.name?.text as string;
      const types = getParameterTypes(declaration);
      return [
        name,
        withSourceLocation(declaration, () =>
          printFormula(traceKernel(path, name, types, new Flow(false, 'javascript'))),
        ),
      ];
    }),
  );
}

/** V8 scans every string of a package when it is imported, so they are compressed. */
function encodeModule(bytes: Uint8Array): string {
  return deflateRawSync(bytes, { level: 9 }).toBase64();
}

/** Compiles the kernels of a file to WebAssembly. */
export async function compileKernelModule(path: string): Promise<CompiledKernelModule> {
  const signatures: Record<string, Signature> = {};
  const kernels = listKernels(path).flatMap(([name, declaration]) => {
    const types = getParameterTypes(declaration);
    const generic = types.indexOf('FloatArray');
    signatures[name] = { parallel: types[0] === 'Span', generic };
    const precisions = generic >= 0 ? [true, false] : [types.includes('Float32Array')];
    return precisions.map((single) => ({
      ...withSourceLocation(declaration, () => traceKernel(path, name, types, new Flow(single))),
      name: generic >= 0 && single ? `${name}/single` : name,
    }));
  });

  const wabt = await loadWabt();
  const assembleWat = (text: string): Buffer =>
    Buffer.from(
      wabt
        .parseWat(path, text, { simd: true, relaxed_simd: true, threads: true, annotations: true, code_metadata: true })
        .toBinary({}).buffer,
    );
  const buildModule = (fused: boolean): { bytes: Buffer; pool: number } => {
    const { text, pool } = printModule(kernels, fused, `1 ${MAX_PAGE_COUNT} shared`);
    return { bytes: assembleWat(text), pool };
  };
  const strict = buildModule(false);
  const fused = hasFlag(path, 'fused') && buildModule(true);
  return {
    signatures,
    poolBytes: Math.max(strict.pool, fused ? fused.pool : 0),
    // The import's name is followed by its kind, and then by the flags that say whether it is shared.
    memoryFlagsAt: strict.bytes.indexOf('memory') + 'memory'.length + 1,
    strict: encodeModule(strict.bytes),
    fused: fused ? encodeModule(fused.bytes) : undefined,
  };
}

/** Compiles the kernels of a file to WGSL. */
export function compileShaders(path: string): [name: string, shader: Shader][] {
  return listKernels(path).map(([name, declaration]) =>
    withSourceLocation(declaration, () => {
      const types = getParameterTypes(declaration);
      if (types[0] !== 'Span' || types.includes('Float64Array') || types.includes('FloatArray')) {
        throw new Error('a shader takes a Span first, and no double-precision array');
      }
      return [name, printShader(traceKernel(path, name, types, new Flow(true, 'wgsl')), types.slice(1))];
    }),
  );
}

function traceKernel(path: string, name: string, types: readonly string[], flow: Flow): Traced {
  const { single } = flow;
  const parameters: Node[] = [];
  const createParameter = (kind: 'int' | 'float'): Node => {
    parameters.push(new Node('variable', { kind, varying: false }));
    return parameters[parameters.length - 1];
  };
  const args = types.map((type): Value => {
    if (type === 'Span') return new Map(['from', 'to', 'thread'].map((field) => [field, createParameter('int')]));
    if (type === 'Int' || type === 'number') return createParameter(type === 'Int' ? 'int' : 'float');
    const element = type === 'FloatArray' ? (single ? 'f32' : 'f64') : ARRAYS[type];
    if (!element) throw new Error(`a kernel cannot take a parameter of type ${type}`);
    return new Pointer(createParameter('int'), element);
  });
  const tracer = new Statements(flow);
  const modules = new Modules(tracer);
  const callee = findComposition(path) ? (modules.find(path, 'kernels') as Fields).get(name) : modules.find(path, name);
  const result = tracer.call(callee, args);
  const results = result instanceof Map ? [...result.values()] : result === undefined ? [] : [result];
  for (const value of results) tracer.flow.store(new Pointer(0, 'f64'), 0, value);
  const fields = result instanceof Map ? [...result.keys()] : undefined;
  return { name, single, parameters, body: tracer.flow.block, fields };
}
