// One operation as a WGSL expression.
import type { Kind, Node } from './ir.ts';

export const TYPES: Record<Kind, string> = { int: 'i32', float: 'f32', bool: 'bool' };

const INFIX: Record<string, string> = {
  add: '+',
  sub: '-',
  mul: '*',
  imul: '*',
  div: '/',
  rem: '%',
  and: '&',
  or: '|',
  xor: '^',
  lt: '<',
  le: '<=',
  gt: '>',
  ge: '>=',
  eq: '==',
  ne: '!=',
  logicalAnd: '&',
  logicalOr: '|',
};

const FUNCTIONS: Record<string, string> = { neg: '-', not: '!', nearest: 'round', toFloat: 'f32', toInt: 'i32' };

export function getNodeName({ constant, kind, id }: Node): string {
  if (constant === undefined) return `v${id}`;
  if (kind !== 'float') return `${TYPES[kind]}(${constant})`;
  return `f32(${Math.fround(constant).toExponential(8)})`;
}

export function printOperation({ op, kind, args }: Node): string {
  const [a, b, c] = args.map(getNodeName);
  const shift = `(bitcast<u32>(${b}) & 31u)`;
  switch (op) {
    case 'lane':
      return `${TYPES[kind]}(lane)`;
    case 'select':
      return `select(${c}, ${b}, ${a})`;
    case 'shl':
      return `${a} << ${shift}`;
    case 'shr_s':
      return `${a} >> ${shift}`;
    case 'shr_u':
      return `bitcast<i32>(bitcast<u32>(${a}) >> ${shift})`;
    case 'powerOfTwo':
      return `bitcast<f32>((clamp(i32(${a}), -127, 127) + 127) << 23u)`;
    // Rounding can make an argument negative, and its root would be indeterminate.
    case 'sqrt':
      return `sqrt(max(${a}, 0f))`;
    case 'exponentOf':
      return `f32((bitcast<i32>(${a}) >> 23u) - 127)`;
  }
  return op in INFIX ? `${a} ${INFIX[op]} ${b}` : `${FUNCTIONS[op] ?? op}(${args.map(getNodeName).join(', ')})`;
}
