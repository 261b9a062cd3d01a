import { type Box, createBox, type Domain } from '@surr/data';
import { createNetwork, type Network, type NetworkOptions } from '@surr/nn';

/** The distance beyond a label that is still covered, as a fraction of the labelled range of each input. */
export const LABEL_MARGIN = 0.01;

/** Separates labelled from unlabelled regions of the unit cube. */
export interface RegionClassifier {
  /** The indices of the inputs that it reads. */
  readonly inputs: readonly number[];
  /** From `computeClassifierFeatures` to a score near 1 where there are labels, and near 0 elsewhere. */
  readonly network: Network;
  /** A point whose score is below it is unlabelled, unless it is within `LABEL_MARGIN` of one of `isolatedLabels`. */
  readonly threshold: number;
  /** Labelled points, row-major, whose own score is below `threshold`. */
  readonly isolatedLabels: readonly number[];
}

/** The labelled region: the points of `box` that every classifier accepts. A fully labelled box has no classifiers. */
export interface Coverage {
  readonly box: Box;
  readonly classifiers: readonly RegionClassifier[];
}

/** A coverage as a weight file's metadata holds it. */
export interface StoredCoverage {
  readonly domain: Domain;
  readonly classifiers: readonly (Omit<RegionClassifier, 'network'> & {
    readonly network: Omit<NetworkOptions, 'seed'>;
  })[];
}

/** For each of `unitPoints`, which have `inputCount` columns: each of `inputs`, centred, followed by its square. */
export function computeClassifierFeatures(
  inputs: readonly number[],
  unitPoints: ArrayLike<number>,
  inputCount: number,
): Float64Array {
  const features = new Float64Array((2 * inputs.length * unitPoints.length) / inputCount);
  for (let offset = 0, index = 0; offset < unitPoints.length; offset += inputCount) {
    for (const input of inputs) {
      const centred = unitPoints[offset + input] - 0.5;
      features[index++] = centred;
      features[index++] = centred * centred;
    }
  }
  return features;
}

function isNearLabel(labels: readonly number[], point: Float64Array): boolean {
  for (let offset = 0; offset < labels.length; offset += point.length) {
    if (point.every((value, i) => Math.abs(value - labels[offset + i]) <= LABEL_MARGIN)) return true;
  }
  return false;
}

/** The indices of the rows of `unitPoints` that a classifier rejects. */
export function findRejectedRows({ box, classifiers }: Coverage, unitPoints: Float64Array): Set<number> {
  const inputCount = box.names.length;
  const rejected = new Set<number>();
  for (const { inputs, network, threshold, isolatedLabels } of classifiers) {
    const scores = network.predict(computeClassifierFeatures(inputs, unitPoints, inputCount));
    for (let row = 0; row < scores.length; row++) {
      if (
        scores[row] < threshold &&
        !isNearLabel(isolatedLabels, unitPoints.subarray(row * inputCount, (row + 1) * inputCount))
      ) {
        rejected.add(row);
      }
    }
  }
  return rejected;
}

/** The indices, in ascending order, of the rows of `points` that lie outside the coverage or fail `constraint`. */
export function findUncoveredRows(
  { box, classifiers }: Coverage,
  points: Float64Array,
  constraint?: (point: Record<string, number>) => boolean,
): number[] {
  const inputCount = box.names.length;
  const rows = [];
  for (let row = 0; row < points.length / inputCount; row++) {
    if (!box.contains(points, row) || (constraint && !constraint(box.named(points, row)))) rows.push(row);
  }
  if (classifiers.length === 0) return rows;
  const unitPoints = box.toUnit(points);
  // A point outside a logarithmic range may have no finite coordinate.
  for (const row of rows) unitPoints.fill(0, row * inputCount, (row + 1) * inputCount);
  const rejected = findRejectedRows({ box, classifiers }, unitPoints);
  return rejected.size === 0 ? rows : [...rejected.union(new Set(rows))].sort((a, b) => a - b);
}

export function serializeCoverage({ box, classifiers }: Coverage): StoredCoverage {
  return {
    domain: box.domain,
    classifiers: classifiers.map(({ network: { sizes, activation, parameters, normalizers }, ...fields }) => ({
      ...fields,
      network: { sizes, activation, parameters: Array.from(parameters), normalizers },
    })),
  };
}

export function deserializeCoverage({ domain, classifiers }: StoredCoverage): Coverage {
  return {
    box: createBox(domain),
    classifiers: classifiers.map(({ network, ...fields }) => ({ ...fields, network: createNetwork(network) })),
  };
}

/** Whether the labels leave out any part of `box`. */
export function isPartialCoverage(box: Box, coverage: Coverage): boolean {
  return coverage.classifiers.length > 0 || String(coverage.box.ranges) !== String(box.ranges);
}
