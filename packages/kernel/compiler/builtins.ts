import type { Operation } from './arithmetic.ts';
import type { Flow } from './flow.ts';
import { type Builtin, type Cell, createList, type Fields, getElements, Pointer, type Value } from './values.ts';

type Call = (callee: Value, args: Value[]) => Value;

/** The functions of `src/language.ts`. */
export function createLanguageFunctions(flow: Flow, findElementary: (name: string) => Value): Fields {
  const getRare = (name: 'exp' | 'log'): Value =>
    flow.target === 'javascript' ? (x) => flow.apply(name, x) : findElementary(name);
  return new Map<string, Value>([
    ['lanes', (...bounds) => new Map([['lanes', createList(bounds)]])],
    ['rareExp', getRare('exp')],
    ['rareLog', getRare('log')],
    ['isSingle', () => flow.single],
    ['isShader', () => flow.target === 'wgsl'],
    ...createInstructionBuiltins(flow, {
      powerOfTwo: 'powerOfTwo',
      exponentOf: 'exponentOf',
      reverseBits: 'reverseBits',
    }),
  ]);
}

/** JavaScript's globals. `findElementary` resolves a `Math` function that has no instruction. */
export function createGlobals(flow: Flow, call: Call, findElementary: (name: string) => Value): Fields {
  const math = createStaticMembers(Math, (name, args) => call(findElementary(name), args));
  const unary = { sqrt: 'sqrt', abs: 'abs', floor: 'floor', ceil: 'ceil', trunc: 'trunc', round: 'nearest' } as const;
  for (const [name, instruction] of createInstructionBuiltins(flow, { ...unary, imul: 'imul' }))
    math.set(name, instruction);
  for (const op of ['min', 'max'] as const) math.set(op, (...args) => args.reduce((a, b) => flow.apply(op, a, b)));
  const number = createStaticMembers(Number, (name, [x]) => {
    if (name === 'isNaN') return flow.apply('ne', x, x);
    if (name === 'isFinite') return flow.apply('lt', flow.apply('abs', x), Infinity);
    throw new Error(`Number.${name} needs a value known at compile time`);
  });
  return new Map<string, Value>([
    ['Math', math],
    ['Number', number],
    ['Infinity', Infinity],
    ['NaN', Number.NaN],
    ['undefined', undefined],
  ]);
}

/** `owner.name`, for objects, arrays and pointers. */
export function getMember(flow: Flow, call: Call, owner: Value, name: string): Value {
  if (owner instanceof Map) return owner.get(name);
  if (owner instanceof Pointer && name === 'subarray') return (offset) => flow.advancePointer(owner, offset);
  if (Array.isArray(owner) && name === 'length') return owner.length;
  if (Array.isArray(owner) && name === 'map') {
    return (callback) => createList(getElements(owner).map((element, i) => call(callback, [element, i])));
  }
  if (Array.isArray(owner) && name === 'slice') {
    return (from, to) => createList(getElements(owner).slice(from as number, to as number));
  }
  throw new Error(`kernels do not support .${name} on this value`);
}

export function getElementCell(list: Value, index: Value): Cell {
  if (!Array.isArray(list) || typeof index !== 'number') throw new Error('this index must be known at compile time');
  if (!list[index]) throw new Error(`index ${index} is outside an array of ${list.length}`);
  return list[index];
}

export function applyPower(flow: Flow, base: Value, exponent: Value): Value {
  if (typeof base === 'number' && typeof exponent === 'number') return base ** exponent;
  if (typeof exponent !== 'number' || !Number.isInteger(exponent) || exponent < 1) {
    throw new Error('the exponent of ** must be a positive integer known at compile time');
  }
  return exponent === 1 ? base : flow.apply('mul', base, applyPower(flow, base, exponent - 1));
}

function createInstructionBuiltins(flow: Flow, names: Record<string, Operation>): [string, Builtin][] {
  return Object.entries(names).map(([name, op]) => [name, (...args) => flow.apply(op, ...args)]);
}

/**
 * The constants of `host`, and its functions: folded when their arguments are known, and passed to `traceCall`
 * otherwise.
 */
function createStaticMembers(host: object, traceCall: (name: string, args: Value[]) => Value): Fields {
  const fields: Fields = new Map();
  for (const name of Object.getOwnPropertyNames(host)) {
    const native = Reflect.get(host, name);
    const call: Builtin = (...args) =>
      args.every((x) => typeof x === 'number') ? native(...args) : traceCall(name, args);
    fields.set(name, typeof native === 'function' ? call : native);
  }
  return fields;
}
