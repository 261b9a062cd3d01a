// The layout of the factor integrator's table. Factors are numbered 0 and 1; the fields of factor 1 follow those of 0.

export const MODEL = {
  /** Half the vol of variance. */
  a: 0,
  /** The spot's correlation with Z, and with the motion across Z. */
  along: 1,
  across: 2,
  /** Factor weights in Y, in its mean reversion P, and each factor's Brownian motion in terms of Z and the one across. */
  mix: 3,
  reversion: 5,
  fromAlong: 7,
  fromAcross: 9,
  /** What the trapezoid rule omits from the integral across Z, per unit of vol and squared step. */
  acrossDrift: 11,
  /** The square of s(t) at the interval's end. */
  endVarianceScale: 12,
  size: 13,
};

/** One record per node; a step belongs to the node that ends it. */
export const NODE = {
  decay: 0,
  load: 2,
  /** s(t) just after the node before, and just before this one. */
  scaleAtStart: 4,
  scaleAtEnd: 5,
  /** The decrease of s(t) across the node, and -s'(t) / s(t) there. */
  scaleJump: 6,
  scaleDecayRate: 7,
  /** Trapezoid weights of s(t) and of its square, and the same times the step. */
  volWeight: 8,
  varianceWeight: 9,
  volStepWeight: 10,
  varianceStepWeight: 11,
  /** Years since the interval's start. */
  time: 12,
  size: 13,
};
