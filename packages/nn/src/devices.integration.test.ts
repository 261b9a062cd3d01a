// One suite for every device. .ci/install-devices provides a software Vulkan driver and TensorFlow's CPU library.
import { createDataset } from '@surr/data';
import { DEVICES } from '@surr/kernel';
import { openGpu } from '@surr/kernel/webgpu';
import { describe, expect, test } from 'vitest';
import pytorch from '../fixtures/pytorch.json' with { type: 'json' };
import { ACTIVATIONS } from './activations.ts';
import { createNetwork, predictBatch, train, withTrainer } from './index.ts';
import { createScaledNetwork, measureRelativeError, sampleNormals } from './reference.test-support.ts';
import { loadTensorFlow, toTfjsModel } from './tensorflow.ts';

function createWaveDataset(rows) {
  const inputs = sampleNormals(3 * rows, 0);
  const outputs = inputs.filter((_, index) => index % 3 < 2).map((x, i) => Math.sin(x) * inputs[3 * (i >> 1) + 2]);
  return createDataset({ inputCount: 3, inputs, outputs });
}

const start = createNetwork({ sizes: [3, 20, 35, 2] });
const dataset = createWaveDataset(2000);
const recipe = { steps: 120, batchSize: 100, reportEvery: 40, validation: 0.1 };

/**
 * The loss, and then the gradient: with no momentum and a huge epsilon and rate, Adam's step is the gradient itself.
 */
function computeLossAndGradient(network, rows, options) {
  const descent = { optimizer: 'adam', betas: [0, 0], epsilon: 1e9, rate: 1e9, batchSize: 'full', ...options };
  return withTrainer(network, rows, descent, async (trainer) => {
    const loss = await trainer.loss();
    trainer.step();
    const { parameters } = await trainer.network();
    return [loss, ...network.parameters.map((value, i) => value - parameters[i])];
  });
}

describe.each(DEVICES)('%s', (device) => {
  test.each(pytorch.runs)('$activation with $options follows PyTorch', async ({ activation, ...run }) => {
    const network = createNetwork({ sizes: pytorch.sizes, activation, parameters: pytorch.parameters });
    const unscaledOptions = {
      normalize: { inputs: 'none', outputs: 'none' },
      batchSize: 'full',
      warmupSteps: 0,
      reportEvery: 1,
    };
    const result = await train(network, pytorch.data, {
      ...unscaledOptions,
      ...pytorch.options,
      ...run.options,
      device,
    });
    const actual = [...result.history.map(({ loss }) => loss), ...result.network.parameters];
    expect(measureRelativeError(actual, [...run.losses, ...run.parameters])).toBeLessThan(1e-5);
  });

  test.each(ACTIVATIONS)('%s: a batch matches the double-precision reference', async (activation) => {
    const { network, evaluateReference } = createScaledNetwork([5, 33, 17, 3], activation);
    const inputs = sampleNormals(5 * 70, 4);
    const expected = Array.from({ length: 70 }, (_, row) =>
      evaluateReference(inputs.slice(5 * row, 5 * row + 5)),
    ).flat();
    expect(measureRelativeError(await predictBatch(network, inputs, { device }), expected)).toBeLessThan(2e-6);
    expect(await predictBatch(network, [], { device })).toHaveLength(0);
    await expect(predictBatch(network, inputs.with(7, Number.NaN), { device })).rejects.toThrow('inputs[7]');
  });

  test('SOAP trains from random weights, and a resumed run is bit-identical', async () => {
    const checkpoints = [];
    const fullRun = await train(start, dataset, {
      ...recipe,
      device,
      onCheckpoint: (bytes) => checkpoints.push(bytes),
    });
    expect(fullRun.validationLoss).toBeLessThan(1.5 * (await train(start, dataset, recipe)).validationLoss);
    const resumed = await train(start, dataset, { ...recipe, device, resume: checkpoints[1] });
    expect(resumed.network.parameters).toEqual(fullRun.network.parameters);
  });

  test('a rate that is far too high is reported as divergence', async () => {
    const { stopReason } = await train(start, dataset, { ...recipe, device, optimizer: 'adam', rate: 1e15 });
    expect(stopReason).toBe('diverged');
  });

  test('a long run honours its time limit and its abort signal', async () => {
    const unboundedOptions = { device, optimizer: 'adam', steps: 1e9, reportEvery: 1e9 };
    expect((await train(start, dataset, { ...unboundedOptions, seconds: 0.2 })).stopReason).toBe('completed');
    const signal = AbortSignal.timeout(200);
    await expect(train(start, dataset, { ...unboundedOptions, signal })).rejects.toThrow('timeout');
  });
});

// The CPU's gradient is compared with finite differences in training/gradient.test.ts.
describe.each(['webgpu', 'tensorflow'])('%s against the CPU', (device) => {
  const cases = ACTIVATIONS.flatMap((activation, i) => [
    { activation, loss: ['mse', 'mae', 'huber'][i % 3], rowCount: 1211, weightCount: 1, derivativeWeight: 0 },
    { activation, loss: i % 2 ? 'huber' : 'mse', rowCount: 71, weightCount: 3, derivativeWeight: 0.7 },
  ]);
  test.each(cases)(
    '$activation, $loss, derivatives at $derivativeWeight',
    async ({ activation, rowCount, weightCount, ...options }) => {
      const { network } = createScaledNetwork([2, 70, 32, 3], activation);
      const [inputs, outputs, derivatives] = [2, 3, 6].map((width) => sampleNormals(rowCount * width, width));
      const weights = sampleNormals(rowCount * weightCount, 9).map(Math.abs);
      const data = createDataset({ inputCount: 2, inputs, outputs, weights, derivatives });
      expect(
        measureRelativeError(
          await computeLossAndGradient(network, data, { ...options, device }),
          await computeLossAndGradient(network, data, options),
        ),
      ).toBeLessThan(1e-5);
    },
  );

  test('batches larger than one submission', async () => {
    const [wide, rows] = [createNetwork({ sizes: [3, 4000, 2] }), createWaveDataset(4500)];
    expect(
      measureRelativeError(await predictBatch(wide, rows.inputs, { device }), [...wide.predict(rows.inputs)]),
    ).toBeLessThan(1e-5);
    expect(
      measureRelativeError(
        await computeLossAndGradient(wide, rows, { device }),
        await computeLossAndGradient(wide, rows),
      ),
    ).toBeLessThan(1e-5);
  });

  test("SOAP takes the CPU's steps from the CPU's checkpoint, across a change of bases", async () => {
    const checkpoints = [];
    const options = { ...recipe, steps: 130, reportEvery: 115, restoreBest: false };
    const fullRun = await train(start, dataset, { ...options, onCheckpoint: (bytes) => checkpoints.push(bytes) });
    const resumed = await train(start, dataset, { ...options, device, resume: checkpoints[0] });
    expect(measureRelativeError(resumed.network.parameters, [...fullRun.network.parameters])).toBeLessThan(1e-4);
  });
});

test.each(['adam', 'soap'].flatMap((optimizer) => [1e6, 1e30].map((rate) => ({ optimizer, rate }))))(
  'WebGPU detects divergence without an infinity or NaN: $optimizer at the rate $rate',
  async (options) => {
    const settings = { ...options, device: 'webgpu', batchSize: 100 };
    const network = createNetwork({ sizes: [3, 20, 20, 20, 2] });
    const { stopReason, message } = await train(network, dataset, { ...settings, steps: 25, reportEvery: 25 });
    expect(stopReason).toBe('diverged');
    expect(message).toMatch(/the loss went from \S+ to \d/);
  },
);

test('an input that would saturate on a GPU is refused', async () => {
  await expect(predictBatch(start, [0, 1e20, 0], { device: 'webgpu' })).rejects.toThrow('inputs must normalize');
});

test('a lost WebGPU device ends training with an error, and the last checkpoint resumes on a new one', async () => {
  const options = { ...recipe, device: 'webgpu' };
  const checkpoints = [];
  const onCheckpoint = async (bytes) => {
    checkpoints.push(bytes);
    (await openGpu()).device.destroy();
  };
  await expect(train(start, dataset, { ...options, onCheckpoint })).rejects.toThrow('The webgpu device was lost');
  expect(checkpoints).toHaveLength(1);
  const resumed = await train(start, dataset, { ...options, resume: checkpoints[0] });
  expect(resumed.network.parameters).toEqual((await train(start, dataset, options)).network.parameters);
});

test('TensorFlow leaks no tensors during a run, or after it completes or throws', async () => {
  const tf = loadTensorFlow();
  const countTensors = () => [tf.memory().numTensors, tf.backend().numDataIds()];
  const [before, options] = [countTensors(), { ...recipe, device: 'tensorflow' }];
  const during = [];
  await train(start, dataset, { ...options, onProgress: () => during.push(countTensors()) });
  expect(during.at(-1)).toEqual(during[0]);
  await predictBatch(start, dataset.inputs, { device: options.device });
  const failing = withTrainer(start, dataset, { device: options.device }, (trainer) => {
    trainer.step();
    throw new Error('stop');
  });
  await expect(failing).rejects.toThrow('stop');
  expect(countTensors()).toEqual(before);
});

test.each(ACTIVATIONS)('%s: a tfjs model predicts what its network does, and frees all its tensors', (activation) => {
  const tf = loadTensorFlow();
  const before = tf.memory().numTensors;
  const { network } = createScaledNetwork([5, 33, 17, 3], activation);
  const inputs = sampleNormals(5 * 20, 4);
  const model = toTfjsModel(network, tf);
  const actual = tf.tidy(() => model.predict(tf.tensor(inputs, [20, 5])).dataSync());
  expect(measureRelativeError(actual, [...network.predict(inputs)])).toBeLessThan(2e-6);
  model.dispose();
  expect(tf.memory().numTensors).toBe(before);
});
