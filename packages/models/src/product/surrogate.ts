import { type Box, createBox, type Domain } from '@surr/data';
import { FileFormatError } from '@surr/data/files';
import {
  checkKeys,
  checkNumber,
  createIntervalRule,
  createPacer,
  createWarning,
  listWarnings,
  type Warning,
  type WarningList,
} from '@surr/kernel';
import { decodeNetwork, encodeNetwork, type Network } from '@surr/nn';
import {
  createScenarioPricer,
  type Product,
  type ProductOptions,
  type ProductSource,
  type ScenarioPrice,
  type ScenarioPricer,
} from '@surr/pricing';
import type { Point } from '../build/labeller.ts';
import { PointReader, type Points } from '../build/point-reader.ts';
import { computeLevelFeatures, createOnnxFeatures } from './features.ts';
import {
  checkLearnedInputs,
  type LearnedInputs,
  PRODUCT_FILE,
  type ProductBuildReport,
  type ProductMetadata,
} from './files.ts';
import { computeProductGreeks, type ProductSurrogateGreeks } from './greeks.ts';
import { createScenario } from './inputs.ts';
import type { ProductSurrogateError } from './measure.ts';

/** As for `priceProduct`. */
export type RepriceOptions = Pick<ProductOptions, 'tolerance' | 'seed' | 'greeks' | 'signal'>;

interface ProductSurrogateParts extends ProductMetadata {
  readonly box: Box;
  readonly network: Network;
  readonly error: ProductSurrogateError;
  readonly pricer: ScenarioPricer;
}

function collectWarnings({ error: { rmse, labelNoise }, report: { tolerance } }: ProductSurrogateParts): Warning[] {
  if (rmse ** 2 - labelNoise ** 2 <= tolerance ** 2) return [];
  const text = `The RMS error is ${rmse.toPrecision(2)}, which is above the tolerance of ${tolerance}. Raise maxWork or narrow the domain.`;
  return [createWarning('targetMissed', text, { value: rmse })];
}

/** One product's value under one fit, in any scenario of a domain. Amounts are for the whole notional. */
export class ProductSurrogate<Name extends string = string> implements WarningList {
  /** The range of each input. */
  readonly domain: Domain<Name>;
  /** The error, as measured on points that training did not use. */
  readonly error: ProductSurrogateError;
  /** Identifies the fit and the product that were learned. */
  readonly learned: LearnedInputs;
  /** How the surrogate was built. */
  readonly report: ProductBuildReport;
  /** The `message` of each of `warningDetails`. */
  readonly warnings: readonly string[];
  /** Each warning as data, with its stable code. */
  readonly warningDetails: readonly Warning[];
  private readonly parts: ProductSurrogateParts;
  private readonly reader: PointReader;

  /** @internal */
  constructor(parts: ProductSurrogateParts) {
    this.parts = parts;
    this.domain = parts.box.domain;
    this.error = parts.error;
    this.learned = parts.learned;
    this.report = parts.report;
    this.warningDetails = collectWarnings(parts);
    this.warnings = listWarnings(this.warningDetails).warnings;
    this.reader = new PointReader(parts.box.names);
  }

  /** One scenario's value, or with an array for any input, each scenario's. */
  evaluate(scenario: Point<Name>): number;
  evaluate(scenarios: Points<Name>): Float64Array;
  evaluate(inputs: Points<Name>): number | Float64Array {
    const { network, levels } = this.parts;
    const values = network.predict(computeLevelFeatures(levels, this.readCoveredPoints(inputs)));
    return isOnePoint(inputs) ? values[0] : values;
  }

  /** The value and its derivatives, each laid out as the result of `evaluate`. */
  getGreeks(scenario: Point<Name>): ProductSurrogateGreeks<number>;
  getGreeks(scenarios: Points<Name>): ProductSurrogateGreeks<Float64Array>;
  getGreeks(inputs: Points<Name>): ProductSurrogateGreeks<number | Float64Array> {
    const formatColumn = (column: Float64Array): number | Float64Array => (isOnePoint(inputs) ? column[0] : column);
    return computeProductGreeks(this.parts, this.readCoveredPoints(inputs), formatColumn);
  }

  /** Each scenario's price by the engine, with its error control. */
  async reprice(scenarios: Points<Name>, options: RepriceOptions = {}): Promise<ScenarioPrice[]> {
    checkKeys('options', options, ['tolerance', 'seed', 'greeks', 'signal']);
    const { box, pricer, volSlope } = this.parts;
    const points = this.readCoveredPoints(scenarios);
    const pause = createPacer(options.signal);
    const prices: ScenarioPrice[] = [];
    for (let row = 0; row < points.length / box.names.length; row++) {
      prices.push(await pricer.priceScenario(createScenario(box.named(points, row), volSlope), options));
      await pause();
    }
    return prices;
  }

  /** Throws a `RangeError` unless these are the fit and the product that it learned. */
  checkMatch(fit: ProductSource, product: Product): void {
    checkLearnedInputs(this.learned, createScenarioPricer(fit, product));
  }

  /** A safetensors file that `decodeProductSurrogate` reads. */
  encode(): Uint8Array {
    const { network, error, levels, volSlope, learned, report } = this.parts;
    return encodeNetwork({
      network,
      domain: this.domain,
      error,
      metadata: { ...PRODUCT_FILE, levels, volSlope, learned, report },
    });
  }

  /** An ONNX model from the inputs, in the order of `domain`, to the value. It does not check the domain. */
  async encodeOnnx(): Promise<Uint8Array> {
    const { encodeOnnx } = await import('@surr/nn/onnx');
    return encodeOnnx(this.parts.network, createOnnxFeatures(this.parts.levels));
  }

  private readCoveredPoints(inputs: Points<Name>): Float64Array {
    const { box } = this.parts;
    // An input that was not learned would change the value.
    checkKeys('scenario', inputs, box.names);
    const points = this.reader.readPoints(inputs);
    for (let row = 0; row < points.length / box.names.length; row++) {
      if (box.contains(points, row)) continue;
      for (const [name, value] of Object.entries(box.named(points, row))) {
        const [low, high] = box.domain[name];
        const rule = { ...createIntervalRule(low, high), text: `within the surrogate's domain, ${low} to ${high}` };
        checkNumber(name, value, rule, isOnePoint(inputs) ? undefined : row);
      }
    }
    return points;
  }
}

function isOnePoint(inputs: Points<string>): boolean {
  return Object.values(inputs).every((value) => typeof value === 'number');
}

/** Decodes the output of `encode()`, and throws a `RangeError` unless it learned this fit and this product. */
export function decodeProductSurrogate<Name extends string = string>(
  bytes: Uint8Array | ArrayBuffer,
  fit: ProductSource,
  product: Product,
): ProductSurrogate<Name> {
  const { network, domain, error, metadata } = decodeNetwork<
    ProductSurrogateError,
    ProductMetadata & typeof PRODUCT_FILE
  >(bytes);
  if (metadata?.kind !== PRODUCT_FILE.kind || !domain || !error) {
    throw new FileFormatError('The file holds a network, but not one from buildProductSurrogate');
  }
  if (metadata.version !== PRODUCT_FILE.version) {
    throw new FileFormatError(
      `The product surrogate has version ${metadata.version}, and this release reads version ${PRODUCT_FILE.version}`,
    );
  }
  const pricer = createScenarioPricer(fit, product);
  checkLearnedInputs(metadata.learned, pricer);
  return new ProductSurrogate({ ...metadata, box: createBox(domain), network, error, pricer });
}
