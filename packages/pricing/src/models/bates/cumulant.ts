// Bates adds lognormal jumps to Heston. With m = μ + δ² / 2 and s = z (z - 1), the cumulant function gains
//
//   λT (exp(m z + δ² s / 2) - 1 - z (exp(m) - 1)).
import type { CumulantFunction } from '../../core/characteristic-function.ts';
import {
  addComplex as add,
  type Complex,
  expm1Complex as expm1,
  multiplyComplex as multiply,
  scaleComplex as scale,
  shiftComplex as shift,
  subtractComplex as subtract,
} from '../../core/complex.ts';
import {
  getHestonCumulant,
  getHestonLogMoment,
  getHestonTotalVariance,
  type HestonParams,
} from '../heston/cumulant.ts';

/** Heston, and jumps that arrive at rate λ and whose logarithm is normal with mean μ and standard deviation δ. */
export interface BatesParams extends HestonParams {
  readonly jumpIntensity: number;
  readonly jumpMean: number;
  readonly jumpStdDev: number;
}

/** Keeps the exponential finite, so that an intensity of 0 removes it. */
const MAX_EXPONENT = 600;

export function createBatesCumulant(params: BatesParams, expiry: number): CumulantFunction {
  const { jumpIntensity, jumpMean, jumpStdDev } = params;
  const jumpCount = jumpIntensity * expiry;
  const halfVariance = 0.5 * jumpStdDev * jumpStdDev;
  const m = jumpMean + halfVariance;
  const meanJump = Math.expm1(m);
  return (z, s) => {
    const diffusion = getHestonCumulant(params, expiry, z, s);
    const exponent = add(scale(m, z), scale(halfVariance, s));
    const logModulus = Math.min(exponent.re, MAX_EXPONENT);
    const growth = expm1({ re: logModulus, im: exponent.im });
    const perJump = subtract(growth, scale(meanJump, z));
    const getSlopes = (): Complex[] => {
      const byMean = scale(jumpCount, multiply(z, shift(-meanJump, growth)));
      const byStdDev = scale(jumpStdDev, add(byMean, scale(jumpCount, multiply(s, shift(1, growth)))));
      return [...diffusion.getSlopes(), scale(expiry, perJump), byMean, byStdDev];
    };
    return {
      value: add(diffusion.value, scale(jumpCount, perJump)),
      // Jumps of nearly one size make the modulus oscillate, and a local minimum must not end the series.
      envelope: diffusion.value.re + jumpCount * (Math.expm1(logModulus) - meanJump * z.re),
      getSlopes,
    };
  };
}

export function getBatesLogMoment(params: BatesParams, expiry: number, power: number): number {
  const { jumpIntensity, jumpMean, jumpStdDev } = params;
  const getGrowth = (z: number): number => Math.expm1(jumpMean * z + 0.5 * (jumpStdDev * z) ** 2);
  const jumps = jumpIntensity > 0 ? jumpIntensity * expiry * (getGrowth(power) - power * getGrowth(1)) : 0;
  return getHestonLogMoment(params, expiry, power) + jumps;
}

export function getBatesTotalVariance(params: BatesParams, expiry: number): number {
  const { jumpIntensity, jumpMean, jumpStdDev } = params;
  return getHestonTotalVariance(params, expiry) + jumpIntensity * expiry * (jumpMean ** 2 + jumpStdDev ** 2);
}

/** The jumps' part of the joint cumulant of consecutive returns, in which they are independent. */
export function getJointJumpCumulant(
  { jumpIntensity, jumpMean, jumpStdDev }: BatesParams,
  times: readonly number[],
  powers: readonly Complex[],
): Complex {
  const getGrowth = (z: Complex): Complex => expm1(multiply(z, shift(jumpMean, scale(0.5 * jumpStdDev ** 2, z))));
  const meanJump = getGrowth({ re: 1, im: 0 }).re;
  return powers
    .map((z, i) => scale(jumpIntensity * (times[i] - (times[i - 1] ?? 0)), subtract(getGrowth(z), scale(meanJump, z))))
    .reduce(add);
}
