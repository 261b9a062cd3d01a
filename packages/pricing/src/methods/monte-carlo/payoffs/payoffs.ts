// The one list of payoffs, and the layout of the arrays that their kernel reads.
import type { ProductTerms } from '../../../products/terms.ts';
import { ARITHMETIC_ASIAN, GEOMETRIC_ASIAN } from './asian.ts';
import { AUTOCALLABLE } from './autocallable.ts';
import { CONTINUOUS_BARRIER, DISCRETE_BARRIER } from './barrier.ts';
import { DIGITAL, EUROPEAN } from './european.ts';
import { FORWARD_START } from './forward-start.ts';
import type { Payoff } from './payoff.ts';
import { CLIQUET, VARIANCE_SWAP } from './returns.ts';

export type CompiledTerms = Exclude<ProductTerms, { kind: 'american' }>;

export const PAYOFFS: readonly Payoff<never>[] = [
  EUROPEAN,
  DIGITAL,
  DISCRETE_BARRIER,
  CONTINUOUS_BARRIER,
  ARITHMETIC_ASIAN,
  GEOMETRIC_ASIAN,
  FORWARD_START,
  CLIQUET,
  VARIANCE_SWAP,
  AUTOCALLABLE,
];

/** The start of the kernel's `plan`. An `EVALUATION` follows for each product and market, and then their nodes. */
export const PAYOFF_PLAN = {
  evaluationCount: 0,
  levelCount: 1,
  intervalCount: 2,
  isVolLocal: 3,
  sumCount: 4,
  /** `numbers` starts with the mean diffusion variance of each interval, or of none. */
  meanVarianceCount: 5,
  /** If 1, an evaluation has each path's unweighted value on each level, in place of its sums. */
  keepsPathValues: 6,
  size: 7,
};
export const EVALUATION = {
  /** Its index in `PAYOFFS`. */
  payoff: 0,
  observationCount: 1,
  /** The offset in `plan` of node 0, which the node of each observation follows. */
  nodes: 2,
  /** Offsets in `numbers`. */
  constants: 3,
  observations: 4,
  /** The value and then each probability. A tile's sums of them start at `sums`, for each level in turn. */
  outputCount: 5,
  sums: 6,
  size: 7,
};

export function selectPayoff(terms: CompiledTerms): Payoff<CompiledTerms> {
  const payoffs: Record<CompiledTerms['kind'], Payoff<never>> = {
    european: EUROPEAN,
    digital: DIGITAL,
    barrier: terms.kind === 'barrier' && terms.observations === 'continuous' ? CONTINUOUS_BARRIER : DISCRETE_BARRIER,
    asian: terms.kind === 'asian' && terms.average === 'geometric' ? GEOMETRIC_ASIAN : ARITHMETIC_ASIAN,
    forwardStart: FORWARD_START,
    cliquet: CLIQUET,
    varianceSwap: VARIANCE_SWAP,
    autocallable: AUTOCALLABLE,
  };
  return payoffs[terms.kind] as Payoff<CompiledTerms>;
}
