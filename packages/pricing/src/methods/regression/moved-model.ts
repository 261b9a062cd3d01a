// A vol that depends on the spot stays fixed in the spot and the calendar under a bump, so the bump changes the paths.
import type { Discretization } from '../../core/integrator.ts';
import type { ModelDefinition } from '../../core/model.ts';
import type { Bump, ModelContext } from '../../market/bump.ts';
import { createTimeline } from '../../market/timeline.ts';
import { createTradingClock, shiftClock } from '../../market/trading-clock.ts';

export function hasLocalVol({ model: { dynamics }, params }: ModelContext): boolean {
  return (
    dynamics !== undefined && 'integrator' in dynamics && dynamics.discretize(params, 1).localVolScale !== undefined
  );
}

/** The model that `bump` leaves, with its times counted from after `elapsedTime`. Any other model is unchanged. */
export function moveLocalVolModel(context: ModelContext, bump: Bump): ModelDefinition {
  const { model } = context;
  const { dynamics } = model;
  if (!dynamics || !('integrator' in dynamics) || !hasLocalVol(context)) return model;
  const { market = context.market, volScale = 1, elapsedTime = 0 } = bump;
  const [original, bumped] = [createTimeline(context.market), createTimeline(market, elapsedTime)];
  const discretize = (params: unknown, furtherScale: number): Discretization => {
    const base = dynamics.discretize(params, volScale * furtherScale);
    const { clock = createTradingClock() } = base;
    const elapsedClockTime = Math.sign(elapsedTime) * clock.getClockTime(Math.abs(elapsedTime));
    return {
      ...base,
      clock: shiftClock(clock, elapsedTime, elapsedClockTime),
      createSchemes: (options) =>
        base.createSchemes({
          ...options,
          elapsedTime: elapsedClockTime + (options.elapsedTime ?? 0),
          getLogForwardShift: (time) =>
            Math.log(bumped.getForward(time) / original.getForward(time)) + (options.getLogForwardShift?.(time) ?? 0),
        }),
    };
  };
  return { ...model, dynamics: { ...dynamics, discretize } };
}
