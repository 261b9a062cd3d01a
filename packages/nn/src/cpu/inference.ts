import { type Arena, arenaFor, checkNumber, checkNumbers, createIntegerRule, finite, formatValue } from '@surr/kernel';
import type { NetworkData } from '../architecture.ts';
import { createForwardPass, type ForwardPass } from './forward-pass.ts';
import { createRowLinks } from './row-links.ts';

/** The highest derivative to compute. */
export type DerivativeOrder = 0 | 1 | 2;

/** Arrays above the requested order are empty. */
export interface Derivatives {
  /** The outputs of each row in turn. */
  readonly values: Float64Array;
  /** The derivative of output o with respect to input i is at `(row * outputCount + o) * inputCount + i`. */
  readonly jacobian: Float64Array;
  /** The second derivative in inputs i and j is at `((row * outputCount + o) * inputCount + i) * inputCount + j`. */
  readonly hessian: Float64Array;
}

interface Plan {
  readonly pass: ForwardPass;
  readonly rowsPerPoint: number;
  /** The points that the pass holds. */
  readonly pointCount: number;
}

/** Rows that go through the layers together: a multiple of the matrix tile, whose activations stay in the cache. */
const SPAN_ROW_COUNT = 48;
/** Numbers that one call of the kernel reads and writes, however large the batch. */
const STAGING_BUFFER_LENGTH = 1 << 15;
const MAX_HESSIAN_INPUT_COUNT = 64;
const MAX_CACHED_NETWORK_COUNT = 8;
const EMPTY_ARRAY = new Float64Array(0);

/** A FIFO cache of buffers. Evicted ones are freed immediately, since a busy loop never runs finalizers. */
const planCache = new Map<NetworkData, { readonly arena: Arena; readonly plans: Plan[] }>();

function getPlan(network: NetworkData, order: DerivativeOrder): Plan {
  let entry = planCache.get(network);
  if (!entry) {
    if (planCache.size === MAX_CACHED_NETWORK_COUNT) {
      const [[oldest, { arena }]] = planCache;
      arena.free();
      planCache.delete(oldest);
    }
    const plans: Plan[] = [];
    entry = { arena: arenaFor(plans), plans };
    planCache.set(network, entry);
  }
  entry.plans[order] ??= createPlan(entry.arena, network, order);
  return entry.plans[order];
}

function createPlan(arena: Arena, network: NetworkData, order: DerivativeOrder): Plan {
  const { inputCount, outputCount } = network;
  if (order === 2) checkNumber('the inputs of a Hessian', inputCount, createIntegerRule(1, MAX_HESSIAN_INPUT_COUNT));
  const rowsPerPoint = [1, 1 + inputCount, ((1 + inputCount) * (2 + inputCount)) / 2][order];
  const pointsPerSpan = Math.ceil(SPAN_ROW_COUNT / rowsPerPoint);
  const links = createRowLinks(new Array(pointsPerSpan).fill(order > 0 ? inputCount : 0), order === 2);
  const spanCount = Math.max(
    4,
    Math.floor(STAGING_BUFFER_LENGTH / (pointsPerSpan * rowsPerPoint * (inputCount + outputCount))),
  );
  const pass = createForwardPass(arena, network, arena.f32(network.parameters), links, spanCount);
  const pointCount = spanCount * pointsPerSpan;
  // The directions never change: each is the unit vector of one input.
  const staged = pass.inputs.array;
  for (let point = 0; order > 0 && point < pointCount; point++) {
    for (let i = 0; i < inputCount; i++) staged[(point * rowsPerPoint + 1 + i) * inputCount + i] = 1;
  }
  return { pass, rowsPerPoint, pointCount };
}

/** Scaling happens here in double precision, so that a narrow range far from zero loses no digits. */
function stageInputs(network: NetworkData, plan: Plan, inputs: ArrayLike<number>, first: number, count: number): void {
  const { inputCount } = network;
  const { offset, scale } = network.normalizers.inputs;
  const staged = plan.pass.inputs.array;
  const stride = plan.rowsPerPoint * inputCount;
  for (let i = 0; i < inputCount; i++) {
    const shift = offset[i];
    const factor = 1 / scale[i];
    for (let index = i, from = first * inputCount + i; index < count * stride; index += stride, from += inputCount) {
      const value = inputs[from];
      if (!Number.isFinite(value)) checkNumbers('inputs', inputs, finite);
      staged[index] = (value - shift) * factor;
    }
  }
}

function collectOutputs(
  network: NetworkData,
  plan: Plan,
  order: DerivativeOrder,
  result: Derivatives,
  first: number,
  count: number,
): void {
  const { inputCount, outputCount, normalizers } = network;
  const steps = normalizers.inputs.scale;
  const staged = plan.pass.outputs.array;
  const stride = plan.rowsPerPoint * outputCount;
  for (let o = 0; o < outputCount; o++) {
    const scale = normalizers.outputs.scale[o];
    /** Copies one row of each point to `index` among the `width` numbers that `target` has for each output. */
    const copyRow = (
      row: number,
      factor: number,
      shift: number,
      target: Float64Array,
      index: number,
      width: number,
    ): void => {
      let to = (first * outputCount + o) * width + index;
      for (let from = row * outputCount + o; from < count * stride; from += stride, to += outputCount * width) {
        target[to] = staged[from] * factor + shift;
      }
    };
    let row = 0;
    copyRow(row++, scale, normalizers.outputs.offset[o], result.values, 0, 1);
    for (let i = 0; order > 0 && i < inputCount; i++)
      copyRow(row++, scale / steps[i], 0, result.jacobian, i, inputCount);
    for (let i = 0; order > 1 && i < inputCount; i++) {
      for (let j = 0; j <= i; j++, row++) {
        for (const index of [i * inputCount + j, j * inputCount + i]) {
          copyRow(row, scale / (steps[i] * steps[j]), 0, result.hessian, index, inputCount ** 2);
        }
      }
    }
  }
}

export function countPoints({ inputCount }: NetworkData, inputs: ArrayLike<number>): number {
  if (typeof inputs !== 'object' || typeof inputs?.length !== 'number') {
    throw new TypeError(`inputs must be an array of numbers, got ${formatValue(inputs)}`);
  }
  if (inputs.length % inputCount !== 0) {
    throw new RangeError(`inputs must hold whole rows of ${inputCount} numbers, got ${inputs.length}`);
  }
  return inputs.length / inputCount;
}

/** Streams a batch of any size through the network's fixed buffers. */
export function evaluateNetwork(network: NetworkData, inputs: ArrayLike<number>, order: DerivativeOrder): Derivatives {
  const { inputCount, outputCount } = network;
  const pointCount = countPoints(network, inputs);
  const plan = getPlan(network, order);
  const result = {
    values: new Float64Array(pointCount * outputCount),
    jacobian: order > 0 ? new Float64Array(pointCount * outputCount * inputCount) : EMPTY_ARRAY,
    hessian: order > 1 ? new Float64Array(pointCount * outputCount * inputCount ** 2) : EMPTY_ARRAY,
  };
  for (let first = 0; first < pointCount; first += plan.pointCount) {
    const count = Math.min(plan.pointCount, pointCount - first);
    stageInputs(network, plan, inputs, first, count);
    plan.pass.run(count * plan.rowsPerPoint);
    collectOutputs(network, plan, order, result, first, count);
  }
  return result;
}
