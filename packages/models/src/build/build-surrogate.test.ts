import { createBox, randomStream, sampleBox } from '@surr/data';
import { summarizeErrors } from '@surr/eval';
import { expect, test } from 'vitest';
import { buildSurrogate } from './build-surrogate.ts';

const domain = { x: [0, 1], y: [1, 100, 'log'] };
const computeSmooth = ({ x, y }) => Math.sin(3 * x) * Math.log(y);
const computeKinked = ({ x, y }) => Math.max(10 * x - Math.sqrt(y), 0);
const smallOptions = { domain, rows: 256, hidden: [8], steps: 30 };

const box = createBox(domain);
function sampleRandomPoints(count, seed) {
  const sample = sampleBox(box, count, { method: 'uniform', seed });
  return Array.from({ length: count }, (_, row) => box.named(sample, row));
}
const toColumns = (points) => ({ x: points.map(({ x }) => x), y: points.map(({ y }) => y) });
const testPoints = sampleRandomPoints(20_000, 1);
const measureError = (surrogate, fn) => summarizeErrors(surrogate.evaluate(toColumns(testPoints)), testPoints.map(fn));

test.each([computeSmooth, computeKinked])(
  'the attached error predicts that on unseen points within 20% (%#)',
  async (fn) => {
    const surrogate = await buildSurrogate({ domain, fn, rows: 16_384, hidden: [16, 16, 16], steps: 1500 });
    const { mae, rmse } = measureError(surrogate, fn);
    expect(rmse).toBeLessThan(0.02);
    expect(Math.abs(surrogate.error.rmse / rmse - 1)).toBeLessThan(0.2);
    expect(Math.abs(surrogate.error.mae / mae - 1)).toBeLessThan(0.2);
  },
);

test('synchronous, asynchronous and batch forms of a function give the same weights', async () => {
  const shared = new Float64Array(2);
  const computePair = (point) => Object.assign(shared, [computeSmooth(point), computeKinked(point)]);
  const forms = [
    { fn: computePair },
    { fn: (point) => new Promise((resolve) => setTimeout(() => resolve([...computePair(point)]), 2 * point.x)) },
    { batchFn: async ({ x, y }) => [...x].flatMap((_, i) => [...computePair({ x: x[i], y: y[i] })]) },
  ];
  const [first, ...others] = await Promise.all(forms.map((form) => buildSurrogate({ ...smallOptions, ...form })));
  for (const other of others) expect(other.network).toEqual(first.network);
  expect(first.evaluate({ x: 0.5, y: 2 })).toHaveLength(2);
  expect(first.error.byOutput).toHaveLength(2);
  expect((await buildSurrogate({ ...smallOptions, fn: computePair, seed: 1 })).network).not.toEqual(first.network);
});

test('labels that fail are counted by reason and never trained on', async () => {
  const counts = { thrown: 0, nan: 0 };
  const fn = ({ x }) => {
    if (x < 0.1 && ++counts.thrown) throw new RangeError('no price');
    return x > 0.8 && ++counts.nan ? Number.NaN : 3 * x;
  };
  const options = { ...smallOptions, hidden: [], steps: 1500, derivativeRows: 0 };
  const surrogate = await buildSurrogate({ ...options, fn });
  expect(Object.fromEntries(surrogate.report.failures.map(({ reason, count }) => [reason, count]))).toEqual({
    'threw RangeError: no price': counts.thrown,
    'gave NaN': counts.nan,
  });
  expect(surrogate.report.message).toContain(`Of 256 labels ${counts.thrown + counts.nan} were excluded`);
  expect(surrogate.error.maxError).toBeLessThan(1e-3);
  const batched = await buildSurrogate({ ...options, batchFn: ({ x }) => x.map((value) => fn({ x: value })) });
  expect(batched.report.failures).toEqual(surrogate.report.failures);
});

test('a function that always fails aborts the build early', async () => {
  let callCount = 0;
  await expect(buildSurrogate({ domain, fn: () => void callCount++ })).rejects.toThrow(
    /of \d+ calls \d+ gave undefined, as at/,
  );
  expect(callCount).toBeLessThan(3000);
});

test('the function is never called where the constraint fails', async () => {
  const constraint = ({ x, y }) => y < 50 * x;
  const constraintResults = [];
  const surrogate = await buildSurrogate({
    ...smallOptions,
    constraint,
    fn: (point) => constraintResults.push(constraint(point)),
  });
  expect(new Set(constraintResults)).toEqual(new Set([true]));
  expect(() => surrogate.evaluate({ x: 0.1, y: 50 })).toThrow("point must meet the surrogate's constraint");
  await expect(buildSurrogate({ ...smallOptions, fn: computeSmooth, constraint: () => false })).rejects.toThrow(
    'rejected 100000 consecutive points',
  );
});

test("a table's standard errors downweight its noisy rows", async () => {
  const points = sampleRandomPoints(3000, 2);
  const { normal } = randomStream(3);
  const stdErrors = points.map(({ x }) => (x > 0.7 ? 3 : 0.01));
  const outputs = points.map((point, i) => (i === 5 ? Number.NaN : computeSmooth(point) + stdErrors[i] * normal()));
  const buildFromTable = (extra) =>
    buildSurrogate({ domain, table: { inputs: toColumns(points), outputs, ...extra }, hidden: [16, 16], steps: 1500 });
  const [weighted, unweighted] = [await buildFromTable({ stdErrors }), await buildFromTable({})];
  const lowNoisePoints = testPoints.filter(({ x }) => x < 0.6);
  const measureLowNoiseRmse = (surrogate) =>
    summarizeErrors(surrogate.evaluate(toColumns(lowNoisePoints)), lowNoisePoints.map(computeSmooth)).rmse;
  expect(measureLowNoiseRmse(weighted)).toBeLessThan(measureLowNoiseRmse(unweighted) / 3);
  expect(weighted.error.labelNoise / weighted.error.rmse).toBeCloseTo(1, 0.5);
  expect(weighted.report).toMatchObject({ rows: 3000, failedRows: 1 });
});

test('targetError labels only the rows that it needs, and the report explains an unmet target', async () => {
  const options = { domain, hidden: [12, 12], steps: 400 };
  const reachedTarget = await buildSurrogate({ ...options, fn: computeSmooth, targetError: 0.1 });
  expect(reachedTarget.report).toMatchObject({ status: 'targetMet', rows: 2560 });
  const { normal } = randomStream(4);
  const missedTarget = await buildSurrogate({
    ...options,
    fn: (point) => computeSmooth(point) + normal(),
    targetError: 0.1,
  });
  expect(missedTarget.report.status).toBe('targetMissed');
  expect(missedTarget.report.message).toContain('more rows no longer reduce the error');
});

test('a time budget truncates the labelling and leaves time to train', async () => {
  const fn = (point) => new Promise((resolve) => setTimeout(() => resolve(computeSmooth(point)), 5));
  const { report } = await buildSurrogate({ domain, fn, seconds: 1 });
  expect(report.rows).toBeLessThan(2560);
  expect(report.steps).toBeGreaterThan(0);
});

test('an abort ends either phase, even while the function hangs', async () => {
  const signal = AbortSignal.timeout(10);
  await expect(buildSurrogate({ domain, fn: () => new Promise(() => {}), signal })).rejects.toThrow('aborted');
  const controller = new AbortController();
  const onProgress = ({ phase }) => phase === 'training' && controller.abort();
  await expect(
    buildSurrogate({ ...smallOptions, fn: computeSmooth, onProgress, signal: controller.signal }),
  ).rejects.toThrow('aborted');
});

test.each([
  [{}, 'needs one of fn, batchFn and table, got none'],
  [{ fn: './pricer.js' }, 'fn must be a function, or onWorkers(path)'],
  [{ fn: computeSmooth, labels: 'rows.safetensors' }, 'labels must be a store, such as labelFile(path)'],
  [{ fn: computeSmooth, rows: 1e9 }, 'rows must be an integer from 32 to'],
  [{ fn: () => new Float64Array(2046) }, 'rows must be an integer from 0 to 32768, got 40960'],
  [{ batchFn: () => [1, 2, 3] }, 'batchFn must return as many numbers for each'],
  [{ table: { inputs: { x: [2], y: [2] }, outputs: [1] } }, 'table[0] must lie in the domain'],
  [{ table: { inputs: { x: [1], y: [2] }, outputs: [1] } }, 'enough labels to train and to test on, got 1'],
  [{ table: { inputs: { x: [1] }, outputs: [1] } }, 'table.inputs.y must be given'],
  [{ fn: computeSmooth, targetErorr: 0.1 }, 'did you mean targetError?'],
  [{ table: { inputs: { x: [1], y: [2] }, outputs: [1], stdError: [1] } }, 'did you mean stdErrors?'],
])('an invalid option throws an error that names it (%#)', async (options, message) => {
  await expect(buildSurrogate({ domain, ...options })).rejects.toThrow(message);
});
