// The network's inputs. Near a level that is soon observed, a value varies with m / w, where m is the log distance to the
// level and w the spot's deviation until then. With r = √(m² + w²), it is smooth in m / r and r even as w goes to 0. So
// the network gets those two for each level, after the inputs themselves.
import type { Box, Normalizer } from '@surr/data';
import type { OnnxFeatures } from '@surr/nn/onnx';
import type { ScenarioPricer } from '@surr/pricing';
import { createScenario, getCenter, MARKET_INPUTS } from './inputs.ts';

/** A coefficient for each input, and then a constant. */
type AffineForm = readonly number[];

/** m is ln(`numerator` / `denominator`), and w² is the larger of `variance` and 0, plus `MIN_VARIANCE`. */
export interface FeatureLevel {
  readonly numerator: AffineForm;
  readonly denominator: AffineForm;
  readonly variance: AffineForm;
  /** Whether it is a level of the product's, and not an ex-date or a default. */
  readonly isProductLevel: boolean;
}

const MIN_VARIANCE = 1e-10;
/** Later observations have no features of their own. */
const MAX_LEVEL_COUNT = 26;
/** The typical size of r. */
const RADIUS_SCALE = 0.2;
/** The share of its range by which a term moves, to find the slopes of the levels. */
const TERM_BUMP = 1e-3;

export function evaluateForm(form: AffineForm, points: Float64Array, row: number): number {
  const inputCount = form.length - 1;
  let sum = form[inputCount];
  for (let i = 0; i < inputCount; i++) sum += form[i] * points[row * inputCount + i];
  return sum;
}

/** `vol` sets the deviations. The network corrects for any other. */
export function selectFeatureLevels(box: Box, pricer: ScenarioPricer, vol: number): FeatureLevel[] {
  const createForm = (constant: number, slopes: Readonly<Record<string, number>> = {}): AffineForm => [
    ...box.names.map((name) => slopes[name] ?? 0),
    constant,
  ];
  const createLevel = (denominator: AffineForm, time: number, isProductLevel: boolean): FeatureLevel => ({
    numerator: createForm(0, { spot: 1 }),
    denominator,
    variance: createForm(vol ** 2 * time, { time: -(vol ** 2) }),
    isProductLevel,
  });
  const horizon = box.domain.time?.[1] ?? 0;
  const { overrides } = createScenario(getCenter(box), vol);
  const centerLevels = pricer.listLevels(overrides, horizon);
  const bumps = box.names
    .filter((name) => !MARKET_INPUTS.includes(name))
    .map((name) => {
      const step = TERM_BUMP * (box.domain[name][1] - box.domain[name][0]);
      return { name, step, levels: pricer.listLevels({ ...overrides, [name]: overrides[name] + step }, horizon) };
    });
  const levels = centerLevels.flatMap(({ level, time }, i) => {
    const slopes = bumps.map(({ name, step, levels }) => [name, ((levels[i]?.level ?? level) - level) / step] as const);
    const constant = slopes.reduce((sum, [name, slope]) => sum - slope * overrides[name], level);
    const form = createForm(constant, Object.fromEntries(slopes));
    const minLevel = box.ranges.reduce(
      (sum, [low, high], j) => sum + Math.min(form[j] * low, form[j] * high),
      constant,
    );
    return minLevel > 0 && minLevel < Infinity ? [createLevel(form, time, true)] : [];
  });
  if (levels.length === 0) levels.push(createLevel(createForm(pricer.spot), pricer.times[0], false));
  // At a fixed spot, a value steps on an ex-date.
  const exDates = pricer.exDates
    .filter((time) => time <= horizon)
    .map((time) => ({
      numerator: createForm(1, { time: 1 }),
      denominator: createForm(1 + time),
      variance: createForm(0),
      isProductLevel: false,
    }));
  return [...levels.slice(0, MAX_LEVEL_COUNT), ...exDates.slice(0, MAX_LEVEL_COUNT)];
}

/** For each row: the inputs, m / r for each level, and r for each level. */
export function computeLevelFeatures(levels: readonly FeatureLevel[], points: Float64Array): Float64Array {
  const inputCount = levels[0].numerator.length - 1;
  const [rowCount, width] = [points.length / inputCount, inputCount + 2 * levels.length];
  const features = new Float64Array(rowCount * width);
  for (let row = 0; row < rowCount; row++) {
    for (let i = 0; i < inputCount; i++) features[row * width + i] = points[row * inputCount + i];
    for (let i = 0; i < levels.length; i++) {
      const { numerator, denominator, variance } = levels[i];
      const distance = Math.log(evaluateForm(numerator, points, row) / evaluateForm(denominator, points, row));
      const radius = Math.sqrt(distance ** 2 + Math.max(evaluateForm(variance, points, row), 0) + MIN_VARIANCE);
      features[row * width + inputCount + i] = distance / radius;
      features[row * width + inputCount + levels.length + i] = radius;
    }
  }
  return features;
}

/** Fixed scales, since one that is fitted would magnify the rounding in a feature that hardly varies. */
export function createFeatureNormalizer(box: Box, levels: readonly FeatureLevel[]): Normalizer {
  const offset = computeLevelFeatures(levels, box.fromUnit(box.names.map(() => 0.5)));
  offset.fill(0, box.names.length, box.names.length + levels.length);
  const scale = [
    ...box.ranges.map(([low, high]) => (high - low) / 2),
    ...levels.map(() => 0.5),
    ...levels.map(() => RADIUS_SCALE),
  ];
  return { offset: Array.from(offset), scale };
}

/** `computeLevelFeatures`, as ONNX operators. */
export function createOnnxFeatures(levels: readonly FeatureLevel[]): OnnxFeatures {
  const inputCount = levels[0].numerator.length - 1;
  return {
    inputCount,
    addFeatures({ addConstant, addNode }, inputs) {
      const [numerator, denominator, variance] = (['numerator', 'denominator', 'variance'] as const).map((name) => {
        const rows = Array.from({ length: inputCount + 1 }, (_, i) => levels.map((level) => level[name][i]));
        const weight = addConstant(`${name}.weight`, rows.slice(0, -1).flat(), [inputCount, levels.length]);
        return addNode('Gemm', [inputs, weight, addConstant(`${name}.bias`, rows[inputCount])]);
      });
      const distance = addNode('Log', [addNode('Div', [numerator, denominator])]);
      const terms = [
        addNode('Mul', [distance, distance]),
        addNode('Relu', [variance]),
        addConstant('minVariance', [MIN_VARIANCE]),
      ];
      const radius = addNode('Sqrt', [addNode('Sum', terms)]);
      return [inputs, addNode('Div', [distance, radius]), radius];
    },
  };
}
