import type { RandomStream } from '@surr/data';
import type { Steps } from '../../core/steps.ts';

const MAX_PIECE_COUNT = 24;

/**
 * A forward variance curve up to `expiry` with the given mean, whose highest value is `ratio` times its lowest. It is
 * anything from a smooth trend to independent jumps, on even knots or on knots that cluster at the short end as
 * expiries do.
 */
export function drawCurve(expiry: number, mean: number, ratio: number, random: RandomStream): Steps {
  const pieceCount = Math.floor(2 * ((MAX_PIECE_COUNT + 1) / 2) ** (random.uniform() ** 1.5));
  const knotGrading = 1 + 1.5 * random.uniform() ** 2;
  const knots = Array.from({ length: pieceCount - 1 }, () => (0.002 + 0.996 * random.uniform()) ** knotGrading);
  const ends = [...new Set(knots), 1].sort((a, b) => a - b);

  const [roughness, trend, hump] = [random.uniform() ** 2, random.normal(), random.normal()];
  let brownianLevel = 0;
  let levels = ends.map((end) => {
    brownianLevel += random.normal() / Math.sqrt(pieceCount);
    return (
      roughness * random.normal() + (1 - roughness) * (brownianLevel + trend * Math.sqrt(end) + hump * end * (1 - end))
    );
  });
  const [lowest, highest] = [Math.min(...levels), Math.max(...levels)];
  levels = levels.map((level) => (level - lowest) / (highest - lowest));
  // Some curves only jump between their two extremes.
  if (random.uniform() < 0.1) levels = levels.map(Math.round);

  // Linear in vol, so that a huge ratio means a piece with no variance, and not a spike that holds all of it.
  const values = levels.map((level) => (1 + level * (Math.sqrt(ratio) - 1)) ** 2);
  const total = values.reduce((sum, value, i) => sum + value * (ends[i] - (ends[i - 1] ?? 0)), 0);
  return { times: ends.map((end) => end * expiry), values: values.map((value) => (value * mean) / total) };
}
