import {
  acceptAny,
  checkFields,
  createInputError,
  type FieldSchemas,
  optional,
  requireBoolean,
  requireMatch,
} from '@surr/kernel';
import { createEngine, type Engine, getModel, getSavedModel, type ModelSource, type ParamsOf } from '@surr/pricing';
import { listShippedModels, loadSurrogate } from './shipped.ts';
import { decodeSmileSurrogate, SmileSurrogate } from './smile/surrogate.ts';

export const DEFAULT_MODEL = 'bergomi';

export interface EngineSelection<Source extends ModelSource = ModelSource> {
  /** A name from the catalog, or a model's definition. By default the model of `surrogate`, or else `DEFAULT_MODEL`. */
  readonly model?: Source;
  /** A surrogate of your own, or the bytes of its file. None by default. */
  readonly surrogate?: SmileSurrogate<unknown> | Uint8Array | ArrayBuffer;
  /** Selects the reference engine, even where a surrogate is shipped. False by default. */
  readonly exact?: boolean;
}

function describeSelection(): FieldSchemas<EngineSelection> {
  const isSurrogate = (value: unknown): boolean =>
    [SmileSurrogate, Uint8Array, ArrayBuffer].some((type) => value instanceof type);
  return {
    model: acceptAny(),
    surrogate: optional(requireMatch('a smile surrogate or the bytes of its file', isSurrogate)),
    exact: optional(requireBoolean()),
  };
}

/**
 * The engine to fit with: `surrogate` if it is given; else the model's reference engine if that has a Jacobian, and so is
 * fast enough; else the model's shipped surrogate if it has one; else the reference engine.
 */
export async function selectEngine<Source extends ModelSource = ModelSource>(
  options: EngineSelection<Source> = {},
): Promise<Engine<ParamsOf<Source>>> {
  return (await resolveSelection(checkFields<EngineSelection>('options', options, describeSelection))) as Engine<
    ParamsOf<Source>
  >;
}

async function resolveSelection({ model: source, surrogate, exact }: EngineSelection): Promise<Engine<unknown>> {
  if (surrogate !== undefined) {
    if (exact) throw createInputError(TypeError, 'exact', 'cannot be combined with a surrogate');
    if (!(surrogate instanceof SmileSurrogate)) return decodeSmileSurrogate(surrogate, { model: source });
    if (source !== undefined) getSavedModel(surrogate.model.name, source);
    return surrogate;
  }
  const model = getModel<ModelSource>(source ?? DEFAULT_MODEL);
  const reference = createEngine(model);
  // By identity, since a caller's definition may have the name of a shipped model and other formulas.
  const isShipped = !exact && !reference.capabilities?.jacobian && listShippedModels().includes(model);
  return isShipped ? loadSurrogate(model) : reference;
}
