// Bundlers agree on no way to find a library's files, but they all follow `import()`. So the build replaces each
// `*.assets.ts`, which reads files, by a module with the same `loadAsset` that imports each asset as a chunk of its own.
import { pathToFileURL } from 'node:url';
import type { Plugin } from 'esbuild';

interface AssetsModule {
  listAssets(): string[];
  loadAsset(name: string): Promise<string | Buffer>;
}

export function createAssetsPlugin(): Plugin {
  const chunkTexts = new Map<string, string>();

  async function printLoader(assets: AssetsModule, name: string): Promise<string> {
    const content = await assets.loadAsset(name);
    const isText = typeof content === 'string';
    chunkTexts.set(name, isText ? content : content.toBase64());
    const text = `(await import(${JSON.stringify(`asset:${name}`)})).default`;
    return `${JSON.stringify(name)}: async () => ${isText ? text : `Uint8Array.fromBase64(${text})`}`;
  }

  return {
    name: 'embed-assets',
    setup(build) {
      build.onLoad({ filter: /\.assets\.ts$/ }, async ({ path }) => {
        const assets: AssetsModule = await import(pathToFileURL(path).href);
        const loaders = await Promise.all(assets.listAssets().map((name) => printLoader(assets, name)));
        return {
          contents: `const LOADERS = { ${loaders.join()} }; export const loadAsset = (name) => LOADERS[name]();`,
        };
      });
      build.onResolve({ filter: /^asset:/ }, ({ path }) => ({ path: path.slice('asset:'.length), namespace: 'asset' }));
      build.onLoad({ filter: /./, namespace: 'asset' }, ({ path }) => ({
        contents: chunkTexts.get(path),
        loader: 'text',
      }));
    },
  };
}
