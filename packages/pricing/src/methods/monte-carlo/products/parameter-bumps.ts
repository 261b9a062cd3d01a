// Each model parameter moved up and down, within its valid range.
import { listParameterMoves } from '../../../core/parameter-moves.ts';
import type { Scenario, SimulationContext } from './types.ts';

/** Two scenarios, and the change in one input between them. */
export interface BumpPair {
  readonly up: Scenario;
  readonly down: Scenario;
  readonly width: number;
}

/** A central difference over this fraction of an input is within about 1e-4 of its derivative. */
export const RELATIVE_BUMP = 0.02;
/** A bump that is invalid on one side is one-sided and this much shorter, which keeps its error as small. */
const ONE_SIDED_FACTOR = 0.05;

export function listParameterBumps({ model, params }: SimulationContext): [name: string, bump: BumpPair][] {
  return listParameterMoves(model, params).map(({ name, scale, getParams }) => {
    const sizes = [RELATIVE_BUMP * scale, -RELATIVE_BUMP * scale];
    const shifts = sizes.every(getParams)
      ? sizes
      : sizes.map((size) => (getParams(ONE_SIDED_FACTOR * size) ? ONE_SIDED_FACTOR * size : 0));
    const [up, down] = shifts.map((shift) => ({ params: getParams(shift) }));
    return [name, { up, down, width: shifts[0] - shifts[1] }];
  });
}
