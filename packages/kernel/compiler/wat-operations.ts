// One operation as WebAssembly text. Floats are always vectors; integers and conditions are vectors only if they vary.
import { ELEMENT_BYTES, type Node } from './ir.ts';

/** The bit layout of each precision. */
export const SHAPES = {
  single: { lanes: 4, float: 'f32x4', bits: 'i32x4', scalar: 'f32', mantissa: 23, bias: 127 },
  double: { lanes: 2, float: 'f64x2', bits: 'i64x2', scalar: 'f64', mantissa: 52, bias: 1023 },
} as const;

export type Shape = (typeof SHAPES)[keyof typeof SHAPES];

/** What an operation needs from the function around it, for one of the interleaved copies. */
export interface OperandPrinter {
  readonly shape: Shape;
  readonly fused: boolean;
  readonly copy: number;
  /** The active lanes, where some may be inactive. */
  readonly mask?: string;
  /** The node in its own representation, scalar or vector. */
  printValue(node: Node): string;
  /** The node as a vector, splatted if it is a scalar. */
  printVector(node: Node): string;
  printConstant(lanes: Float32Array | Float64Array | Int32Array | Uint8Array): string;
  /** The product that `node` absorbs into a fused multiply-add, if any. */
  getFusedProduct(node: Node): Node | undefined;
}

export function printFloatVector(printer: OperandPrinter, getLaneValue: (lane: number) => number): string {
  const values = Array.from({ length: printer.shape.lanes }, (_, lane) => getLaneValue(lane));
  return printer.printConstant(printer.shape.lanes === 4 ? Float32Array.from(values) : Float64Array.from(values));
}

export function printBlend(printer: OperandPrinter, mask: string, whenTrue: string, whenFalse: string): string {
  return `(${printer.fused ? `${printer.shape.bits}.relaxed_laneselect` : 'v128.bitselect'} ${whenTrue} ${whenFalse} ${mask})`;
}

export function printOperation(node: Node, printer: OperandPrinter): string {
  const { float, scalar, lanes } = printer.shape;
  const [a, b, c] = node.args;
  const getLaneIndex = (lane: number): number => printer.copy * lanes + lane;
  switch (node.op) {
    case 'lane':
      return node.kind === 'int'
        ? printer.printConstant(Int32Array.from([0, 1, 2, 3], getLaneIndex))
        : printFloatVector(printer, getLaneIndex);
    case 'load':
      return printLoad(node, printer);
    case 'gather':
      return printGather(node, printer);
    case 'select': {
      if (a.varying) return printBlend(printer, printer.printValue(a), printer.printVector(b), printer.printVector(c));
      const printSide = node.varying ? printer.printVector : printer.printValue;
      return `(select ${printSide(b)} ${printSide(c)} ${printer.printValue(a)})`;
    }
    case 'toFloat':
      return a.varying
        ? `(f32x4.convert_i32x4_s ${printer.printValue(a)})`
        : `(${float}.splat (${scalar}.convert_i32_s ${printer.printValue(a)}))`;
    case 'toInt': {
      // V8's scalar conversion has branches, and its vector one has none.
      const integers = `(i32x4.trunc_sat_${float}_s${lanes === 2 ? '_zero' : ''} ${printer.printValue(a)})`;
      return a.varying ? integers : `(i32x4.extract_lane 0 ${integers})`;
    }
    case 'reverseBits':
      return a.varying ? printReverseBits(a, printer) : `(i32x4.extract_lane 0 ${printReverseBits(a, printer)})`;
  }
  if (a.kind === 'float') return printFloatOperation(node, printer);
  return node.varying ? printVaryingIntOperation(node, printer) : printUniformIntOperation(node, printer);
}

function printFloatOperation(node: Node, printer: OperandPrinter): string {
  const { float, bits, mantissa, bias } = printer.shape;
  const product = printer.getFusedProduct(node);
  if (product) {
    const [x, y] = product.args.map(printer.printValue);
    const productFirst = node.args[0] === product;
    const other = printer.printValue(node.args[productFirst ? 1 : 0]);
    if (node.op === 'add') return `(${float}.relaxed_madd ${x} ${y} ${other})`;
    return productFirst
      ? `(${float}.relaxed_madd ${x} ${y} (${float}.neg ${other}))`
      : `(${float}.relaxed_nmadd ${x} ${y} ${other})`;
  }
  const args = node.args.map(printer.printValue).join(' ');
  // Adding 2^mantissa leaves a small integer in the low bits of a float.
  const printMagicConstant = (offset: number): string => printFloatVector(printer, () => 2 ** mantissa + offset);
  if (node.op === 'powerOfTwo')
    return `(${bits}.shl (${float}.add ${args} ${printMagicConstant(bias)}) (i32.const ${mantissa}))`;
  if (node.op === 'exponentOf') {
    return `(${float}.sub (v128.or (${bits}.shr_u ${args} (i32.const ${mantissa})) ${printMagicConstant(0)}) ${printMagicConstant(bias)})`;
  }
  const result = `(${float}.${node.op === 'min' || node.op === 'max' ? 'p' : ''}${node.op} ${args})`;
  return node.kind === 'bool' && !node.varying ? `(v128.any_true ${result})` : result;
}

const INT_NAMES: Record<string, string> = {
  imul: 'mul',
  rem: 'rem_s',
  min: 'min_s',
  max: 'max_s',
  lt: 'lt_s',
  le: 'le_s',
  gt: 'gt_s',
  ge: 'ge_s',
  logicalAnd: 'and',
  logicalOr: 'or',
};

function printUniformIntOperation(node: Node, printer: OperandPrinter): string {
  const [a, b] = node.args.map(printer.printValue);
  const negated = `(i32.sub (i32.const 0) ${a})`;
  if (node.op === 'neg') return negated;
  if (node.op === 'not') return `(i32.eqz ${a})`;
  if (node.op === 'abs') return `(select ${a} ${negated} (i32.ge_s ${a} (i32.const 0)))`;
  if (node.op === 'min' || node.op === 'max')
    return `(select ${a} ${b} (i32.${node.op === 'min' ? 'lt' : 'gt'}_s ${a} ${b}))`;
  return `(i32.${INT_NAMES[node.op] ?? node.op} ${a} ${b})`;
}

function printVaryingIntOperation(node: Node, printer: OperandPrinter): string {
  const name = INT_NAMES[node.op] ?? node.op;
  const [a, b] = node.args;
  const isShift = name.startsWith('sh');
  if (name === 'rem_s' || (isShift && b.varying)) throw new Error('% and shift counts cannot vary by lane');
  if (isShift) return `(i32x4.${name} ${printer.printVector(a)} ${printer.printValue(b)})`;
  const prefix = ['and', 'or', 'xor', 'not'].includes(name) ? 'v128' : 'i32x4';
  return `(${prefix}.${name} ${node.args.map(printer.printVector).join(' ')})`;
}

function printLoad(node: Node, printer: OperandPrinter): string {
  const { base, offset, element, contiguous } = node.address as NonNullable<Node['address']>;
  const { lanes, float, scalar } = printer.shape;
  const bytes = element === 'f64' ? 8 : 4;
  const printAddress = (extra = 0): string =>
    `offset=${offset + printer.copy * lanes * bytes + extra} ${printer.printValue(base)}`;
  if (!contiguous) {
    if (element === 'i32') return `(i32.load ${printAddress()})`;
    if (element === scalar) return `(v128.load${8 * bytes}_splat ${printAddress()})`;
    return `(${float}.splat (f32.demote_f64 (f64.load ${printAddress()})))`;
  }
  if (bytes * lanes === 16) return `(v128.load ${printAddress()})`;
  if (element === 'i32') return `(f64x2.convert_low_i32x4_s (v128.load64_zero ${printAddress()}))`;
  const halves = [0, 16].map((extra) => `(f32x4.demote_f64x2_zero (v128.load ${printAddress(extra)}))`);
  return `(i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 ${halves.join(' ')})`;
}

/** The immediate offset and the address of one lane of a gather. Inactive lanes have the index 0. */
function printLaneAddress(node: Node, printer: OperandPrinter, lane: number): [offset: string, address: string] {
  const { element, offset } = node.address as NonNullable<Node['address']>;
  const [base, index] = node.args;
  const indices = printer.mask ? `(v128.and ${printer.printValue(index)} ${printer.mask})` : printer.printValue(index);
  // Adding 2^52 leaves a whole number in the low bits of a double.
  const integers =
    index.kind === 'int' ? indices : `(f64x2.add ${indices} ${printFloatVector(printer, () => 1.5 * 2 ** 52)})`;
  const byteOffsets = `(i32x4.shl ${integers} (i32.const ${Math.log2(ELEMENT_BYTES[element])}))`;
  const byteOffset = `(i32x4.extract_lane ${index.kind === 'int' ? lane : 2 * lane} ${byteOffsets})`;
  return [`offset=${offset}`, `(i32.add ${printer.printValue(base)} ${byteOffset})`];
}

/** A vector of `bits` from the address of each of `lanes`. */
function printLaneLoads(node: Node, printer: OperandPrinter, lanes: readonly number[], bits: number): string {
  const [first, ...others] = lanes.map((lane) => printLaneAddress(node, printer, lane));
  return others.reduce(
    (vector, [offset, address], i) => `(v128.load${bits}_lane ${offset} ${i + 1} ${address} ${vector})`,
    `(v128.load${bits}_zero ${first.join(' ')})`,
  );
}

/** WebAssembly has no gather instruction, so each lane is loaded alone. */
function printGather(node: Node, printer: OperandPrinter): string {
  const { element } = node.address as NonNullable<Node['address']>;
  if (printer.shape.lanes === 2) {
    const loads = printLaneLoads(node, printer, [0, 1], 8 * ELEMENT_BYTES[element]);
    return element === 'i32' ? `(f64x2.convert_low_i32x4_s ${loads})` : loads;
  }
  if (element !== 'f64') return printLaneLoads(node, printer, [0, 1, 2, 3], 32);
  const halves = printHalfLoads(node, printer).map((half) => `(f32x4.demote_f64x2_zero ${half})`);
  return `(i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 ${halves.join(' ')})`;
}

/** Eight bytes from the address of each of four lanes, as two vectors. */
export function printHalfLoads(node: Node, printer: OperandPrinter): string[] {
  return [0, 2].map((lane) => printLaneLoads(node, printer, [lane, lane + 1], 64));
}

/** Whether `next` gathers the single-precision element after that of `node`, as an interpolation does. */
export function isGatherPair(node: Node, next: Node): boolean {
  return (
    [node, next].every(({ op, address }) => op === 'gather' && address?.element === 'f32') &&
    node.args.every((arg, i) => arg === next.args[i]) &&
    next.address?.offset === Number(node.address?.offset) + ELEMENT_BYTES.f32
  );
}

const REVERSED_NIBBLES = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

/** Looks up each nibble's bit reversal, then reverses the bytes of each word. */
function printReverseBits(node: Node, printer: OperandPrinter): string {
  const word = printer.printVector(node);
  const printNibbleLookup = (nibbles: string, shift: number): string =>
    `(i8x16.${printer.fused ? 'relaxed_' : ''}swizzle ${printer.printConstant(Uint8Array.from(REVERSED_NIBBLES, (n) => n << shift))}
      (v128.and ${nibbles} ${printer.printConstant(new Uint8Array(16).fill(15))}))`;
  const bytes = `(v128.or ${printNibbleLookup(word, 4)} ${printNibbleLookup(`(i32x4.shr_u ${word} (i32.const 4))`, 0)})`;
  return `(i8x16.shuffle 3 2 1 0 7 6 5 4 11 10 9 8 15 14 13 12 ${bytes} ${word})`;
}
