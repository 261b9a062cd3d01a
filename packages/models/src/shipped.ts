import { checkChoice } from '@surr/kernel';
import { getModel, listModels, type ModelDefinition, type ModelSource, type ParamsOf } from '@surr/pricing';
import { decodeSmileSurrogate, type SmileSurrogate } from './smile/surrogate.ts';
import { loadAsset } from './weights.assets.ts';

/** The models whose trained surrogates come with the package. */
export function listShippedModels(): ModelDefinition[] {
  return listModels().filter((model) => model.createSmileFeatures?.().isShipped);
}

/** Loads one of the shipped surrogates. Keep the result: each call decodes its weights again. */
export async function loadSurrogate<Source extends ModelSource>(
  source: Source,
): Promise<SmileSurrogate<ParamsOf<Source>>> {
  const names = listShippedModels().map(({ name }) => name);
  const name = checkChoice('model', typeof source === 'object' ? getModel(source).name : source, names);
  return decodeSmileSurrogate(await loadAsset(`${name}.safetensors`), { model: source });
}
