import { FileFormatError } from '@surr/data/files';
import {
  acceptAny,
  checkFields,
  checkValue,
  type FieldSchemas,
  finite,
  requireFields,
  requireNumber,
} from '@surr/kernel';
import { decodeNetwork, encodeNetwork } from '@surr/nn';
import { readBytes } from '../read-bytes.ts';
import { DaySurface } from './day-surface.ts';
import type { SurfaceDomain } from './price-spline.ts';
import { DECIMAL_VIX_RULE } from './quotes.ts';
import type { DailyInput } from './response.ts';
import type { VolModel } from './vol-model.ts';

/** The hyperparameters that validation selects. */
export interface SurfaceSettings {
  /** The age in days, relative to the last quote, at which a quote's weight halves. */
  readonly halfLife: number;
  /** Whether the network sees the daily inputs, which otherwise act only through the linear response. */
  readonly dailyInputs: boolean;
}

export interface SurfaceTraining {
  /** The settings that were given or selected. */
  readonly settings: SurfaceSettings;
  /** The number of training quotes. */
  readonly quotes: number;
  /** The first and last, as days since 1970-01-01. */
  readonly dates: readonly [first: number, last: number];
  /** The last date used to select the settings, as days since 1970-01-01. Absent without validation. */
  readonly validatedUntil?: number;
}

export interface MarketDay {
  /** The day's VIX, as a decimal: 0.2 for 20 points. */
  readonly vix: number;
  /** The day's value of each feature. Required if the surface was trained with features. */
  readonly features?: Readonly<Record<string, number>>;
}

function describeDay(): FieldSchemas<MarketDay> {
  return { vix: requireNumber(DECIMAL_VIX_RULE), features: acceptAny() };
}

const FORMAT = { kind: 'market-surface', version: 1 };
type Metadata = typeof FORMAT & Omit<VolModel, 'network'> & Pick<MarketSurface, 'domain' | 'training'>;

/** A market's implied vols as a function of the day's VIX and other features. */
export class MarketSurface {
  /** The ranges of expiry and moneyness that the surface covers. */
  readonly domain: SurfaceDomain;
  /** The quotes and settings that the surface was trained with. */
  readonly training: SurfaceTraining;
  /** VIX and then each feature, with its range over the training days. */
  readonly inputs: readonly DailyInput[];
  private readonly model: VolModel;

  /** @internal */
  constructor(model: VolModel, domain: SurfaceDomain, training: SurfaceTraining) {
    this.model = model;
    this.domain = domain;
    this.training = training;
    this.inputs = model.seen;
  }

  day(day: MarketDay): DaySurface {
    const { vix, features = {} } = checkFields('day', day, describeDay);
    const names = this.inputs.slice(1).map(({ name }) => name);
    checkValue(
      'features',
      features,
      requireFields(Object.fromEntries(names.map((name) => [name, requireNumber(finite)]))),
    );
    return new DaySurface(this.model, this.domain, [vix, ...names.map((name) => features[name])]);
  }

  /** A safetensors file, for `loadSurface`. */
  encode(): Uint8Array {
    const { network, ...rest } = this.model;
    const metadata: Metadata = { ...FORMAT, ...rest, domain: this.domain, training: this.training };
    return encodeNetwork({ network, metadata });
  }
}

function decodeSurface(bytes: Uint8Array | ArrayBuffer): MarketSurface {
  const { network, metadata } = decodeNetwork<unknown, Metadata>(bytes);
  if (metadata?.kind !== FORMAT.kind) throw new FileFormatError('The file holds a network, but not a market surface');
  const { version, seen: dailyInputStats, response, domain, training } = metadata;
  if (version !== FORMAT.version)
    throw new FileFormatError(`This release reads market surfaces of version ${FORMAT.version}, not ${version}`);
  return new MarketSurface({ network, seen: dailyInputStats, response }, domain, training);
}

/** Loads the output of `surface.encode()`. A string is a path, which needs Node. */
export async function loadSurface(source: string | URL | Uint8Array | ArrayBuffer): Promise<MarketSurface> {
  if (typeof source !== 'string' && !(source instanceof URL)) return decodeSurface(source);
  const bytes = await readBytes(source);
  try {
    return decodeSurface(bytes);
  } catch (error) {
    throw error instanceof FileFormatError ? new FileFormatError(`${source}: ${error.message}`) : error;
  }
}
