import { inflateSync } from '#inflate';
import type { Span } from '../language.ts';
import { Block, type Elements } from './arena.ts';
import { getHeap } from './memory.ts';
import { type Entry, startWork, type Work } from './pool.ts';

export interface Signature {
  /** Whether the kernel's first parameter is a `Span`. */
  readonly parallel: boolean;
  /** The parameter whose array chooses the precision, or -1. */
  readonly generic: number;
}

/** The kernels of one file, as the compiler writes them. */
export interface CompiledKernelModule {
  /** The signature of each kernel, by name. */
  readonly signatures: Readonly<Record<string, Signature>>;
  /** The size of the module's constants, in bytes. */
  readonly poolBytes: number;
  /** The byte offset of the imported memory's flags, which are patched where memory cannot be shared. */
  readonly memoryFlagsAt: number;
  /** Deflated WebAssembly in base 64, without and with fused multiply-add. */
  readonly strict: string;
  /** The build with fused multiply-add, in base 64. If omitted, `strict` runs everywhere. */
  readonly fused?: string;
}

type Argument = number | Block;
type Arguments<Parameters> = { [Key in keyof Parameters]: ArgumentFor<Parameters[Key]> };
type ArgumentFor<Parameter> = [Parameter] extends [Elements] ? Block<Parameter> : Parameter;

export interface ParallelKernel<Args extends unknown[]> {
  (work: Work, ...args: Args): void;
  /** Lets the workers begin, and returns the function that finishes the work. Call no kernel in between. */
  start(work: Work, ...args: Args): () => void;
}

/** The functions of a kernel file as they are called once compiled: with blocks for arrays, and work for a span. */
export type Kernels<Source> = {
  readonly [Name in keyof Source]: Source[Name] extends (...args: infer Parameters) => void
    ? Parameters extends [Span, ...infer Rest]
      ? ParallelKernel<Arguments<Rest>>
      : (...args: Arguments<Parameters>) => void
    : never;
};

const UNSHARED_WITH_MAXIMUM = 1;

/** Instantiates a compiled kernel file on the shared memory. Generated code calls this. */
export function loadKernelModule<Source>(compiled: CompiledKernelModule): Kernels<Source> {
  const { memory, shared } = getHeap();
  const decode = (base64: string): Uint8Array<ArrayBuffer> => {
    const bytes = inflateSync(Uint8Array.fromBase64(base64));
    if (!shared) bytes[compiled.memoryFlagsAt] = UNSHARED_WITH_MAXIMUM;
    return bytes;
  };
  const fused = compiled.fused === undefined ? undefined : decode(compiled.fused);
  const bytes = fused && WebAssembly.validate(fused) ? fused : decode(compiled.strict);

  const pool = getHeap().allocate(compiled.poolBytes).start;
  const code = getHeap().allocate(bytes.length).start;
  new Uint8Array(getHeap().buffer).set(bytes, code);
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory, pool } });
  const getEntry = (name: string): Entry => ({
    run: exports[name] as Entry['run'],
    code,
    codeBytes: bytes.length,
    pool,
    index: Object.keys(exports).indexOf(name),
  });
  const kernels = Object.entries(compiled.signatures).map(([name, signature]) => [
    name,
    createKernelFunction(signature, getEntry(name), getEntry(`${name}/single`)),
  ]);
  return Object.fromEntries(kernels);
}

function createKernelFunction({ parallel, generic }: Signature, entry: Entry, single: Entry): unknown {
  const selectEntry = (args: Argument[]): Entry =>
    generic >= 0 && (args[generic - Number(parallel)] as Block).type === Float32Array ? single : entry;
  if (!parallel) return (...args: Argument[]): void => selectEntry(args).run(...toNumbers(args));
  const start = (work: Work, ...args: Argument[]): (() => void) => startWork(selectEntry(args), work, toNumbers(args));
  return Object.assign((work: Work, ...args: Argument[]): void => start(work, ...args)(), { start });
}

function toNumbers(args: Argument[]): number[] {
  for (let i = 0; i < args.length; i++) {
    const arg = args[i];
    if (arg instanceof Block) args[i] = arg.address;
  }
  return args as number[];
}
