import {
  acceptAny,
  checkFields,
  checkValue,
  createInputError,
  type FieldSchemas,
  formatValue,
  optional,
  requireFunction,
  selectSchema,
} from '@surr/kernel';
import {
  createEngine,
  type Engine,
  getSavedModel,
  LOCAL_VOL,
  type ModelDefinition,
  type ModelName,
  type ModelSource,
} from '@surr/pricing';
import { requireEngine } from '../../calibrate.ts';
import type { Identifiability } from '../../fit/identifiability.ts';
import { attachSurrogate, type ChainFit, createChainFit, FIT_FORMAT, getReferenceEngine } from '../chain-fit.ts';
import type { LeverageFit } from '../leverage/leverage-fit.ts';
import type { SurfaceFit } from '../local-vol/surface-fit.ts';
import type { ChainReport } from '../report.ts';
import { checkExpiries, checkMarket, checkParams } from './consistency.ts';
import { loadLeverage } from './load-leverage.ts';
import { loadSurface } from './load-surface.ts';
import { migrateVersion1 } from './migrate.ts';
import { createFitSchema } from './schema.ts';

export interface LoadFitOptions<Params> {
  /**
   * What values contracts, or a function from the fit's model to it, such as `loadSurrogate`. By default the fit values
   * as it did when it was saved.
   */
  readonly engine?: Engine<Params> | ((model: never) => Engine<Params> | Promise<Engine<Params>>);
  /**
   * The model that the fit must be of. One that is not in the catalog needs its definition here, or its `engine`. By
   * default, the model that the fit names.
   */
  readonly model?: ModelName | 'local-vol' | ModelDefinition<Params>;
}

/** The reference engine of a model, by its name or its definition. */
export function exactEngine(model: string | ModelDefinition): Engine<unknown> {
  return createEngine(model);
}

function describeLoadFitOptions(): FieldSchemas<LoadFitOptions<unknown>> {
  return {
    model: acceptAny(),
    engine: optional(selectSchema((engine) => (typeof engine === 'function' ? requireFunction() : requireEngine()))),
  };
}

/** Opens a saved surface, and refuses a model's fit. */
export function loadFit(json: string | object, options: { readonly model: 'local-vol' }): Promise<SurfaceFit>;
/** Opens a model's saved fit, and refuses a surface. */
export function loadFit<Params = unknown>(
  json: string | object,
  options: LoadFitOptions<Params> & ({ readonly engine: object } | { readonly model: object | ModelName }),
): Promise<ChainFit<Params>>;
/** Opens a saved fit, given its JSON text or the parsed object. One whose fields contradict each other is rejected. */
export function loadFit<Params = unknown>(
  json: string | object,
  options?: LoadFitOptions<Params>,
): Promise<ChainFit<Params> | SurfaceFit | LeverageFit<Params>>;
export async function loadFit<Params>(
  json: string | object,
  options: LoadFitOptions<Params> = {},
): Promise<ChainFit<Params> | SurfaceFit> {
  const { engine: source = exactEngine, model: modelSource } = checkFields('options', options, describeLoadFitOptions);
  const { version, fields } = checkFormat(typeof json === 'string' ? parseFitJson(json) : json);
  if (version > 1 && 'leverage' in fields) {
    if (options.engine)
      throw createInputError(RangeError, 'engine', 'must be omitted for a fit with leverage, which needs none');
    if (modelSource !== LOCAL_VOL) return loadLeverage(fields, modelSource as ModelSource | undefined);
    throw createInputError(RangeError, 'model', `must be the fit's model, ${fields.model}, got ${LOCAL_VOL}`);
  }
  if (version > 1 && fields.model === LOCAL_VOL && !('params' in fields)) {
    if (options.engine)
      throw createInputError(RangeError, 'engine', `must be omitted for a ${LOCAL_VOL} surface, which needs none`);
    if (modelSource === undefined || modelSource === LOCAL_VOL) return loadSurface(fields);
    throw createInputError(RangeError, 'model', `must be the fit's model, ${LOCAL_VOL}, or be omitted`);
  }
  const report = readReport(version, fields) as ChainReport<Params>;
  if (modelSource === LOCAL_VOL) {
    throw createInputError(RangeError, 'model', `must be the fit's model, ${report.model}, got ${LOCAL_VOL}`);
  }
  // A caller's engine may be of a model that has no definition.
  const model = options.engine && modelSource === undefined ? report.model : getSavedModel(report.model, modelSource);
  const engine = (typeof source === 'function' ? await source(model as never) : source) as Engine<Params>;
  if (checkValue('engine', engine, requireEngine()).model.name !== report.model) {
    const reason = `must be of the fit's model, ${report.model}, but the engine is of ${engine.model.name}`;
    throw createInputError(RangeError, 'engine', reason);
  }
  await checkParams(report, getReferenceEngine(engine));
  return createChainFit(options.engine ? await attachSurrogate(report, engine) : report, engine);
}

/** Trimming also removes a byte order mark. */
export function parseFitJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (cause) {
    throw new SyntaxError(`A fit must be JSON text, as JSON.stringify writes it. ${(cause as Error).message}`, {
      cause,
    });
  }
}

function checkFormat(saved: unknown): { version: number; fields: Record<string, unknown> } {
  const { format, version, ...fields } = (saved ?? {}) as Record<string, unknown>;
  if (format === 'surr-swaption-fit') throw new TypeError('This is a fit to swaptions, which loadSwaptionFit opens');
  if (format !== FIT_FORMAT.format) {
    throw new TypeError(`This is not a saved fit: its "format" must be "${FIT_FORMAT.format}"`);
  }
  if (version !== 1 && version !== FIT_FORMAT.version) {
    throw new RangeError(
      `The fit has version ${formatValue(version)}, and this release reads versions 1 to ${FIT_FORMAT.version}`,
    );
  }
  return { version, fields };
}

function readReport(version: number, fields: object): ChainReport<unknown> {
  const checked = checkValue('fit', fields, createFitSchema(version)) as unknown as ChainReport<unknown>;
  checkExpiries(checked);
  const report = version === 1 ? migrateVersion1(checked) : checked;
  checkMarket(report);
  return { ...report, identifiability: restoreInfinities(report.identifiability) };
}

/** JSON writes an infinite standard error as null. */
function restoreInfinities(saved: Identifiability): Identifiability {
  return {
    ...saved,
    stdErrors: Object.fromEntries(Object.entries(saved.stdErrors).map(([name, error]) => [name, error ?? Infinity])),
    weakDirections: saved.weakDirections.map((entry) => ({ ...entry, stdError: entry.stdError ?? Infinity })),
  };
}
