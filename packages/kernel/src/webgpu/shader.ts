import type { Span } from '../language.ts';

/** The invocations of a workgroup, which are the lanes of a span. */
export const WORKGROUP_SIZE = 64;

/** WGSL lets a driver assume that no value is infinite or NaN, so a shader's inputs saturate at this magnitude. */
const MAX_FLOAT = 3.4e38;

/** Clamps `value` to the finite range of single precision. NaN becomes the upper limit. */
export function clampToFinite(value: number): number {
  return value < MAX_FLOAT ? Math.max(value, -MAX_FLOAT) : MAX_FLOAT;
}

/** Returns `values` itself if they are all finite, and otherwise a clamped copy. */
export function clampArrayToFinite(values: Float32Array): Float32Array {
  for (let i = 0; i < values.length; i++) if (!Number.isFinite(values[i])) return values.map(clampToFinite);
  return values;
}

/** A scalar's type, or an array's access mode. */
export type ParameterKind = 'int' | 'float' | 'read' | 'read_write';

export type ShaderArgument = number | GPUBuffer;

/**
 * WGSL with an entry point `main`. Binding 0 is a uniform of the work's count and grain and then the numbers among the
 * parameters; the arrays follow from binding 1. No buffer that is written may be passed twice.
 */
export interface Shader<Args extends ShaderArgument[] = ShaderArgument[]> {
  /** The WGSL source. */
  readonly code: string;
  /** The kind of each parameter after the span. */
  readonly parameters: { readonly [Key in keyof Args]: ParameterKind };
}

/** A function of a shader file once it is compiled: it takes buffers for arrays, and no span. */
export type ShaderOf<Source> = Source extends (span: Span, ...args: infer Parameters) => void
  ? Shader<{ [Key in keyof Parameters]: Parameters[Key] extends number ? number : GPUBuffer }>
  : never;
