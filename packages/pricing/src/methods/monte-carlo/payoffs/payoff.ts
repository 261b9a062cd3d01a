// What a kind of product supplies: its times, its numbers under one market, and its value on a recorded path.
import type { Int } from '@surr/kernel';

/** The market of one scenario, at the times of the terms. */
export interface PayoffMarket {
  getForward(time: number): number;
  /** The forward before any cash dividend that goes ex at `time`. */
  getCumDividendForward(time: number): number;
  /** The present value of 1 that is fixed at `time`, and paid after the product's lag. */
  getDiscount(time: number): number;
}

/** A normal variable: a log spot, given part of the path. */
export interface Gaussian {
  readonly mean: number;
  readonly deviation: number;
}

/** One path on one level, in the kernel language. Observations count from 0, and log spots are ln(spot / forward). */
export interface ObservedPath {
  readonly level: Int;
  readonly observationCount: Int;
  /** Whether the vol depends on the spot. The noise of `getNoise` is then that of one time step, and moves the later vol. */
  readonly isVolLocal: boolean;
  getLogSpot(observation: Int): number;
  /** The part of the move since the observation before that is normal given the rest of the path, and its variance. */
  getNoise(observation: Int): { readonly noise: number; readonly variance: number };
  /** The integral of the spot's variance since the observation before, less its mean. 0 if that mean is unknown. */
  getExcessVariance(observation: Int): number;
  /** The integral of the spot's variance between two observations, without jumps, and its slope in the log spot. */
  getDiffusionVariance(from: Int, to: Int): { readonly variance: number; readonly slope: number };
}

export interface EncodedPayoff extends Readonly<Record<keyof PayoffNumbers, readonly number[]>> {
  /** The slope in the initial spot / forward of the mean of the control variate that `evaluate` subtracts. 0 by default. */
  readonly hedgeSlope?: number;
}

/** An `EncodedPayoff`, as the kernel reads it. */
export interface PayoffNumbers {
  readonly constants: Float32Array;
  /** Each observation's numbers in turn. */
  readonly observations: Float32Array;
}

export interface Payoff<Terms> {
  /** Whether the tolerance is a share of the notional, and not of the spot. */
  readonly paysReturns: boolean;
  /** -1 if most of the payoff's variance comes from rare falls of the spot, which are then sampled more often. */
  readonly tailSign?: -1;
  /** The largest standard error, as a fraction of the tolerance. */
  readonly noiseFraction?: number;
  /** Increasing. `monitoringTimes` are the nodes on which a continuous barrier is checked, from time 0. */
  listTimes(terms: Terms, monitoringTimes: readonly number[]): readonly number[];
  /** The time whose distribution sets how fast delta changes with the spot. By default, the first of `listTimes`. */
  getGammaHorizon?(terms: Terms): number;
  /** The outputs after the value. 0 by default. */
  countProbabilities?(terms: Terms): number;
  encode(terms: Terms, times: readonly number[], market: PayoffMarket): EncodedPayoff;
  /** In the kernel language. Returns the path's present value, and passes each probability with its index to `report`. */
  evaluate(numbers: PayoffNumbers, path: ObservedPath, report: (index: Int, probability: number) => void): number;
}

/** Shaders have no infinity, so a logarithm is clamped to this, and a limit on a payoff to its square. */
const MAX_LOG_LEVEL = 1000;

/** The log spot at which the spot is `level`, which may be 0 or infinite. */
export function getLogLevel(level: number, forward: number): number {
  return Math.min(Math.max(Math.log(Math.max(level, 0) / forward), -MAX_LOG_LEVEL), MAX_LOG_LEVEL);
}

export function clampLimit(limit: number): number {
  return Math.min(Math.max(limit, -(MAX_LOG_LEVEL ** 2)), MAX_LOG_LEVEL ** 2);
}
