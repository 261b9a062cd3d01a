import { joinParts } from '@surr/data';
import { computeChecksum, createManifest } from '@surr/data/files';
import { ENGINE_VERSION } from '@surr/pricing';
import { expect, test } from 'vitest';
import { createScratchDirectory } from '../../../data/src/shards/shards.test-support.ts';
import { generateLabels, labelSmileShard } from '../index.ts';
import { generateSmileShards, openSmileShards } from '../node.ts';
import { createSmileManifest } from './shards.ts';

const recipe = { model: 'bergomi', rows: 23, paths: 2048 };

test('shards read back as the labels generated in one call, and serve any training settings', async () => {
  const directory = createScratchDirectory();
  expect(await generateSmileShards(directory, recipe, { shardRows: 10 })).toMatchObject({ made: 3 });
  expect(await generateSmileShards(directory, { ...recipe, hidden: [8], steps: 5 })).toMatchObject({
    kept: 3,
    made: 0,
  });
  const labels = await openSmileShards(directory);
  expect({ ...labels, dataset: await joinParts(labels.dataset) }).toEqual(await generateLabels(recipe));
  await expect(generateSmileShards(directory, { ...recipe, seed: 1 })).rejects.toThrow(
    'labels.recipe.seed is 0, not 1',
  );
});

test('a manifest for another engine version, device or kind of label is rejected', async () => {
  const labelWithManifest = (change) =>
    labelSmileShard({ manifest: createManifest({ ...createSmileManifest(recipe), ...change }), first: 0, rows: 1 });
  await expect(labelWithManifest({ engineVersion: ENGINE_VERSION + 1 })).rejects.toThrow('Run the same release');
  await expect(labelWithManifest({ device: 'abacus' })).rejects.toThrow("the manifest's device must be one of cpu");
  await expect(labelWithManifest({ labels: { kind: 'swaptions' } })).rejects.toThrow('does not hold smile labels');
});

// Every range is spelt out, since a manifest records them: a new default domain is not a new engine.
const common = { expiry: [0.02, 1.25], meanVol: [0.05, 0.8], spread: [0, 2.5], deviation: [-3.5, 1.75] };
const curve = { ...common, curveRatio: [1, 8, 'log'] };
const [unit, rho] = [
  [0, 1],
  [-0.9, -0.3],
];
const DOMAINS = {
  bergomi: { ...curve, kappaT: [0, 40], rho },
  bergomi2f: { ...curve, slowShare: unit, kappa1T: [1, 99], kappa2T: unit, rho12: [0, 0.9], rho1: rho, partial: rho },
  'rough-bergomi': { ...curve, hurst: [0.01, 0.5], rho },
  heston: { ...common, startShare: unit, kappaT: [0.01, 25], rho },
};

/** Once a version is released its line never changes. */
const CHECKSUMS = {
  1: { bergomi: '15c2b25264c8', bergomi2f: 'c45e13845fcc', 'rough-bergomi': '7d1fd2f063df', heston: '72d4f34c0986' },
  2: { bergomi: '9beabad269db', bergomi2f: 'df00359da7d6', 'rough-bergomi': 'a870926d59ae', heston: '72d4f34c0986' },
};

test('the labels are those of ENGINE_VERSION', async () => {
  const checksums = {};
  for (const [model, domain] of Object.entries(DOMAINS)) {
    const manifest = createSmileManifest({ model, domain, rows: 100, paths: 2048, tolerance: 5e-4, seed: 0 });
    const { inputs, outputs, stdErrors } = await labelSmileShard({ manifest, first: 50, rows: 12 });
    checksums[model] = computeChecksum(inputs, outputs, stdErrors).slice(0, 12);
  }
  expect(checksums, 'The labels changed: raise ENGINE_VERSION, and add its checksums here').toEqual(
    CHECKSUMS[ENGINE_VERSION],
  );
});
