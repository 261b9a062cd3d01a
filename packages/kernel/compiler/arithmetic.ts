import { checkFiniteConstant, checkFiniteOperation } from './finite-math.ts';
import { type Address, ELEMENT_BYTES, type Kind, Node, type Statement, type Type } from './ir.ts';
import { isScalar, Pointer, Ramp, type Scalar, type Value } from './values.ts';

type Fold = (...operands: number[]) => number | boolean;

/** Each operation's operand typing, and its constant-folding function. */
const OPERATIONS = {
  add: ['shared', (a, b) => a + b],
  sub: ['shared', (a, b) => a - b],
  mul: ['shared', (a, b) => a * b],
  neg: ['shared', (a) => -a],
  abs: ['shared', Math.abs],
  min: ['shared', Math.min],
  max: ['shared', Math.max],
  div: ['float', (a, b) => a / b],
  sqrt: ['float', Math.sqrt],
  floor: ['float', Math.floor],
  ceil: ['float', Math.ceil],
  trunc: ['float', Math.trunc],
  nearest: ['float', Math.round],
  powerOfTwo: ['float', (k) => 2 ** k],
  exponentOf: ['float'],
  // Only JavaScript has these two.
  exp: ['float', Math.exp],
  log: ['float', Math.log],
  imul: ['int', Math.imul],
  rem: ['int', (a, b) => a % b],
  and: ['int', (a, b) => a & b],
  or: ['int', (a, b) => a | b],
  xor: ['int', (a, b) => a ^ b],
  shl: ['int', (a, b) => a << b],
  shr_s: ['int', (a, b) => a >> b],
  shr_u: ['int', (a, b) => a >>> b],
  reverseBits: ['int'],
  lt: ['compare', (a, b) => a < b],
  le: ['compare', (a, b) => a <= b],
  gt: ['compare', (a, b) => a > b],
  ge: ['compare', (a, b) => a >= b],
  eq: ['compare', (a, b) => a === b],
  ne: ['compare', (a, b) => a !== b],
  logicalAnd: ['bool', (a, b) => a && b],
  logicalOr: ['bool', (a, b) => a || b],
  not: ['bool', (a) => !a],
} satisfies Record<string, [Kind | 'shared' | 'compare', Fold?]>;

export type Operation = keyof typeof OPERATIONS;

/** The language in which the code will be printed. */
type Target = 'wasm' | 'javascript' | 'wgsl';

/** Writes straight-line code into `block`, folding what is known at compile time. */
export class Arithmetic {
  readonly single: boolean;
  readonly target: Target;
  block: Statement[] = [];

  constructor(single: boolean, target: Target = 'wasm') {
    this.target = target;
    this.single = single;
  }

  apply(op: Operation, ...operands: Value[]): Value {
    const [typing, fold] = OPERATIONS[op] as [Kind | 'shared' | 'compare', Fold?];
    const [a, b] = operands;
    if (fold && !operands.some((x) => x instanceof Node || x instanceof Ramp)) {
      if (typing !== 'compare') for (const operand of operands) this.toScalar(operand);
      return fold(...(operands as number[]));
    }
    if ((op === 'mul' && b === 1) || ((op === 'add' || op === 'sub') && b === 0)) return a;
    if ((op === 'mul' && a === 1) || (op === 'add' && a === 0)) return b;
    if (op === 'add' && b instanceof Ramp && this.isUniformInt(a)) return this.apply(op, b, a);
    if ((op === 'add' || op === 'sub') && a instanceof Ramp && this.isUniformInt(b)) {
      return new Ramp(this.apply(op, a.start, b) as Scalar);
    }
    const scalars = operands.map((operand) => this.toScalar(operand));
    const commonType = this.getCommonType(scalars);
    const kind = typing === 'shared' || typing === 'compare' ? commonType.kind : typing;
    const args = scalars.map((scalar) => this.convert(scalar, kind));
    if (this.target === 'wgsl' && kind === 'float') checkFiniteOperation(op, args);
    return this.defineNode(op, { kind: typing === 'compare' ? 'bool' : kind, varying: commonType.varying }, args);
  }

  select(condition: Node, a: Value, b: Value): Node {
    const sides = [this.toScalar(a), this.toScalar(b)];
    const type = this.getCommonType(sides, condition.varying);
    return this.defineNode('select', type, [condition, ...sides.map((side) => this.convert(side, type.kind))]);
  }

  /** An index that varies by lane, other than the lane index plus a uniform offset, makes a gather. */
  load(pointer: Pointer, index: Value): Node {
    const kind = pointer.element === 'i32' ? 'int' : 'float';
    const isGather = index instanceof Node && index.varying;
    const integerIndex =
      index instanceof Node ? this.convert(index, this.legalizeType({ ...index, kind: 'int' }).kind) : index;
    const [laneIndex, uniformIndex] = isGather ? splitConstant(integerIndex) : [undefined, integerIndex];
    const address = this.computeAddress(pointer, uniformIndex);
    const type = this.legalizeType({ kind, varying: isGather || address.contiguous });
    const node = isGather
      ? this.defineNode('gather', type, [address.base, laneIndex as Node])
      : this.defineNode('load', type, [address.base]);
    node.address = address;
    return node;
  }

  store(pointer: Pointer, index: Value, value: Value): void {
    const address = this.computeAddress(pointer, index);
    const { kind } = this.legalizeType({
      kind: pointer.element === 'i32' ? 'int' : 'float',
      varying: address.contiguous,
    });
    const node = this.convert(this.toScalar(value), kind);
    if (node.varying && !address.contiguous) throw new Error('lanes would store different values at one address');
    this.block.push({ type: 'store', address, value: node });
  }

  advancePointer(pointer: Pointer, elements: Value): Pointer {
    if (!this.isUniformInt(elements)) throw new Error('an index must be an integer, alone or plus the lane index');
    const bytes = this.apply('shl', elements, Math.log2(ELEMENT_BYTES[pointer.element]));
    return new Pointer(this.apply('add', pointer.address, bytes) as Scalar, pointer.element);
  }

  /** Converts `value` to one number or boolean per lane. */
  toScalar(value: Value): Scalar {
    if (isScalar(value)) return value;
    if (!(value instanceof Ramp)) throw new Error('expected a number or a boolean');
    const lane = this.defineNode('lane', this.legalizeType({ kind: 'int', varying: true }), []);
    return this.apply('add', lane, value.start) as Scalar;
  }

  /** The narrowest type that holds each of `scalars`. */
  getCommonType(scalars: readonly Scalar[], varying = false): Type {
    const kinds = scalars.map(getKind);
    return this.legalizeType({
      kind: kinds.includes('float') ? 'float' : kinds.includes('int') ? 'int' : 'bool',
      varying: varying || scalars.some((scalar) => scalar instanceof Node && scalar.varying),
    });
  }

  convert(scalar: Scalar, kind: Kind): Node {
    if ((getKind(scalar) === 'bool') !== (kind === 'bool'))
      throw new Error('cannot convert between a number and a boolean');
    if (!(scalar instanceof Node)) {
      if (this.target === 'wgsl') checkFiniteConstant(Number(scalar));
      const node = new Node('constant', { kind, varying: false });
      node.constant = kind === 'float' ? Number(scalar) : Number(scalar) | 0;
      return node;
    }
    if (scalar.kind === kind) return scalar;
    const type = { kind, varying: scalar.varying };
    if (this.legalizeType(type).kind !== kind)
      throw new Error('integers differ by lane in single-precision kernels only');
    return this.defineNode(kind === 'float' ? 'toFloat' : 'toInt', type, [scalar]);
  }

  /** Two doubles and four integers have different lane counts, so varying integers become floats there. */
  private legalizeType(type: Type): Type {
    return type.kind === 'int' && type.varying && !this.single ? { kind: 'float', varying: true } : type;
  }

  private isUniformInt(value: Value): boolean {
    return isScalar(value) && getKind(value) === 'int' && !(value instanceof Node && value.varying);
  }

  private computeAddress(pointer: Pointer, index: Value): Address {
    const contiguous = index instanceof Ramp;
    const [variablePart, constantPart] = splitConstant(contiguous ? index.start : index);
    const base = this.convert(this.advancePointer(pointer, variablePart).address, 'int');
    if (base.varying) throw new Error('an array must be the same in every lane');
    return { base, offset: constantPart * ELEMENT_BYTES[pointer.element], element: pointer.element, contiguous };
  }

  private defineNode(op: string, type: Type, args: Node[]): Node {
    const node = new Node(op, type, args);
    this.block.push({ type: 'define', node });
    return node;
  }
}

function getKind(scalar: Scalar): Kind {
  if (scalar instanceof Node) return scalar.kind;
  if (typeof scalar === 'boolean') return 'bool';
  return Object.is(scalar | 0, scalar) || Object.is(scalar >>> 0, scalar) ? 'int' : 'float';
}

/** Splits an index into a variable part and a constant that fits the instruction's immediate offset. */
function splitConstant(index: Value): [Value, number] {
  if (typeof index === 'number' && Number.isInteger(index) && index >= 0) return [0, index];
  const constant = index instanceof Node && index.op === 'add' && index.kind === 'int' && index.args[1].constant;
  return constant && constant > 0 && constant < 1024 ? [(index as Node).args[0], constant] : [index, 0];
}
