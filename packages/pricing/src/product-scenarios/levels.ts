// The spots at which a product's value has a step or a kink, once it is observed there.
import { listObservationTimes, type Terms } from '../products/terms.ts';

export interface ValueLevel {
  /** In the units of the spot. It is 0 or less, or infinite, if it cannot be reached. */
  readonly level: number;
  /** Years to the observation. It is 0 for a continuous barrier. */
  readonly time: number;
}

/** The levels of the observations up to `horizon`, and of the next one. A user's payoff has none that are known. */
export function listValueLevels(terms: Terms, horizon: number): ValueLevel[] {
  const allTimes = listObservationTimes(terms);
  const times = allTimes.slice(0, allTimes.findLastIndex((time) => time <= horizon) + 2);
  const lastTime = allTimes[allTimes.length - 1];
  const pairLevels = (levels: readonly number[], time: number): ValueLevel[] =>
    levels.map((level) => ({ level, time }));
  switch (terms.kind) {
    case 'european':
    case 'american':
    case 'digital':
    case 'asian':
      return pairLevels([terms.strike], lastTime);
    case 'barrier': {
      const barrierTimes = terms.observations === 'continuous' ? [0] : times;
      return [...pairLevels([terms.strike], lastTime), ...barrierTimes.map((time) => ({ level: terms.barrier, time }))];
    }
    case 'cliquet': {
      const { previousLevel = 0, localFloor, localCap } = terms;
      return pairLevels(
        [localFloor, localCap].map((limit) => previousLevel * (1 + limit)),
        times[0],
      );
    }
    case 'autocallable':
      return [
        ...pairLevels([terms.knockInLevel], lastTime),
        ...times.flatMap((time, i) => pairLevels([terms.autocallLevels[i], terms.couponLevels[i]], time)),
      ];
    default:
      return [];
  }
}
