// The format tag of a smile surrogate's weight file or manifest. The features and the axis are part of the format: a
// change to either needs a new version. Version 2 adds the kernel's integrals to two-factor Bergomi.
import { FileFormatError } from '@surr/data/files';
import { checkValue, requireString } from '@surr/kernel';
import { getModel, getSavedModel, getSmileFeatures, type ModelSource } from '@surr/pricing';
import { NODE_COUNT } from './axis.ts';
import { createPlan, type Recipe, type RecipeOptions, resolveRecipe } from './recipe.ts';

const KIND = 'smile';
const VERSIONS = [1, 2];

export interface DecodeOptions<Source extends ModelSource> {
  /**
   * The model that the file must be of. A model that is not in the catalog needs its definition here. By default, the
   * model that the file names.
   */
  readonly model?: Source;
}

interface NetworkShape {
  readonly inputCount: number;
  readonly outputCount: number;
}

export function createMetadata({ featureVersion, ...recipe }: RecipeOptions): object {
  return { kind: KIND, version: featureVersion, recipe: { ...recipe, model: getModel(recipe.model).name } };
}

/** The recipe in the metadata of a file that should hold `contentName`, for `model` if that is given. */
export function readRecipe(metadata: unknown, contentName: string, model?: ModelSource): Recipe {
  const { kind, version, recipe } = (metadata ?? {}) as { kind?: string; version?: number; recipe: Recipe };
  if (kind !== KIND) throw new FileFormatError(`The file does not hold ${contentName}`);
  if (!VERSIONS.includes(version as number)) {
    throw new FileFormatError(
      `The file holds ${contentName} of version ${version}; this release reads versions ${VERSIONS.join(' and ')}`,
    );
  }
  const savedName = checkValue('recipe.model', recipe?.model as string, requireString());
  const savedModel = getSavedModel(savedName, model);
  const domain = { ...getSmileFeatures(getModel(savedModel)).unrestrictedRanges, ...recipe.domain };
  return resolveRecipe({ ...recipe, model: savedModel, domain, featureVersion: version });
}

export function checkShape(recipe: Recipe, shape: NetworkShape, contentName: string): Recipe {
  const { model, features } = createPlan(recipe);
  if (shape.inputCount !== features.featureCount || shape.outputCount !== NODE_COUNT) {
    throw new FileFormatError(`The file does not have the shape of ${contentName} for ${model.name}`);
  }
  return recipe;
}

/** The recipe of a file that should hold `contentName`, given its metadata and the shape of its network. */
export function readCheckedRecipe(
  metadata: unknown,
  shape: NetworkShape,
  contentName: string,
  model?: ModelSource,
): Recipe {
  return checkShape(readRecipe(metadata, contentName, model), shape, contentName);
}
