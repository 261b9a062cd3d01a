import {
  checkNumber,
  createIntegerRule,
  createIntervalRule,
  type FieldSchemas,
  nonNegative,
  optional,
  requireChoice,
  requireNumber,
} from '@surr/kernel';

/** Maps the decay's progress, from 0 to 1, to the interpolation weight between the final rate (0) and the peak (1). */
const SHAPES = {
  constant: (): number => 1,
  linear: (progress: number): number => 1 - progress,
  cosine: (progress: number): number => (1 + Math.cos(Math.PI * progress)) / 2,
};

export interface ScheduleOptions {
  /** How the rate falls after the warm-up. `linear` by default. */
  readonly schedule?: keyof typeof SHAPES;
  /** Steps over which the rate increases to its peak. By default a twentieth of the run, and 100 at most. */
  readonly warmupSteps?: number;
  /** The learning rate at the end of a decreasing schedule. 0 by default. */
  readonly finalRate?: number;
}

export type Schedule = Required<ScheduleOptions> & { readonly rate: number; readonly steps: number };

export function describeScheduleOptions(): FieldSchemas<ScheduleOptions> {
  return {
    schedule: optional(requireChoice(Object.keys(SHAPES))),
    warmupSteps: optional(requireNumber(createIntegerRule(0))),
    finalRate: optional(requireNumber(nonNegative)),
  };
}

export function resolveSchedule(options: ScheduleOptions, rate: number, steps: number): Schedule {
  const { schedule = 'linear', warmupSteps = Math.min(100, Math.floor(steps / 20)), finalRate = 0 } = options;
  return {
    schedule,
    warmupSteps,
    finalRate: checkNumber('finalRate', finalRate, createIntervalRule(0, rate)),
    rate,
    steps,
  };
}

/** The rate once `step` steps are done. Under a time limit, `timeFraction` may drive the decay instead. */
export function computeLearningRate(
  { schedule, warmupSteps, finalRate, rate, steps }: Schedule,
  step: number,
  timeFraction = 0,
): number {
  if (step < warmupSteps) return (rate * (step + 1)) / warmupSteps;
  const progress = Math.max((step - warmupSteps) / (steps - warmupSteps), timeFraction);
  return finalRate + (rate - finalRate) * SHAPES[schedule](Math.min(progress, 1));
}
