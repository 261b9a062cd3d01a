import {
  countParameters,
  type Evaluation,
  getCurveTimes,
  groupByExpiry,
  type PreparedEngine,
  Status,
  type VolContracts,
} from '@surr/pricing';
import type { SmilePlan } from './recipe.ts';
import type { SmileBatch, SmileWorkspace } from './workspace.ts';

/** A surrogate bound to a batch of contracts. It owns no kernel memory, so it needs no freeing. */
export class PreparedSmiles implements PreparedEngine {
  /** Single precision. */
  readonly noise = 3e-7;
  private readonly plan: SmilePlan<unknown>;
  private readonly getWorkspace: (batch: SmileBatch, withJacobian: boolean) => SmileWorkspace;
  private readonly batch: SmileBatch;
  /** Each slice's features, and their derivatives. */
  private readonly featureRows: Float64Array[];
  private readonly coordinates: Float64Array;
  /** For each contract in the kernels' order, its row in the caller's; absent if the orders agree. */
  private readonly order?: Int32Array;
  private readonly values: Float64Array;
  private readonly status: Uint8Array;
  private jacobian?: Float64Array;

  /** @internal */
  constructor(
    plan: SmilePlan<unknown>,
    contracts: VolContracts,
    extrapolates: boolean,
    getWorkspace: PreparedSmiles['getWorkspace'],
  ) {
    const { model, features, box } = plan;
    const { count, groups } = groupByExpiry(contracts);
    const times = getCurveTimes(contracts, groups);
    const slices = groups.map(({ expiry }) => features.createSlice(expiry, times));
    this.plan = plan;
    this.getWorkspace = getWorkspace;
    this.batch = { count, groups, slices, parameterCount: countParameters(model, times), extrapolates };
    this.featureRows = slices.map(
      ({ parameterCount }) => new Float64Array((1 + parameterCount) * (features.featureCount + 1)),
    );
    this.coordinates = new Float64Array(box.names.length);
    this.values = new Float64Array(count);
    this.status = new Uint8Array(count);

    const order = new Int32Array(count);
    let first = 0;
    for (const { rows } of groups) {
      order.set(rows, first);
      first += rows.length;
    }
    if (order.some((row, i) => row !== i)) this.order = order;
  }

  evaluate(vector: Float64Array, computeJacobian: boolean): Evaluation {
    const { batch, values, status } = this;
    if (batch.count === 0) return { values, status };
    const workspace = this.getWorkspace(batch, computeJacobian);
    const coveredCount = this.writeInputs(workspace, vector);
    // With no expiry covered there is nothing to compute, which makes an optimiser's out-of-domain step cheap.
    const isComplete = coveredCount > 0 && workspace.run();
    if (coveredCount > 0) this.copyOutputs(workspace.vols.array, values);
    else values.fill(Number.NaN);
    status.fill(Status.ok);
    for (let i = 0; !isComplete && i < values.length; i++)
      if (Number.isNaN(values[i])) status[i] = Status.outsideDomain;
    const work = coveredCount > 0 ? workspace.work : 0;
    if (!computeJacobian) return { values, status, work };
    this.jacobian ??= new Float64Array(batch.count * batch.parameterCount);
    this.copyOutputs(workspace.jacobian.array, this.jacobian);
    return { values, status, jacobian: this.jacobian, work };
  }

  explain(vector: Float64Array): string | undefined {
    const { box, model, recipe } = this.plan;
    const { status } = this.evaluate(vector, false);
    for (const [s, { expiry, rows, logMoneyness }] of this.batch.groups.entries()) {
      const i = rows.findIndex((row) => status[row] !== Status.ok);
      if (i < 0) continue;
      const index = this.computeSliceFeatures(s, vector, false);
      const [name, value] =
        index < 0
          ? ['deviation', `moneyness ${Math.exp(logMoneyness[i]).toPrecision(5)} lies beyond`]
          : [box.names[index], `it is ${this.coordinates[index].toPrecision(4)}`];
      const [low, high] = recipe.domain[name].slice(0, 2).map((end) => Number(Number(end).toPrecision(4)));
      return `The ${model.name} surrogate covers ${name} from ${low} to ${high}, but at expiry ${expiry.toPrecision(4)} ${value}.`;
    }
    return undefined;
  }

  /** Fills `featureRows[s]`. Returns the index of the first coordinate outside the domain, or -1. */
  private computeSliceFeatures(s: number, vector: Float64Array, withSlopes: boolean): number {
    this.batch.slices[s].writeFeatures(vector, this.coordinates, this.featureRows[s], withSlopes);
    return this.batch.extrapolates ? -1 : this.plan.findOutsideIndex(this.coordinates);
  }

  /** Writes the network's inputs, and returns the number of expiries in the domain. The others get a scale of NaN. */
  private writeInputs(workspace: SmileWorkspace, vector: Float64Array): number {
    const { withJacobian } = workspace;
    const { featureCount, gain } = this.plan.features;
    const [inputs, gains, logScales] = [workspace.pass.inputs.array, workspace.gains.array, workspace.logScales.array];
    let coveredCount = 0;
    for (let s = 0, row = 0; s < this.featureRows.length; s++) {
      const sliceRows = this.featureRows[s];
      if (this.computeSliceFeatures(s, vector, withJacobian) < 0) coveredCount++;
      else sliceRows[featureCount] = Number.NaN;
      const end = withJacobian ? sliceRows.length : featureCount + 1;
      for (let index = 0; index < end; row++) {
        gains[row] = 0;
        for (const feature of gain) gains[row] += sliceRows[index + feature];
        for (let f = row * featureCount; f < (row + 1) * featureCount; f++) inputs[f] = sliceRows[index++];
        logScales[row] = sliceRows[index++];
      }
    }
    return coveredCount;
  }

  /** Copies columns out of kernel memory, into the caller's order. */
  private copyOutputs(columns: Float64Array, target: Float64Array): void {
    const { order } = this;
    if (!order) target.set(columns);
    for (let first = 0; order && first < columns.length; first += order.length) {
      for (let i = 0; i < order.length; i++) target[first + order[i]] = columns[first + i];
    }
  }
}
