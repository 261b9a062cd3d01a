// The build embeds these assets: see scripts/embed-assets.ts.
import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';

const DIRECTORY = new URL('../weights/', import.meta.url);

export function listAssets(): string[] {
  return readdirSync(DIRECTORY).filter((name) => name.endsWith('.safetensors'));
}

export function loadAsset(name: string): Promise<Uint8Array> {
  return readFile(new URL(name, DIRECTORY));
}
