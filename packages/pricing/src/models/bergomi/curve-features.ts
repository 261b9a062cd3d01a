import type { Domain } from '@surr/data';
import {
  SCALE_DOMAIN,
  type SmileFeatures,
  TOTAL_VOL_RANGE,
  UNRESTRICTED_TOTAL_VOL_RANGE,
} from '../../core/smile-features.ts';
import { CurveShape, countShapeFeatures } from './curve-shape.ts';
import type { CurveParams } from './forward-variance.ts';
import { KERNEL_FEATURE_COUNT, KernelFeatures, type VarianceKernel } from './kernel-features.ts';
import { drawCurve } from './random-curve.ts';

/** The features of a model with a forward variance curve, apart from those of the curve. */
export interface CurveModelFeatures<Params>
  extends Pick<
    SmileFeatures<Params>,
    'settings' | 'isShipped' | 'unrestrictedRanges' | 'oversampledLow' | 'oversampledHigh' | 'oversampledTail' | 'gain'
  > {
  /** The model's own coordinates. They come after `expiry`, `meanVol` and `curveRatio`. */
  readonly domain: Domain;
  /** Ranges of the curve's coordinates that differ from the default ones. */
  readonly curveDomain?: Domain;
  /** The number of parameters before the curve, and of the features that encode them. */
  readonly parameterCount: number;
  readonly featureCount: number;
  createParams(point: Readonly<Record<string, number>>): Omit<Params, 'forwardVariance'>;
  /** If it is given, the integrals of this kernel over the curve are features too. */
  createKernel?(vector: Float64Array, expiry: number): VarianceKernel;
  /** Writes its coordinates from index 3, feature f to `rows[f]`, and f's slope in parameter j `(1 + j) * stride` on. */
  writeFeatures(
    vector: Float64Array,
    expiry: number,
    coordinates: Float64Array,
    rows: Float64Array,
    stride: number,
  ): void;
}

/** The features are the model's own, the curve's shape, the kernel's integrals and the total vol. The scale is the root mean forward variance. */
export function createCurveFeatures<Params extends CurveParams>(
  model: CurveModelFeatures<Params>,
): SmileFeatures<Params> {
  const curveOffset = model.parameterCount;
  const { createKernel } = model;
  const kernelIndex = model.featureCount + countShapeFeatures();
  const totalVolIndex = kernelIndex + (createKernel ? KERNEL_FEATURE_COUNT : 0);
  const stride = totalVolIndex + 2;
  const derivedIndex = 3 + Object.keys(model.domain).length;
  return {
    settings: model.settings,
    isShipped: model.isShipped,
    domain: {
      ...SCALE_DOMAIN,
      curveRatio: [1, 1e8, 'log'],
      ...model.domain,
      totalVol: TOTAL_VOL_RANGE,
      curveDispersion: [0, 0.3],
      curvePeak: [1, 16, 'log'],
      ...model.curveDomain,
    },
    unrestrictedRanges: {
      ...model.unrestrictedRanges,
      totalVol: UNRESTRICTED_TOTAL_VOL_RANGE,
      curveDispersion: [0, 1],
      curvePeak: [1, 1e8, 'log'],
    },
    inverseRootSampled: ['curveRatio'],
    oversampledLow: model.oversampledLow,
    oversampledHigh: model.oversampledHigh,
    oversampledTail: model.oversampledTail,
    gain: model.gain,
    featureCount: totalVolIndex + 1,
    createParams(point, random) {
      const forwardVariance = drawCurve(point.expiry, point.meanVol ** 2, point.curveRatio, random);
      return { ...model.createParams(point), forwardVariance } as Params;
    },
    createSlice(expiry, curveTimes) {
      const shape = new CurveShape(expiry, curveTimes);
      const kernel = createKernel && new KernelFeatures(shape, (vector) => createKernel(vector, expiry));
      return {
        parameterCount: curveOffset + shape.pieceCount,
        writeFeatures(vector, coordinates, rows, withSlopes) {
          model.writeFeatures(vector, expiry, coordinates, rows, stride);
          shape.writeFeatures(vector, curveOffset, rows, model.featureCount, withSlopes ? stride : 0);
          kernel?.writeFeatures(vector, curveOffset, rows, kernelIndex, withSlopes ? stride : 0);
          const totalVol = Math.sqrt(shape.mean * expiry);
          coordinates[0] = expiry;
          coordinates[1] = Math.sqrt(shape.mean);
          coordinates[2] = shape.ratio;
          coordinates[derivedIndex] = totalVol;
          // The first shape feature is the mean of the forward vol over its root mean square.
          coordinates[derivedIndex + 1] = 1 - rows[model.featureCount] ** 2;
          coordinates[derivedIndex + 2] = shape.peak;
          rows[totalVolIndex] = totalVol;
          rows[totalVolIndex + 1] = 0.5 * Math.log(shape.mean);
          for (let i = 0; withSlopes && i < shape.pieceCount; i++) {
            const logSlope = (0.5 * shape.lengths[i]) / shape.mean;
            rows[(1 + curveOffset + i) * stride + totalVolIndex] = totalVol * logSlope;
            rows[(1 + curveOffset + i) * stride + totalVolIndex + 1] = logSlope;
          }
        },
      };
    },
  };
}
