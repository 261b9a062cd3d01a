// Usage: node scripts/build.ts [--types]. Bundles each public package; --types adds the declarations, which is slow.
import { basename, join, resolve } from 'node:path';
import { build } from 'tsup';
import { createAssetsPlugin } from './embed-assets.ts';
import { publicPackages, root } from './packages.ts';

/** These packages' types are copied into the declarations, so that they need not be installed. */
const TYPES_ONLY: Record<string, string[]> = { '@surr/calibrate': ['@surr/market'] };

const built = new Set<string>();

/** Dependencies first, since a package's declarations are checked against theirs. */
async function buildPackage(name: string): Promise<void> {
  const packageManifest = publicPackages.find((manifest) => manifest.name === name);
  if (!packageManifest || built.has(name)) return;
  built.add(name);
  const typesOnly = TYPES_ONLY[name] ?? [];
  for (const dependency of [...Object.keys(packageManifest.dependencies ?? {}), ...typesOnly])
    await buildPackage(dependency);
  process.chdir(packageManifest.directory);
  const paths = Object.fromEntries(typesOnly.map((other) => [other, [resolve('..', basename(other), 'dist')]]));
  await build({
    config: false,
    target: 'node26',
    tsconfig: join(root, 'tsconfig.base.json'),
    removeNodeProtocol: false,
    // Only the schemas in use are kept: importing the whole of Valibot takes 6 ms.
    noExternal: ['valibot'],
    // Also drops the bare imports of chunks, which load them early and which esbuild warns of.
    treeshake: { moduleSideEffects: false },
    // A subpath import has conditions, which the user's runtime or bundler resolves.
    external: [/^#/],
    esbuildOptions(options) {
      options.absWorkingDir = packageManifest.directory;
      // The webpack in Next.js cannot parse `using` declarations.
      options.supported = { ...options.supported, using: false };
    },
    silent: true,
    esbuildPlugins: [createAssetsPlugin()],
    entry: packageManifest.exports
      ? Object.values(packageManifest.exports).map((entry) => entry['surr-source'])
      : ['src/main.ts', 'src/format-worker.ts'],
    format: 'esm',
    dts: packageManifest.exports !== undefined && process.argv.includes('--types') && { compilerOptions: { paths } },
    clean: true,
  });
}

for (const { name } of publicPackages) await buildPackage(name);
