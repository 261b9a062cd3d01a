import { type Arena, arenaFor, type Block, computeChebyshevCoefficients } from '@surr/kernel';
import { createNetwork, type ForwardPass, type Network } from '@surr/nn';
import type { ExpiryGroup, SmileSlice } from '@surr/pricing';
import { type DeviationAxis, NODE_COUNT } from './axis.ts';
import { kernels } from './smile.wasm.ts';

/** The network with Chebyshev coefficients for outputs, in place of values at the nodes. Both are linear in its last layer. */
export function toChebyshevNetwork(network: Network): Network {
  const { sizes, activation, normalizers } = network;
  const { offset, scale } = normalizers.outputs;
  const parameters = network.parameters.slice();
  const biasOffset = parameters.length - NODE_COUNT;
  for (
    let rowOffset = biasOffset - sizes[sizes.length - 2] * NODE_COUNT;
    rowOffset <= biasOffset;
    rowOffset += NODE_COUNT
  ) {
    const row = scale.map(
      (factor, node) => parameters[rowOffset + node] * factor + (rowOffset === biasOffset ? offset[node] : 0),
    );
    parameters.set(computeChebyshevCoefficients(row), rowOffset);
  }
  const outputs = { offset: offset.map(() => 0), scale: scale.map(() => 1) };
  return createNetwork({ sizes, activation, parameters, normalizers: { inputs: normalizers.inputs, outputs } });
}

/** A batch of contracts in the kernels' layout, grouped by expiry. */
export interface SmileBatch {
  readonly count: number;
  readonly groups: readonly ExpiryGroup[];
  readonly slices: readonly SmileSlice[];
  readonly parameterCount: number;
  /** Whether contracts outside the domain get values. */
  readonly extrapolates: boolean;
}

/** Keeps a strike on the boundary inside the range despite rounding. */
const ROUNDING_EXCESS = 1e-5;

/** For one row of the network and one of its parameters, in nominal seconds. */
const SECONDS_PER_PRODUCT = 5e-11;

/** The kernel memory for one batch, with or without its Jacobian. */
export class SmileWorkspace {
  readonly batch: SmileBatch;
  readonly withJacobian: boolean;
  readonly pass: ForwardPass;
  readonly gains: Block<Float32Array>;
  readonly logScales: Block<Float32Array>;
  readonly vols: Block<Float64Array>;
  readonly jacobian: Block<Float64Array>;
  /** The cost of one `run`, in nominal seconds. It grows with the expiries, and not with their strikes. */
  readonly work: number;
  private readonly arena: Arena = arenaFor(this);
  private readonly interpolate: () => boolean;

  constructor(series: Network, axis: DeviationAxis, batch: SmileBatch, withJacobian: boolean) {
    const { arena } = this;
    const { count, groups, slices } = batch;
    const tangents = slices.map(({ parameterCount }) => (withJacobian ? parameterCount : 0));
    this.batch = batch;
    this.withJacobian = withJacobian;
    this.pass = series.prepare(arena, tangents);
    this.logScales = arena.f32(tangents.reduce((rows, count) => rows + 1 + count, 0));
    this.gains = arena.f32(this.logScales.length);
    this.work = SECONDS_PER_PRODUCT * series.parameters.length * this.logScales.length;
    this.vols = arena.f64(count);
    this.jacobian = arena.f64(withJacobian ? count * batch.parameterCount : 0);

    const [table, scaledLogMoneyness] = [arena.i32(4 * groups.length), arena.f32(count)];
    let [first, row, scratchSize] = [0, 0, 0];
    for (const [s, { expiry, logMoneyness }] of groups.entries()) {
      table.array.set([first, logMoneyness.length, row, tangents[s]], 4 * s);
      const [target, sqrtExpiry] = [scaledLogMoneyness.array, Math.sqrt(expiry)];
      for (let i = 0; i < logMoneyness.length; i++) target[first + i] = logMoneyness[i] / sqrtExpiry;
      if (withJacobian) scratchSize = Math.max(scratchSize, (NODE_COUNT + 1) * (tangents[s] + logMoneyness.length));
      first += logMoneyness.length;
      row += 1 + tangents[s];
    }
    const [axisData, scratch, outside] = [
      arena.f32([axis.low, axis.high, ...axis.atmBasisValues]),
      arena.f32(scratchSize),
      arena.i32(1),
    ];
    const { interpolateSmiles } = kernels();
    const { pass, gains, logScales, vols, jacobian } = this;
    this.interpolate = () => {
      outside.array[0] = 0;
      interpolateSmiles(
        table,
        groups.length,
        axisData,
        pass.outputs,
        gains,
        logScales,
        scaledLogMoneyness,
        scratch,
        vols,
        jacobian,
        count,
        batch.extrapolates ? Infinity : ROUNDING_EXCESS,
        outside,
      );
      return outside.array[0] === 0;
    };
  }

  /** Computes the vols from the input features. Returns whether every strike was in range. */
  run(): boolean {
    this.pass.run();
    return this.interpolate();
  }

  free(): void {
    this.arena.free();
  }
}
