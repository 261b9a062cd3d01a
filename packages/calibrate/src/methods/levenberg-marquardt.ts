import { checkFields } from '@surr/kernel';
import {
  DEFAULT_TOLERANCE,
  describeStoppingOptions,
  type Method,
  type Point,
  type StoppingOptions,
  type StopReason,
} from './method.ts';
import { TrustStep } from './trust-step.ts';

/** A search limited by the domain's boundary stops once its predicted decrease is less than this share of the cost. */
const BOUNDARY_TOLERANCE = 1e-4;
/** A search has stalled if no step succeeds although one within `radius` and longer than `length` predicts this decrease. */
const STALL = { radius: 1e-2, shareOfCost: 1e-3, timesNoise: 25, length: 1e-4 };

/** A screened start need only come near its minimum. */
const SCREENING = { tolerance: 1e-4, minProgress: 1e-2 };
/** The steps over which `minProgress` is measured. */
const PROGRESS_WINDOW = 8;

export interface TrustRegionOptions extends StoppingOptions {
  /** In widths of the starting region. A search that starts near its minimum wastes steps on a large one. 1 by default. */
  readonly firstRadius?: number;
  /** A search also ends once no step is predicted to lower the cost by this much. 0 by default. */
  readonly minDecrease?: number;
  /** A search also ends once its last 8 steps together have lowered the cost by less than this share. 0 by default. */
  readonly minProgress?: number;
}

/**
 * Levenberg-Marquardt with bounds, in its trust-region form: it takes the whole Gauss-Newton step whenever that lies
 * within the distance over which the linearisation has been holding. By default it tries up to 200 steps.
 */
export function levenbergMarquardt(options: StoppingOptions = {}): Method {
  return createTrustRegionMethod(checkFields('options', options, describeStoppingOptions));
}

/** Starts are screened unless `maxIterations` is given, since that must bound all of a start's steps. */
export function createTrustRegionMethod(options: TrustRegionOptions): Method {
  return {
    ...createMethod(options),
    ...(options.maxIterations === undefined && { screening: createMethod(SCREENING) }),
  };
}

function createMethod({
  maxIterations = 200,
  tolerance = DEFAULT_TOLERANCE,
  firstRadius = 1,
  minDecrease = 0,
  minProgress = 0,
}: TrustRegionOptions): Method {
  return {
    maxIterations,
    createStepper(box) {
      const step = new TrustStep(box);
      let radius = firstRadius;
      let isFirst = true;
      /** The length of the step that left the domain, while that is what keeps the radius down. Otherwise 0. */
      let boundaryDistance = 0;
      const costs: number[] = [];
      const isRadiusLimited = (): boolean => step.length >= radius / 2;

      /** Distinguishes a minimum from a collapsed trust region. */
      function classifyStop(point: Point, scratch: Float64Array): StopReason {
        if (!isRadiusLimited()) return 'converged';
        step.solve(point, STALL.radius, scratch);
        if (boundaryDistance > 0) return step.isNegligible(point, tolerance) ? 'converged' : 'domainEdge';
        const minDecrease = STALL.shareOfCost * point.cost + STALL.timesNoise * point.costNoise;
        return step.predictedDecrease > minDecrease && step.length > STALL.length ? 'stalled' : 'converged';
      }

      return {
        proposeStep(point, trial) {
          step.solve(point, radius, trial);
          // The box's scale is only an estimate, and may be far too small.
          while (isFirst && isRadiusLimited() && step.isNegligible(point, 100 * tolerance)) {
            radius *= 10;
            step.solve(point, radius, trial);
          }
          isFirst = false;
          const progress = costs[costs.push(point.cost) - 1 - PROGRESS_WINDOW] - point.cost;
          if (progress < minProgress * point.cost) return boundaryDistance > 0 ? 'domainEdge' : 'converged';
          const requiredTolerance = boundaryDistance > 0 && isRadiusLimited() ? BOUNDARY_TOLERANCE : tolerance;
          return step.isNegligible(point, requiredTolerance) || step.predictedDecrease < minDecrease
            ? classifyStop(point, trial)
            : undefined;
        },
        acceptsStep(point, trialCost) {
          const gain = (point.cost - trialCost) / step.predictedDecrease;
          if (gain > 0.75) radius = Math.max(radius, 2 * step.length);
          if (gain < 0.25) radius = step.length * (gain > 0 ? 0.5 : 0.3);
          if (trialCost === Infinity) boundaryDistance = step.length;
          else if (gain < 0.25 || step.length > boundaryDistance) boundaryDistance = 0;
          return gain > 0;
        },
      };
    },
  };
}
