// Guarantees a shape along one input. The network is sampled on the line through each point, the control polygon of the
// samples' spline is replaced by its envelope of that shape, and the result is the spline of that envelope.
import type { Box } from '@surr/data';
import type { Bounds, Prediction, Predictor } from '../predictor.ts';
import { type Envelope, findEnvelope } from './envelope.ts';
import type { InputShape } from './shape.ts';
import { CONTROL_COUNT, createLineSpline, type LineSpline, SAMPLE_COUNT, SUPPORT_SIZE } from './spline.ts';

/** One output along one line. */
interface Polygon extends Envelope {
  /** Clamped to the bounds. */
  readonly controls: Float64Array;
}

export interface ShapedPredictorOptions {
  readonly box: Box;
  readonly outputCount: number;
  readonly shape: InputShape;
  readonly bounds: Bounds;
}

export function createShapedPredictor(predict: Predictor, options: ShapedPredictorOptions): Predictor {
  const { box, outputCount, shape, bounds } = options;
  const { input, slopeSign, curvatureSign } = shape;
  const inputCount = box.names.length;
  const spline = createLineSpline(box.ranges[input]);
  const allSamples = Array.from({ length: SAMPLE_COUNT }, (_, sample) => sample);

  function predictOnLine(point: Float64Array, samples: readonly number[], order: 0 | 1 | 2): Prediction {
    const points = new Float64Array(samples.length * inputCount);
    for (let row = 0; row < samples.length; row++) {
      points.set(point, row * inputCount);
      points[row * inputCount + input] = spline.breakpoints[samples[row]];
    }
    return predict(points, order);
  }

  function createPolygons(point: Float64Array): Polygon[] {
    const { values } = predictOnLine(point, allSamples, 0);
    return Array.from({ length: outputCount }, (_, output) => {
      const controls = new Float64Array(CONTROL_COUNT);
      for (let j = 0; j < CONTROL_COUNT; j++) {
        let sum = 0;
        for (let k = 0; k < SUPPORT_SIZE; k++) {
          sum += spline.controlWeights[j][k] * values[(spline.firstSamples[j] + k) * outputCount + output];
        }
        controls[j] = Math.min(Math.max(sum, bounds[0]), bounds[1]);
      }
      return { controls, ...findEnvelope(spline.controlPositions, controls, shape) };
    });
  }

  /** The derivatives that involve other inputs. The spline is linear in the samples, so it weights their derivatives. */
  function addCrossDerivatives(
    point: Float64Array,
    terms: Term[][][],
    order: 1 | 2,
    row: number,
    result: Prediction,
  ): void {
    const listSamples = ({ control }: Term): number[] =>
      allSamples.slice(spline.firstSamples[control], spline.firstSamples[control] + SUPPORT_SIZE);
    const samples = [...new Set(terms.flatMap(([valueTerms]) => valueTerms.flatMap(listSamples)))];
    const { jacobian, hessian } = predictOnLine(point, samples, order);
    for (const [output, [valueTerms, slopeTerms]] of terms.entries()) {
      const target = (row * outputCount + output) * inputCount;
      for (const [index, term] of valueTerms.entries()) {
        if (bounds.includes(term.value)) continue;
        for (const [k, sample] of listSamples(term).entries()) {
          const source = (samples.indexOf(sample) * outputCount + output) * inputCount;
          const controlWeight = spline.controlWeights[term.control][k];
          for (let i = 0; i < inputCount; i++) {
            if (i === input) continue;
            result.jacobian[target + i] += term.weight * controlWeight * jacobian[source + i];
            for (let j = 0; order === 2 && j < inputCount; j++) {
              const part =
                j === input
                  ? slopeTerms[index].weight * jacobian[source + i]
                  : term.weight * hessian[(source + i) * inputCount + j];
              result.hessian[(target + i) * inputCount + j] += controlWeight * part;
              if (j === input) result.hessian[(target + j) * inputCount + i] += controlWeight * part;
            }
          }
        }
      }
    }
  }

  return (points, order) => {
    const valueCount = (points.length / inputCount) * outputCount;
    const [values, jacobian, hessian] = [0, 1, 2].map(
      (k) => new Float64Array(k > order ? 0 : valueCount * inputCount ** k),
    );
    const result = { values, jacobian, hessian };
    let polygons: Polygon[] = [];
    for (let row = 0; row * inputCount < points.length; row++) {
      const point = points.subarray(row * inputCount, (row + 1) * inputCount);
      const isSameLine = row > 0 && point.every((x, i) => i === input || x === points[(row - 1) * inputCount + i]);
      if (!isSameLine) polygons = createPolygons(point);
      const firstControl = spline.findFirstControl(point[input]);
      const bases = [0, 1, 2].slice(0, order + 1).map((k) => spline.computeBasis(firstControl, point[input], k));
      const terms = polygons.map((polygon) => bases.map((basis) => listTerms(spline, polygon, firstControl, basis)));
      for (let output = 0, index = row * outputCount; output < outputCount; output++, index++) {
        const [value, slope, curvature] = terms[output].map(sumTerms);
        // Each holds exactly, so these remove only rounding errors.
        values[index] = Math.min(Math.max(value, bounds[0]), bounds[1]);
        if (order > 0) jacobian[index * inputCount + input] = slopeSign * slope < 0 ? 0 : slope;
        if (order > 1)
          hessian[(index * inputCount + input) * inputCount + input] = curvatureSign * curvature < 0 ? 0 : curvature;
      }
      if (order !== 0 && inputCount > 1) addCrossDerivatives(point, terms, order, row, result);
    }
    return result;
  };
}

/** A control value of the samples, and its weight in a derivative of the envelope's spline. */
interface Term {
  readonly control: number;
  readonly value: number;
  readonly weight: number;
}

function listTerms({ controlPositions }: LineSpline, polygon: Polygon, firstControl: number, basis: number[]): Term[] {
  const terms: Term[] = [];
  for (let k = 0, j = firstControl; k < SUPPORT_SIZE; k++, j++) {
    const [left, right] = [polygon.left[j], polygon.right[j]];
    const share =
      left === right
        ? 0
        : (controlPositions[j] - controlPositions[left]) / (controlPositions[right] - controlPositions[left]);
    terms.push({ control: left, value: polygon.controls[left], weight: (1 - share) * basis[k] });
    if (share > 0) terms.push({ control: right, value: polygon.controls[right], weight: share * basis[k] });
  }
  return terms;
}

function sumTerms(terms: readonly Term[]): number {
  return terms.reduce((sum, { value, weight }) => sum + value * weight, 0);
}
