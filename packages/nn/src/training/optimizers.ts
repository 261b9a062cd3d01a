import {
  createInputError,
  type FieldSchemas,
  nonNegative,
  optional,
  positive,
  requireChoice,
  requireNumber,
  requireNumberArray,
} from '@surr/kernel';
import type { Workspace } from '../backend/workspace.ts';

const DEFAULTS = {
  soap: { rate: 5e-3, betas: [0.99, 0.99], epsilon: 1e-12, weightDecay: 0 },
  adam: { rate: 1e-3, betas: [0.9, 0.999], epsilon: 1e-8, weightDecay: 0 },
  adamw: { rate: 1e-3, betas: [0.9, 0.999], epsilon: 1e-8, weightDecay: 0.01 },
} as const;

export interface OptimizerOptions {
  /** The optimisation algorithm. `soap` by default. */
  readonly optimizer?: keyof typeof DEFAULTS;
  /** The peak learning rate. By default 0.005 for `soap`, and 0.001 for `adam` and `adamw`. */
  readonly rate?: number;
  /**
   * The decay rates of the gradient's first and second moments. By default `[0.99, 0.99]` for `soap`, and otherwise
   * `[0.9, 0.999]`.
   */
  readonly betas?: readonly [number, number];
  /** Added to the denominator of each update. By default 1e-12 for `soap`, and otherwise 1e-8. */
  readonly epsilon?: number;
  /**
   * `adam` adds it to the gradient; `adamw` and `soap` shrink the weights by it. By default 0.01 for `adamw`, and
   * otherwise 0.
   */
  readonly weightDecay?: number;
}

export type Optimizer = Required<OptimizerOptions>;

/** Steps between two QR steps on SOAP's bases, after the warm-up. */
const BASIS_REFRESH_INTERVAL = 20;
/** Steps between covariance updates. The covariances change slowly. */
const COVARIANCE_UPDATE_INTERVAL = 4;
/**
 * SOAP's averaging window is at most the step count over this. Early gradients are orders of magnitude larger than
 * later ones, and would otherwise damp later updates.
 */
const AVERAGING_WINDOW_DIVISOR = 10;

export function describeOptimizerOptions(): FieldSchemas<OptimizerOptions> {
  const beta = { text: 'at least 0 and below 1', accepts: (value: number): boolean => value >= 0 && value < 1 };
  return {
    optimizer: optional(requireChoice(Object.keys(DEFAULTS))),
    rate: optional(requireNumber(positive)),
    betas: optional(requireNumberArray(beta)),
    epsilon: optional(requireNumber(positive)),
    weightDecay: optional(requireNumber(nonNegative)),
  };
}

export function resolveOptimizer(options: OptimizerOptions): Optimizer {
  const { optimizer = 'soap' } = options;
  const defaults = DEFAULTS[optimizer];
  const { rate = defaults.rate, betas = defaults.betas, epsilon = defaults.epsilon } = options;
  if (betas.length !== 2) throw createInputError(RangeError, 'betas', `must have 2 elements, got ${betas.length}`);
  return {
    optimizer,
    rate,
    betas: [betas[0], betas[1]],
    epsilon,
    weightDecay: options.weightDecay ?? defaults.weightDecay,
  };
}

function applyAdamStep(workspace: Workspace, settings: Optimizer, step: number, rate: number): void {
  const { optimizer, betas, epsilon, weightDecay } = settings;
  const [beta1, beta2] = betas;
  // Moving averages initialized to 0 are biased towards 0.
  const biasCorrection = Math.sqrt(1 - beta2 ** step);
  const stepSize = (rate * biasCorrection) / (1 - beta1 ** step);
  const [shrink, penalty] = optimizer === 'adamw' ? [rate * weightDecay, 0] : [0, weightDecay];
  workspace.applyAdam({ beta1, beta2, epsilon: epsilon * biasCorrection, stepSize, shrink }, penalty);
}

function applySoapStep(
  workspace: Workspace,
  { betas, epsilon, weightDecay }: Optimizer,
  step: number,
  rate: number,
): void {
  const [beta1, beta2] = betas.map((beta) => Math.min(beta, (step - 1) / (step - 1 + AVERAGING_WINDOW_DIVISOR)));
  const isWarmingUp = step < BASIS_REFRESH_INTERVAL;
  const covarianceDecay =
    isWarmingUp || step % COVARIANCE_UPDATE_INTERVAL === 0 ? beta2 ** COVARIANCE_UPDATE_INTERVAL : undefined;
  workspace.applySoap({ beta1, beta2, epsilon, stepSize: rate, shrink: rate * weightDecay }, covarianceDecay);
  if (isWarmingUp || step % BASIS_REFRESH_INTERVAL === 0) workspace.refreshBases();
}

/** Applies the workspace's gradient as update number `step`, counted from 1. */
export function applyGradient(workspace: Workspace, settings: Optimizer, step: number, rate: number): void {
  (settings.optimizer === 'soap' ? applySoapStep : applyAdamStep)(workspace, settings, step, rate);
}
