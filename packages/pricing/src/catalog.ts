import { checkChoice, createInputError, formatValue } from '@surr/kernel';
import type { ModelDefinition } from './core/model.ts';
import { checkModel } from './core/model.ts';
import { batesModel } from './models/bates/bates.ts';
import { bergomiModel } from './models/bergomi/bergomi.ts';
import { bergomi2fModel } from './models/bergomi-2f/bergomi-2f.ts';
import { blackScholesModel } from './models/black-scholes/model.ts';
import { hestonModel } from './models/heston/heston.ts';
import { hullWhiteModel } from './models/hull-white/hull-white.ts';
import { quinticModel } from './models/quintic/quintic.ts';
import { roughBergomiModel } from './models/rough-bergomi/rough-bergomi.ts';

/** The one list of surr's models. */
const CATALOG = {
  'black-scholes': blackScholesModel,
  heston: hestonModel,
  bates: batesModel,
  bergomi: bergomiModel,
  bergomi2f: bergomi2fModel,
  'rough-bergomi': roughBergomiModel,
  quintic: quinticModel,
  'hull-white': hullWhiteModel,
};

export type ModelName = keyof typeof CATALOG;

/** A name from the catalog, or a definition of your own. */
export type ModelSource = ModelName | ModelDefinition;

/** The parameters of a model, by its name or its definition. */
export type ParamsOf<Source> = (Source extends ModelName ? (typeof CATALOG)[Source] : Source) extends infer Definition
  ? Definition extends ModelDefinition<infer Params>
    ? Params
    : unknown
  : never;

/** The catalog's model of this name. A definition is checked and returned, so that a function can accept either. */
export function getModel<Source extends ModelSource | (string & {})>(model: Source): ModelDefinition<ParamsOf<Source>> {
  const definition =
    typeof model === 'object'
      ? checkModel(model)
      : CATALOG[checkChoice('model', model, Object.keys(CATALOG) as ModelName[])];
  return definition as ModelDefinition<ParamsOf<Source>>;
}

/**
 * The model of a saved file, which holds only a name. `source` is the caller's: it must be of that name, and a model that is
 * not in the catalog needs it. A name is never loaded as a module.
 */
export function getSavedModel(savedName: string, source?: ModelSource): ModelSource {
  if (source === undefined && Object.hasOwn(CATALOG, savedName)) return savedName as ModelName;
  if (source === undefined) {
    const reason = `must be given as the definition of ${formatValue(savedName)}, which is not in the catalog`;
    throw createInputError(TypeError, 'model', reason);
  }
  const { name } = getModel(source);
  if (name === savedName) return source;
  throw createInputError(RangeError, 'model', `must be the saved model, ${formatValue(savedName)}, got ${name}`);
}

export function listModels(): ModelDefinition[] {
  return Object.values(CATALOG);
}
