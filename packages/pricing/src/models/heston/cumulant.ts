// Heston's cumulant function ψ(z) = ln E[(S / F)^z], whose exponential at z = iu is the characteristic function:
//
//   ψ = κθ C + v0 B,   B = s E / 2H,   C = r T - 2 ln H / σ²,   H = 1 + σ² r E / 2,
//   s = z (z - 1),   β = κ - ρσz,   d = √(β² - σ² s),   r = s / (β + d),   E = (1 - exp(-dT)) / d.
//
// Only the decaying exponential appears, so ln H stays on its principal branch, and nothing cancels as σ or d vanish.
import type { Cumulant } from '../../core/characteristic-function.ts';
import {
  addComplex as add,
  type Complex,
  expm1Complex as expm1,
  getSquaredModulus,
  invertComplex as invert,
  log1pComplex as log1p,
  multiplyComplex as multiply,
  scaleComplex as scale,
  shiftComplex as shift,
  sqrtComplex as sqrt,
  subtractComplex as subtract,
} from '../../core/complex.ts';
import { integrateDecay } from '../../core/decay.ts';

/** dS / S = √v dW and dv = κ (θ - v) dt + σ √v dZ, where W and Z have correlation ρ. */
export interface HestonParams {
  /** Today's variance: 0.04 is a vol of 20%. */
  readonly v0: number;
  /** The speed of mean reversion, per year. */
  readonly kappa: number;
  /** The long-run variance. */
  readonly theta: number;
  /** The vol of variance. */
  readonly sigma: number;
  /** The correlation of the spot with its variance. */
  readonly rho: number;
}

export function readHestonParams(vector: Float64Array): HestonParams {
  return { v0: vector[0], kappa: vector[1], theta: vector[2], sigma: vector[3], rho: vector[4] };
}

/** The expected variance, integrated up to `expiry`. */
export function getHestonTotalVariance({ v0, kappa, theta }: HestonParams, expiry: number): number {
  const decayIntegral = integrateDecay(kappa, expiry);
  return v0 * decayIntegral + theta * Math.max(expiry - decayIntegral, 0);
}

/** ln(1 + x) - x / (1 + x), given both terms. They cancel for small x. */
function getLogExcess(x: Complex, log: Complex, quotient: Complex): Complex {
  const series = multiply(multiply(x, x), shift(0.5, scale(-2 / 3, x)));
  return getSquaredModulus(x) < 1e-11 ? series : subtract(log, quotient);
}

/** For positive κ and σ. */
export function getHestonCumulant(params: HestonParams, expiry: number, z: Complex, s: Complex): Cumulant {
  const { v0, kappa, theta, sigma, rho } = params;
  const w = sigma * sigma;
  const beta = shift(kappa, scale(-rho * sigma, z));
  const d = sqrt(subtract(multiply(beta, beta), scale(w, s)));
  const overD = invert(d);
  const r = multiply(s, invert(add(beta, d)));
  const decay = expm1(scale(-expiry, d));
  const E = multiply(decay, scale(-1, overD));
  const y = scale(0.5, multiply(r, E));
  const x = scale(w, y);
  const overH = invert(shift(1, x));
  const logH = log1p(x);
  const B = scale(0.5, multiply(multiply(s, E), overH));
  const C = subtract(scale(expiry, r), scale(2 / w, logH));

  /** At fixed s, ψ depends on κ, σ and ρ through κθ, β and w = σ². Each `aByB` is the slope of a in b. */
  const getSlopes = (): Complex[] => {
    const eByD = multiply(subtract(scale(expiry, shift(1, decay)), E), overD);
    const [eByBeta, eByW] = [multiply(eByD, multiply(beta, overD)), multiply(eByD, scale(-0.5, multiply(s, overD)))];
    const rOverD = multiply(r, overD);
    const [rByBeta, rByW] = [scale(-1, rOverD), scale(0.5, multiply(r, rOverD))];
    // The slopes of ψ in y = rE / 2, and from them its whole slopes in r and in E.
    const byY = scale(-1, multiply(shift(2 * kappa * theta, scale(v0 * w, B)), overH));
    const byR = shift(kappa * theta * expiry, scale(0.5, multiply(byY, E)));
    const byE = scale(0.5, add(multiply(byY, r), scale(v0, multiply(s, overH))));
    const byBeta = add(multiply(byR, rByBeta), multiply(byE, eByBeta));
    const yOverH = multiply(y, overH);
    const excess = scale((2 * kappa * theta) / (w * w), getLogExcess(x, logH, scale(w, yOverH)));
    const byW = add(add(multiply(byR, rByW), multiply(byE, eByW)), subtract(excess, scale(v0, multiply(B, yOverH))));
    const byCovariance = scale(-1, multiply(z, byBeta));
    return [
      B,
      add(scale(theta, C), byBeta),
      scale(kappa, C),
      add(scale(rho, byCovariance), scale(2 * sigma, byW)),
      scale(sigma, byCovariance),
    ];
  };
  return { value: add(scale(kappa * theta, C), scale(v0, B)), getSlopes };
}

/** ψ at a real power outside (0, 1), or infinity if that moment has exploded. */
export function getHestonLogMoment(
  { v0, kappa, theta, sigma, rho }: HestonParams,
  expiry: number,
  power: number,
): number {
  const s = power * (power - 1);
  if (s === 0) return 0;
  const w = sigma * sigma;
  const beta = kappa - rho * sigma * power;
  const square = beta * beta - w * s;
  const d = Math.sqrt(Math.abs(square));
  if (square > 0) {
    const E = integrateDecay(d, expiry);
    const r = beta > 0 ? s / (beta + d) : (beta - d) / w;
    const x = 0.5 * w * r * E;
    return x > -1 ? kappa * theta * (r * expiry - (2 * Math.log1p(x)) / w) + (0.5 * v0 * s * E) / (1 + x) : Infinity;
  }
  // With d imaginary, H is a real G turned through this angle.
  const angle = 0.5 * d * expiry;
  if (!(angle < Math.PI)) return Infinity;
  const sine = d > 0 ? Math.sin(angle) / d : 0.5 * expiry;
  const G = Math.cos(angle) + beta * sine;
  return G > 0 ? (kappa * theta * (beta * expiry - 2 * Math.log(G))) / w + (v0 * s * sine) / G : Infinity;
}
