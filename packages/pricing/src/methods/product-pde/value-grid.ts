// A claim's values on a mesh, in the kernels' memory, with the operations that take them back in time.
import type { Arena, Block } from '@surr/kernel';
import type { SpotDiffusion } from '../../core/spot-diffusion.ts';
import type { Claim, Observation } from './claims.ts';
import { interpolateNodes } from './grid.ts';
import type { Mesh } from './mesh.ts';
import { createFactorRows, createJumpMatrix, createSpotRows, getMeanJump } from './operators.ts';
import { FACTOR_ROW, SPOT_ROW, WORK_ROW } from './rows.ts';
import { kernels } from './step.wasm.ts';

type Floats = Block<Float64Array>;

export class ValueGrid {
  readonly levels: Float64Array;
  private readonly mesh: Mesh;
  /** V, and Q if the claim has it. */
  private readonly states: Floats[];
  private readonly blocks: Readonly<
    Record<'spotRows' | 'factorRows' | 'jumps' | 'source' | 'work' | 'obstacle', Floats>
  >;
  private readonly jumpRowCount: number;
  private readonly jumpDrift: number;
  /** The node of a continuous barrier. */
  private readonly barrierNode?: number;

  constructor(claim: Claim, { factor, jumps }: SpotDiffusion, mesh: Mesh, arena: Arena) {
    const { spotNodes, factorNodes } = mesh;
    const size = spotNodes.length * factorNodes.length;
    const allocatePadded = (length: number): Floats => arena.f64(length + 2).slice(1, length + 1);
    this.mesh = mesh;
    this.levels = spotNodes.map(Math.exp);
    this.barrierNode = claim.barrier && (claim.barrier.direction === 'down' ? 0 : spotNodes.length - 1);
    this.jumpRowCount = jumps ? spotNodes.length : 0;
    this.jumpDrift = jumps ? -jumps.intensity * getMeanJump(jumps) : 0;
    this.states = Array.from({ length: claim.missedAmount === undefined ? 1 : 2 }, () => allocatePadded(size));
    this.blocks = {
      spotRows: arena.f64(createSpotRows(this.levels)),
      factorRows: arena.f64(createFactorRows(factorNodes, factor)),
      jumps: arena.f64(jumps ? createJumpMatrix(this.levels, jumps, this.barrierNode) : 1),
      source: arena.f64(size),
      work: allocatePadded(WORK_ROW.count * size),
      obstacle: arena.f64(spotNodes.length),
    };
  }

  /** Goes back by `timeStep`. The spot's vol is `spotVols[i]` x `factorVols[j]`, and an absent array is 1. */
  advance(timeStep: number, drift: number, spotVols: Float64Array, factorVols?: Float64Array): void {
    const { spotRows, factorRows, jumps, source, work } = this.blocks;
    const sizes = [this.levels.length, this.mesh.factorNodes.length, this.jumpRowCount] as const;
    spotRows.array.set(spotVols, SPOT_ROW.vol * sizes[0]);
    if (factorVols) factorRows.array.set(factorVols, FACTOR_ROW.vol * sizes[1]);
    const totalDrift = drift + this.jumpDrift;
    for (const values of this.states) {
      kernels().advanceValues(...sizes, timeStep, totalDrift, spotRows, factorRows, jumps, source, values, work);
    }
  }

  /** Keeps V at or over `scale` x level + `offset`: throughout the last `timeStep`, or without it at this instant only. */
  applyExercise(scale: number, offset: number, timeStep?: number): void {
    const { obstacle, source } = this.blocks;
    const { levels } = this;
    const values = obstacle.array;
    for (let i = 0; i < levels.length; i++) values[i] = scale * levels[i] + offset;
    if (timeStep === undefined) source.array.fill(0);
    kernels().applyObstacle(
      levels.length,
      this.mesh.factorNodes.length,
      timeStep ?? 1,
      obstacle,
      source,
      this.states[0],
    );
    if (timeStep === undefined) source.array.fill(0);
  }

  setBarrierValue(value: number): void {
    const factorCount = this.mesh.factorNodes.length;
    const start = (this.barrierNode ?? 0) * factorCount;
    this.states[0].array.fill(value, start, start + factorCount);
  }

  applyObservation({ cash, keep, memory }: Observation): void {
    const factorCount = this.mesh.factorNodes.length;
    const [values, couponValues] = this.states.map((state) => state.array);
    for (let i = 0; i < cash.length; i++) {
      for (let index = i * factorCount; index < (i + 1) * factorCount; index++) {
        values[index] = (keep?.[i] ?? 0) * values[index] + cash[i];
        if (!memory || !couponValues) continue;
        values[index] += memory.link[i] * couponValues[index];
        couponValues[index] = memory.carry[i] * couponValues[index] + memory.couponCash[i];
      }
    }
  }

  /** Goes back over an ex-date, at which ln S moves by `shift`. Values beyond the grid are those at its ends. */
  applyDrop(shift: number): void {
    const { spotNodes, factorNodes } = this.mesh;
    const factorCount = factorNodes.length;
    const values = this.states[0].array;
    const later = values.slice();
    for (let i = 0; i < spotNodes.length; i++) {
      const x = spotNodes[i] + shift;
      for (let j = 0; j < factorCount; j++) {
        values[i * factorCount + j] =
          x <= spotNodes[0] ? later[j] : interpolateNodes(spotNodes, x, (node) => later[node * factorCount + j]);
      }
    }
  }

  /** V + `missedAmount` Q as a function of the level, at one value of the factor. It outlives the arena. */
  createInterpolant(factor: number, missedAmount = 0): (level: number) => number {
    const { spotNodes, factorNodes } = this.mesh;
    const [values, couponValues] = this.states.map((state) => state.array);
    const getValue = (index: number): number => values[index] + (couponValues ? missedAmount * couponValues[index] : 0);
    const profile = spotNodes.map((_, i) =>
      interpolateNodes(factorNodes, factor, (j) => getValue(i * factorNodes.length + j)),
    );
    // In the level, so that it is exact where the value is that of a forward contract.
    return (level) => interpolateNodes(this.levels, level, (node) => profile[node]);
  }
}
