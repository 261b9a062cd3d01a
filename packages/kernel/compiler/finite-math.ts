// WGSL lets a driver assume that no value is infinite or NaN. These checks refuse source that needs either.
import type { Node } from './ir.ts';

const REASON = 'since WGSL lets a driver assume that every value is finite';

export function checkFiniteConstant(value: number): void {
  if (!Number.isFinite(Math.fround(value))) throw new Error(`a shader cannot use the constant ${value}, ${REASON}`);
}

export function checkFiniteOperation(op: string, [a, b]: readonly Node[]): void {
  if (op === 'div' && b.constant === 0) throw new Error(`a shader cannot divide by 0, ${REASON}`);
  if ((op === 'eq' || op === 'ne') && isSameExpression(a, b))
    throw new Error(`a shader cannot test for NaN by comparing a value with itself, ${REASON}`);
}

function isSameExpression(a: Node, b: Node): boolean {
  if (a === b) return true;
  if (a.op !== b.op || a.op === 'variable' || a.constant !== b.constant) return false;
  if (a.address?.offset !== b.address?.offset || a.address?.contiguous !== b.address?.contiguous) return false;
  return a.args.every((arg, i) => isSameExpression(arg, b.args[i]));
}
