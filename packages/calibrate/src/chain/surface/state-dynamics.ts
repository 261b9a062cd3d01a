// A model's vols after a move in the spot. Its state moves by its regression on the spot, which makes delta the hedge of
// minimum variance.
import { createEngine, type Engine, type PlainDynamics } from '@surr/pricing';
import type { SpotDynamics, ValuationContext } from '../../valuation/context.ts';
import { createSpotDynamics } from '../../valuation/spot-dynamics.ts';
import { createModelSurface } from './model-surface.ts';

/** Relative to the spot. Monte Carlo has common paths but single precision, and so needs a larger bump. */
const [ANALYTIC_BUMP, SAMPLING_BUMP] = [5e-4, 2.5e-3];
/** In years. A user's scheme may divide by its time step. */
const INSTANT = 1e-12;

/** The dynamics that start where the spot's Brownian motion has moved enough to give `logReturn`. */
function moveInitialState<Params>(dynamics: PlainDynamics<Params>, logReturn: number): PlainDynamics<Params> {
  return {
    getSpotCorrelations: (params) => dynamics.getSpotCorrelations(params),
    advanceState: dynamics.advanceState.bind(dynamics),
    getVariance: dynamics.getVariance.bind(dynamics),
    getInitialState(params) {
      const state = Float64Array.from(dynamics.getInitialState(params));
      const vol = Math.sqrt(dynamics.getVariance(params, state, 0));
      const increments = Float64Array.from(dynamics.getSpotCorrelations(params), (rho) => (rho * logReturn) / vol);
      if (vol > 0) dynamics.advanceState(params, state, increments, INSTANT, 0);
      return Array.from(state);
    },
  };
}

/** Makes a function from a log return to the engine and the parameters after it, if the model defines them. */
export function createStateMover<Params>(
  engine: Engine<Params>,
  params: Params,
): ((logReturn: number) => [Engine<Params>, Params]) | undefined {
  const { definition } = engine.model;
  const moveState = definition?.moveState?.bind(definition);
  if (moveState) return (logReturn) => [engine, moveState(params, logReturn)];
  const dynamics = definition?.dynamics;
  if (!dynamics || !('advanceState' in dynamics)) return undefined;
  const { name, parameters } = definition;
  return (logReturn) => [
    createEngine({ name, parameters, dynamics: moveInitialState(dynamics, logReturn) }) as Engine<Params>,
    params,
  ];
}

export function createStateDynamics<Params>(
  fit: Pick<ValuationContext, 'market' | 'surface'>,
  referenceEngine: Engine<Params>,
  params: Params,
  fittedExpiries: readonly number[],
): SpotDynamics | undefined {
  const moveState = createStateMover(referenceEngine, params);
  if (!moveState) return undefined;
  const isSampling = referenceEngine.capabilities?.sampling || !referenceEngine.model.definition?.moveState;
  return createSpotDynamics(fit, isSampling ? SAMPLING_BUMP : ANALYTIC_BUMP, (spot) =>
    createModelSurface(...moveState(Math.log(spot / fit.market.spot)), fittedExpiries),
  );
}
