import { checkFields, type FieldSchemas, positive, requireNumber } from '@surr/kernel';
import { DEFAULT_TOLERANCE, describeStoppingOptions, type Method, type Point, type StoppingOptions } from './method.ts';
import { TrustStep } from './trust-step.ts';

export interface FirstOrderOptions extends StoppingOptions {
  /** The learning rate, in the units of each parameter, or of its logarithm on a log scale. */
  readonly learningRate: number;
}

function describeOptions(): FieldSchemas<FirstOrderOptions> {
  return { learningRate: requireNumber(positive), ...describeStoppingOptions() };
}

/** What sets one first-order method apart from another. */
interface UpdateRule {
  /** Writes the move from `point` at a learning rate of 1. It is called once at each point reached. */
  writeDirection(point: Point, direction: Float64Array): void;
  accepts(point: Point, trialCost: number): boolean;
}

/** Steps along a rule's direction, clipped to the bounds. A rejected step halves the learning rate from then on. */
function createFirstOrderMethod(options: FirstOrderOptions, createRule: (size: number) => UpdateRule): Method {
  const {
    learningRate,
    maxIterations = 1000,
    tolerance = DEFAULT_TOLERANCE,
  } = checkFields('options', options, describeOptions);
  return {
    maxIterations,
    createStepper(box) {
      const direction = new Float64Array(box.scale.length);
      const rule = createRule(direction.length);
      // Short steps are no sign of a minimum, so convergence is judged by what a Newton step would still gain.
      const newton = new TrustStep(box);
      let rate = learningRate;
      let hasMoved = true;
      let hasHitDomainBoundary = false;
      return {
        proposeStep(point, trial) {
          if (hasMoved) {
            newton.solve(point, Infinity, trial);
            if (newton.isNegligible(point, tolerance)) return 'converged';
            rule.writeDirection(point, direction);
          }
          if (rate < learningRate * Number.EPSILON) return hasHitDomainBoundary ? 'domainEdge' : 'stalled';
          for (let j = 0; j < trial.length; j++) {
            trial[j] = Math.min(Math.max(point.position[j] + rate * direction[j], box.low[j]), box.high[j]);
          }
          return undefined;
        },
        acceptsStep(point, trialCost) {
          hasMoved = rule.accepts(point, trialCost);
          hasHitDomainBoundary ||= trialCost === Infinity;
          if (!hasMoved) rate /= 2;
          return hasMoved;
        },
      };
    },
  };
}

/** Gradient descent on the sum of squares. It never goes uphill. By default it tries up to 1,000 steps. */
export function gradientDescent(options: FirstOrderOptions): Method {
  return createFirstOrderMethod(options, (size) => ({
    writeDirection({ slope }, direction) {
      for (let j = 0; j < size; j++) direction[j] = -2 * slope[j];
    },
    accepts: (point, trialCost) => trialCost <= point.cost,
  }));
}

const MEAN_DECAY = 0.9;
const SQUARE_DECAY = 0.999;
const ADAM_EPSILON = 1e-8;

/** Kingma and Ba's Adam on the sum of squares, with their constants. By default it tries up to 1,000 steps. */
export function adam(options: FirstOrderOptions): Method {
  return createFirstOrderMethod(options, (size) => {
    const mean = new Float64Array(size);
    const square = new Float64Array(size);
    let meanBias = 1;
    let squareBias = 1;
    return {
      writeDirection({ slope }, direction) {
        meanBias *= MEAN_DECAY;
        squareBias *= SQUARE_DECAY;
        for (let j = 0; j < size; j++) {
          const gradient = 2 * slope[j];
          mean[j] += (1 - MEAN_DECAY) * (gradient - mean[j]);
          square[j] += (1 - SQUARE_DECAY) * (gradient ** 2 - square[j]);
          direction[j] = -mean[j] / (1 - meanBias) / (Math.sqrt(square[j] / (1 - squareBias)) + ADAM_EPSILON);
        }
      },
      accepts: (_, trialCost) => trialCost < Infinity,
    };
  });
}
