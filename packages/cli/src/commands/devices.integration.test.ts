import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { joinParts } from '@surr/data';
import { openSmileShards } from '@surr/models/node';
import { afterAll, expect, test } from 'vitest';
import { CLI_ARGS, resolveRepositoryPath, runCli, runCliJson } from '../run.test-support.ts';

const CHAIN = resolveRepositoryPath('examples/data/synthetic-chain.csv');
const directory = mkdtempSync(join(tmpdir(), 'surr-'));
afterAll(() => rmSync(directory, { recursive: true }));

function runWithEnvironment(changes, ...args) {
  return spawnSync(process.execPath, [...CLI_ARGS, ...args], { env: { ...process.env, ...changes }, encoding: 'utf8' });
}

test('devices lists all three, and does not report a software driver or TensorFlow without CUDA as a GPU', () => {
  const listings = runCliJson('devices --json');
  expect(listings.map(({ device, available }) => available && device)).toEqual(['cpu', 'webgpu', 'tensorflow']);
  for (const { isGpu, description } of listings)
    expect(isGpu).toBe(!/SIMD|llvmpipe|SwiftShader|no CUDA/.test(description));
});

test('a missing package or driver is an error with install instructions, before anything is written', () => {
  const out = join(directory, 'never');
  for (const [changes, args, advice] of [
    [{ NODE_PATH: '' }, ['calibrate', CHAIN, '--device', 'webgpu'], 'npm install webgpu'],
    [
      { NODE_PATH: '' },
      ['train', 'bergomi', '--out', out, '--device', 'tensorflow'],
      'npm install @tensorflow/tfjs-node-gpu',
    ],
    [{ VK_ICD_FILENAMES: out }, ['generate', 'bergomi', '--out', out, '--device', 'webgpu'], 'Install a Vulkan'],
  ]) {
    const { status, stdout, stderr } = runWithEnvironment(changes, ...args);
    expect([status, stdout, existsSync(out)]).toEqual([1, '', false]);
    expect(stderr).toContain(advice);
  }
  expect(runWithEnvironment({ NODE_PATH: '' }, 'devices').stdout).toMatch(/webgpu +missing +.*npm install webgpu/);
});

test('calibrate reprices on WebGPU as on the CPU, and reports the device', () => {
  const [cpu, gpu] = ['cpu', 'webgpu'].map(
    (device) => runCliJson(`calibrate --json --expiries 1,6 --tolerance 0.0005 --device ${device}`, '', CHAIN)[0],
  );
  expect([cpu.device, gpu.device]).toEqual(['cpu', 'webgpu']);
  expect(gpu.rmseBp).toBeCloseTo(cpu.rmseBp, 1);
  expect(gpu.rmseBp).not.toBe(cpu.rmseBp);
});

test('Heston, which uses no Monte Carlo, rejects WebGPU', () => {
  expect(runCli('calibrate --model heston --device webgpu', '', CHAIN).stderr).toContain('device must be cpu');
  expect(runCli('generate heston --device webgpu --out', '', join(directory, 'heston')).stderr).toContain(
    'engine runs on',
  );
});

test("generate matches the CPU's labels on WebGPU, and does not mix devices in one directory", async () => {
  const generateShards = (device, out) =>
    runCli(
      `generate rough-bergomi --rows 30 --paths 2048 --shard-rows 20 --device ${device} --out`,
      '',
      join(directory, out),
    );
  const [cpu, gpu] = await Promise.all(
    ['cpu', 'webgpu'].map(async (device) => {
      expect(generateShards(device, device).status).toBe(0);
      return joinParts((await openSmileShards(join(directory, device))).dataset);
    }),
  );
  expect(gpu.inputs).toEqual(cpu.inputs);
  expect(gpu.outputs).not.toEqual(cpu.outputs);
  expect(Math.max(...gpu.outputs.map((logVol, i) => Math.abs(logVol - cpu.outputs[i])))).toBeLessThan(3e-4);
  expect(JSON.parse(readFileSync(join(directory, 'webgpu/manifest.json'), 'utf8')).device).toBe('webgpu');
  expect(generateShards('cpu', 'webgpu')).toMatchObject({ status: 1, stderr: expect.stringContaining('device') });
});

test('train gives about the same error on every device', () => {
  const smallRecipeOptions =
    'bergomi --rows 60 --paths 2048 --hidden 16 --steps 60 --test-rows 20 --test-paths 2048 --json';
  const [cpu, ...others] = ['cpu', 'webgpu', 'tensorflow'].map(
    (device) =>
      runCliJson(
        `train ${smallRecipeOptions} --device ${device} --out`,
        '',
        join(directory, `${device}.safetensors`),
      )[0].rawRmse,
  );
  for (const error of others) {
    expect(error).not.toBe(cpu);
    expect(Math.abs(Math.log(error / cpu))).toBeLessThan(0.5);
  }
});
