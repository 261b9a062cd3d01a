import { type Address, countUses, ELEMENT_BYTES, type Join, type Kernel, type Node, type Statement } from './ir.ts';
import { allocateLocals, type LineRange, type LocalType } from './wat-locals.ts';
import {
  isGatherPair,
  type OperandPrinter,
  printBlend,
  printFloatVector,
  printHalfLoads,
  printOperation,
  SHAPES,
  type Shape,
} from './wat-operations.ts';

/** The lanes that a statement runs on: `copyCount` vectors, except the lanes that `masks` disable. */
interface Lanes {
  readonly copyCount: number;
  readonly masks?: readonly string[];
}

/** V8 then moves the branch out of line, and spills registers inside it and not before it. */
const UNLIKELY_HINT = '(@metadata.code.branch_hint "\\00")';

type StatementOf<Type> = Extract<Statement, { type: Type }>;

/** A module of `kernels` as WebAssembly text, and the bytes that its constants need at the imported `pool`. */
export function printModule(
  kernels: readonly Kernel[],
  fused: boolean,
  memory: string,
): { text: string; pool: number } {
  const pool = new Map<string, number>();
  const functions = kernels.map((kernel) => new FunctionPrinter(kernel, fused, pool).print());
  const text = `(module (import "env" "memory" (memory ${memory})) (import "env" "pool" (global $pool i32))
    ${functions.join('\n')}
    (data (global.get $pool) "${[...pool.keys()].join('').replace(/../g, '\\$&')}"))`;
  return { text, pool: 16 * pool.size };
}

class FunctionPrinter {
  private readonly kernel: Kernel;
  private readonly fused: boolean;
  private readonly pool: Map<string, number>;
  private readonly shape: Shape;
  private readonly uses: Map<Node, number>;
  private readonly products = new Map<Node, Node>();
  /** The name of each value in scope, by a key. */
  private readonly names = new Map<string, string>();
  private nameCount = 0;
  private readonly loops: LineRange[] = [];
  private readonly lines: string[] = [];
  /** Constants that the statement being printed has loaded; its copies share them. */
  private readonly loaded = new Map<string, string>();

  constructor(kernel: Kernel, fused: boolean, pool: Map<string, number>) {
    this.kernel = kernel;
    this.fused = fused;
    this.pool = pool;
    this.shape = kernel.single ? SHAPES.single : SHAPES.double;
    this.uses = countUses(kernel.body);
    for (const node of fused ? this.uses.keys() : []) {
      if (node.kind !== 'float' || (node.op !== 'add' && node.op !== 'sub')) continue;
      const product = node.args.findLast((arg) => arg.op === 'mul' && this.uses.get(arg) === 1);
      if (product) this.products.set(node, product);
    }
    for (const product of this.products.values()) this.uses.delete(product);
  }

  print(): string {
    const { name, parameters, body, single } = this.kernel;
    this.setLocal(this.getName('pool', 'i32'), '(global.get $pool)');
    for (const [i, parameter] of parameters.entries()) {
      const argument = `(local.get ${i})`;
      const splat = single ? `(f32x4.splat (f32.demote_f64 ${argument}))` : `(f64x2.splat ${argument})`;
      this.setLocal(this.getLocalName(parameter, 0), parameter.kind === 'float' ? splat : argument);
    }
    this.printBlock(body, { copyCount: 1 });
    const signature = parameters.map(({ kind }) => `(param ${kind === 'float' ? 'f64' : 'i32'})`);
    const { types, lines } = allocateLocals(this.lines, this.loops, parameters.length);
    return `(func (export "${name}") ${signature.join(' ')} (local ${types.join(' ')})\n${lines.join('\n')})`;
  }

  private printBlock(statements: readonly Statement[], lanes: Lanes): void {
    const live = statements.filter((statement) => statement.type !== 'define' || this.uses.has(statement.node));
    for (let i = 0; i < live.length; i++) {
      const [statement, next] = [live[i], live[i + 1]];
      this.loaded.clear();
      if (statement.type === 'define' && next?.type === 'define' && isGatherPair(statement.node, next.node)) {
        this.printGatherPair(statement.node, next.node, lanes);
        i++;
      } else if (statement.type === 'define')
        this.printDefinition(statement.node, lanes, (printer) => printOperation(statement.node, printer));
      else if (statement.type === 'store') this.printStore(statement.address, statement.value, lanes);
      else if (statement.type === 'branch') this.printBranch(statement, lanes);
      else if (statement.type === 'loop') this.printLoop(statement, lanes);
      else this.printLaneLoop(statement);
    }
    this.loaded.clear();
  }

  /** Sets each copy of `node`, unless it is dead. */
  private printDefinition(node: Node, lanes: Lanes, printValue: (printer: OperandPrinter) => string): void {
    if (this.uses.has(node))
      for (const printer of this.createCopyPrinters(node, lanes))
        this.setLocal(this.getLocalName(node, printer.copy), printValue(printer));
  }

  /** One load for each lane gets both elements, and two shuffles separate them. */
  private printGatherPair(first: Node, second: Node, lanes: Lanes): void {
    for (const printer of this.createCopyPrinters(first, lanes)) {
      const halves = printHalfLoads(first, printer).map((loads) => {
        const half = this.createName('v128');
        this.setLocal(half, loads);
        return `(local.get ${half})`;
      });
      for (const [element, node] of [first, second].entries()) {
        const bytes = Array.from({ length: 16 }, (_, byte) => 8 * (byte >> 2) + 4 * element + (byte & 3));
        this.setLocal(this.getLocalName(node, printer.copy), `(i8x16.shuffle ${bytes.join(' ')} ${halves.join(' ')})`);
      }
    }
  }

  private printStore({ base, offset, element, contiguous }: Address, value: Node, lanes: Lanes): void {
    const bytes = ELEMENT_BYTES[element];
    for (const printer of this.createCopyPrinters({ varying: contiguous }, lanes)) {
      const count = contiguous ? this.shape.lanes : 1;
      const mask = contiguous ? lanes.masks?.[printer.copy] : undefined;
      const printOffset = (lane: number): string => `offset=${offset + (printer.copy * count + lane) * bytes}`;
      const parts = convertForStore(
        printer.printVector(value),
        value.kind === 'float' ? this.shape.scalar : 'i32',
        element,
      );
      const perPart = 16 / bytes;
      if (!mask && count >= perPart) {
        for (const [i, part] of parts.entries())
          this.lines.push(`(v128.store ${printOffset(i * perPart)} ${printer.printValue(base)} ${part})`);
        continue;
      }
      for (let lane = 0; lane < count; lane++) {
        const part = parts[Math.floor(lane / perPart)];
        const store = `(v128.store${8 * bytes}_lane ${printOffset(lane)} ${lane % perPart} ${printer.printValue(base)} ${part})`;
        const active = `(i32.and (${this.shape.bits}.bitmask ${mask}) (i32.const ${1 << lane}))`;
        this.lines.push(mask ? `(if ${active} (then ${store}))` : store);
      }
    }
  }

  private printBranch({ condition, whenTrue, whenFalse, joins }: StatementOf<'branch'>, lanes: Lanes): void {
    if (!condition.varying) {
      this.lines.push(`(if ${this.createOperandPrinter(0).printValue(condition)} (then`);
      this.printBlock(whenTrue, lanes);
      this.printAssignments(joins, 'first', lanes);
      this.lines.push(') (else');
      this.printBlock(whenFalse, lanes);
      this.printAssignments(joins, 'second', lanes);
      this.lines.push('))');
      return;
    }
    // Each branch runs if any lane takes it. The second branch's lanes then overwrite the first's results.
    const printMaskedBranch = (side: Statement[], createMask: (test: string) => string, finish: () => void): void => {
      const masks = this.createCopyPrinters(condition, lanes).map((printer) => {
        const mask = createMask(printer.printValue(condition));
        return lanes.masks ? `(v128.and ${lanes.masks[printer.copy]} ${mask})` : mask;
      });
      this.lines.push(`(v128.any_true ${masks.reduce((a, b) => `(v128.or ${a} ${b})`)})`);
      this.lines.push(`${whenFalse.length === 0 ? UNLIKELY_HINT : ''} if`);
      this.printBlock(side, { copyCount: lanes.copyCount, masks });
      finish();
      this.lines.push('end');
    };
    const createMerger = (selectOperands: (join: Join) => [whenTrue: Node, whenFalse: Node]) => (): void => {
      for (const join of joins) {
        const [a, b] = selectOperands(join);
        this.printDefinition(join.variable, lanes, (printer) =>
          printBlend(printer, printer.printValue(condition), printer.printVector(a), printer.printVector(b)),
        );
      }
    };
    if (whenFalse.length === 0) {
      // A rare case with no `else` then costs the other lanes only its test.
      this.printAssignments(joins, 'second', lanes);
      printMaskedBranch(
        whenTrue,
        (test) => test,
        createMerger(({ first, second }) => [first, second]),
      );
      return;
    }
    // Initializing the variables here ends their live ranges, which would otherwise span an enclosing loop.
    for (const { variable } of joins) this.printDefinition(variable, lanes, () => '(v128.const i64x2 0 0)');
    printMaskedBranch(
      whenTrue,
      (test) => test,
      () => this.printAssignments(joins, 'first', lanes),
    );
    printMaskedBranch(
      whenFalse,
      (test) => `(v128.not ${test})`,
      createMerger(({ variable, second }) => [variable, second]),
    );
  }

  private printLoop({ head, condition, body, joins }: StatementOf<'loop'>, lanes: Lanes): void {
    this.printAssignments(joins, 'first', lanes);
    this.printBlock(head, lanes);
    const test = this.createOperandPrinter(0).printValue(condition);
    const start = this.lines.push(`(if ${test} (then (loop`);
    this.printBlock(body, lanes);
    this.printAssignments(joins, 'second', lanes);
    this.printBlock(head, lanes);
    this.loops.push([start, this.lines.push(`(br_if 0 ${test}))))`)]);
  }

  /** Full groups of interleaved vectors, then the remainder one masked vector at a time. */
  private printLaneLoop({ start, from, to, interleave, body, sums }: StatementOf<'lanes'>): void {
    const { lanes: width, float, scalar } = this.shape;
    const first = this.createOperandPrinter(0);
    const remaining = `(i32.sub ${first.printValue(to)} ${first.printValue(start)})`;
    const printLoopPass = (lanes: Lanes, minLaneCount: number): void => {
      const hasEnoughLanes = `(i32.ge_s ${remaining} (i32.const ${minLaneCount}))`;
      const firstLine = this.lines.push(`(if ${hasEnoughLanes} (then (loop`);
      const outerNameCount = this.names.size;
      const mask = lanes.masks?.[0];
      if (mask) {
        const indices = printFloatVector(first, (lane) => lane);
        this.setLocal(
          this.getName('tail', 'v128'),
          `(${float}.lt ${indices} (${float}.splat (${scalar}.convert_i32_s ${remaining})))`,
        );
      }
      this.printBlock(body, lanes);
      for (const { partial, next } of sums) {
        this.printDefinition(partial, lanes, (printer) =>
          mask
            ? printBlend(printer, mask, printer.printValue(next), printer.printValue(partial))
            : printer.printValue(next),
        );
      }
      this.setLocal(
        this.getLocalName(start, 0),
        `(i32.add ${first.printValue(start)} (i32.const ${lanes.copyCount * width}))`,
      );
      this.loops.push([firstLine, this.lines.push(`(br_if 0 ${hasEnoughLanes}))))`)]);
      // The next pass names its values anew, so that no live range spans both.
      for (const key of [...this.names.keys()].slice(outerNameCount)) this.names.delete(key);
      this.loaded.clear();
    };
    const interleavedLanes = { copyCount: interleave };
    this.setLocal(this.getLocalName(start, 0), first.printValue(from));
    for (const { partial } of sums) this.printDefinition(partial, interleavedLanes, () => '(v128.const i64x2 0 0)');
    printLoopPass(interleavedLanes, interleave * width);
    // Constant bounds may leave no remainder.
    const hasTail = (Number(to.constant) - Number(from.constant)) % (interleave * width) !== 0;
    if (hasTail) printLoopPass({ copyCount: 1, masks: [`(local.get ${this.getName('tail', 'v128')})`] }, 1);
    for (const { partial, total } of sums) {
      const vector = this.createCopyPrinters(partial, interleavedLanes)
        .map((printer) => printer.printValue(partial))
        .reduce((a, b) => `(${float}.add ${a} ${b})`);
      const scalars = Array.from({ length: width }, (_, lane) => `(${float}.extract_lane ${lane} ${vector})`);
      this.printDefinition(
        total,
        interleavedLanes,
        () => `(${float}.splat ${scalars.reduce((a, b) => `(${scalar}.add ${a} ${b})`)})`,
      );
    }
  }

  /** Sets the variables all at once, through the stack, since one's new value may be another's old one. */
  private printAssignments(joins: readonly Join[], side: 'first' | 'second', lanes: Lanes): void {
    const sets: string[] = [];
    for (const { variable, [side]: value } of joins.filter((join) => this.uses.has(join.variable))) {
      for (const printer of this.createCopyPrinters(variable, lanes)) {
        this.lines.push(variable.varying ? printer.printVector(value) : printer.printValue(value));
        sets.unshift(`(local.set ${this.getLocalName(variable, printer.copy)})`);
      }
    }
    this.lines.push(...sets);
    this.loaded.clear();
  }

  private createCopyPrinters({ varying }: { varying: boolean }, lanes: Lanes): OperandPrinter[] {
    return Array.from({ length: varying ? lanes.copyCount : 1 }, (_, copy) =>
      this.createOperandPrinter(copy, lanes.masks?.[copy]),
    );
  }

  private createOperandPrinter(copy: number, mask?: string): OperandPrinter {
    const printer: OperandPrinter = {
      shape: this.shape,
      fused: this.fused,
      copy,
      mask,
      printValue: (node) => {
        if (node.constant === undefined) return `(local.get ${this.getLocalName(node, copy)})`;
        return node.kind === 'float'
          ? printFloatVector(printer, () => node.constant as number)
          : `(i32.const ${node.constant})`;
      },
      printVector: (node) => {
        if (node.kind === 'float' || node.varying) return printer.printValue(node);
        if (node.kind === 'bool') return `(i32x4.splat (i32.sub (i32.const 0) ${printer.printValue(node)}))`;
        if (node.constant !== undefined) return printer.printConstant(new Int32Array(4).fill(node.constant));
        return `(i32x4.splat ${printer.printValue(node)})`;
      },
      printConstant: (lanes) => this.loadConstant(Buffer.from(lanes.buffer).toString('hex')),
      getFusedProduct: (node) => this.products.get(node),
    };
    return printer;
  }

  /** Constants are loaded from memory: V8 builds a literal vector from integer registers each time that it is used. */
  private loadConstant(hex: string): string {
    if (/^0+$/.test(hex)) return '(v128.const i64x2 0 0)';
    if (!this.pool.has(hex)) this.pool.set(hex, 16 * this.pool.size);
    const name = this.loaded.getOrInsertComputed(hex, () => {
      const constant = this.createName('v128');
      this.setLocal(constant, `(v128.load offset=${this.pool.get(hex)} (local.get ${this.getName('pool', 'i32')}))`);
      return constant;
    });
    return `(local.get ${name})`;
  }

  private getLocalName(node: Node, copy: number): string {
    return this.getName(
      `${node.id} ${node.varying ? copy : 0}`,
      node.kind === 'float' || node.varying ? 'v128' : 'i32',
    );
  }

  private getName(key: string, type: LocalType): string {
    return this.names.getOrInsertComputed(key, () => this.createName(type));
  }

  private createName(type: LocalType): string {
    return `$${type}_${this.nameCount++}`;
  }

  private setLocal(local: string, value: string): void {
    this.lines.push(`(local.set ${local} ${value})`);
  }
}

/** `vector` in the array's own element type, as one or two vectors. */
function convertForStore(vector: string, from: string, to: string): string[] {
  if (from === to) return [vector];
  if (to === 'i32') return [`(i32x4.trunc_sat_f64x2_s_zero ${vector})`];
  const upper = `(i8x16.shuffle 8 9 10 11 12 13 14 15 8 9 10 11 12 13 14 15 ${vector} ${vector})`;
  return [vector, upper].map((half) => `(f64x2.promote_low_f32x4 ${half})`);
}
