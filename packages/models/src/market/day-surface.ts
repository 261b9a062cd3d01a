import {
  broadcastColumn,
  checkAndBroadcast,
  checkFields,
  checkNumber,
  createIntegerRule,
  createIntervalRule,
  type FieldSchemas,
  finite,
  getBroadcastLength,
  type Numbers,
  requireNumbers,
} from '@surr/kernel';
import { NON_VANILLA_TERMS, type VolContracts } from '@surr/pricing';
import { interpolateResiduals } from './anchoring.ts';
import { computeCoordinates } from './coordinates.ts';
import { PriceSpline, type SurfaceContracts, type SurfaceDomain } from './price-spline.ts';
import { DECIMAL_VOL_RULE } from './quotes.ts';
import type { VolModelInputs } from './response.ts';
import { predictLogVols, type VolModel } from './vol-model.ts';

export interface Anchors extends VolContracts {
  /** The quoted implied vols, as decimals. */
  readonly vol: Numbers;
}

/** The ranges depend on the surface, and are checked where the columns are read. */
function describeContracts(): FieldSchemas<Pick<VolContracts, 'expiry' | 'moneyness'>> {
  return { expiry: requireNumbers(finite), moneyness: requireNumbers(finite) };
}

function describeAnchors(): FieldSchemas<Pick<Anchors, 'expiry' | 'moneyness' | 'vol'>> {
  return { ...describeContracts(), vol: requireNumbers(DECIMAL_VOL_RULE) };
}

/** Anchoring time is cubic in the anchor count. */
export const MAX_ANCHOR_COUNT = 2000;

/** One day's implied vols, free of static arbitrage over the domain. It is immutable: anchoring returns a new one. */
export class DaySurface {
  /** The ranges of expiry and moneyness that the surface covers. */
  readonly domain: SurfaceDomain;
  /** The daily inputs, such as `vix`, that lie outside the training range. The vols are then an extrapolation. */
  readonly outsideTraining: readonly string[];
  private readonly model: VolModel;
  private readonly daily: readonly number[];
  private readonly anchors?: SurfaceContracts & { readonly vol: Float64Array };
  private priceSpline?: PriceSpline;

  /** @internal */
  constructor(model: VolModel, domain: SurfaceDomain, daily: readonly number[], anchors?: DaySurface['anchors']) {
    this.model = model;
    this.domain = domain;
    this.daily = daily;
    this.anchors = anchors;
    this.outsideTraining = model.seen
      .filter(({ low, high }, j) => daily[j] < low || daily[j] > high)
      .map(({ name }) => name);
  }

  /** Throws if a contract lies outside the domain. */
  vols(query: VolContracts): Float64Array {
    const { expiry, moneyness } = checkFields<Pick<VolContracts, 'expiry' | 'moneyness'>>(
      'contracts',
      query,
      describeContracts,
      { unsupported: NON_VANILLA_TERMS },
    );
    const contracts = this.checkContracts({ expiry, moneyness }, getBroadcastLength({ expiry, moneyness }));
    this.priceSpline ??= new PriceSpline(this.domain, this.daily[0], (nodes) => this.predictVols(nodes));
    return this.priceSpline.vols(contracts);
  }

  /** The same day's surface, adjusted towards `quotes`. They replace any earlier anchors. */
  anchor(quotes: Anchors): DaySurface {
    const { expiry, moneyness, vol } = checkFields<Pick<Anchors, 'expiry' | 'moneyness' | 'vol'>>(
      'anchors',
      quotes,
      describeAnchors,
      { unsupported: /^weights?$/ },
    );
    const count = getBroadcastLength({ expiry, moneyness, vol });
    checkNumber('the number of anchors', count, createIntegerRule(0, MAX_ANCHOR_COUNT));
    const anchors = {
      ...this.checkContracts({ expiry, moneyness }, count),
      vol: broadcastColumn(vol, count),
    };
    return new DaySurface(this.model, this.domain, this.daily, count > 0 ? anchors : undefined);
  }

  private checkContracts(contracts: VolContracts, count: number): SurfaceContracts {
    const checkColumnInDomain = (name: keyof SurfaceContracts): Float64Array =>
      checkAndBroadcast(name, contracts[name], count, createIntervalRule(this.domain[name][0], this.domain[name][1]));
    return { expiry: checkColumnInDomain('expiry'), moneyness: checkColumnInDomain('moneyness') };
  }

  private buildInputs(contracts: SurfaceContracts): VolModelInputs {
    const daily = this.daily.map((value) => new Float64Array(contracts.expiry.length).fill(value));
    return { ...computeCoordinates(contracts, this.daily[0]), daily };
  }

  private predictVols(nodes: SurfaceContracts): Float64Array {
    const { model, anchors } = this;
    const inputs = this.buildInputs(nodes);
    const baseLogVols = predictLogVols(model, inputs);
    if (!anchors) return baseLogVols.map(Math.exp);
    const anchorInputs = this.buildInputs(anchors);
    const residuals = predictLogVols(model, anchorInputs).map((logVol, i) => Math.log(anchors.vol[i]) - logVol);
    return interpolateResiduals(anchorInputs, residuals, inputs).map((residual, i) =>
      Math.exp(baseLogVols[i] + residual),
    );
  }
}
