import { type Layout, type ModelDefinition, VIX_WINDOW } from '@surr/pricing';
import type { SelectedQuotes } from '../chain/select-quotes.ts';

/** What the stages of a joint fit share. Its values are the SPX vols, then the VIX vols, then the VIX futures. */
export interface JointProblem<Params> {
  readonly model: ModelDefinition<Params>;
  readonly layout: Layout<Params>;
  readonly spx: SelectedQuotes;
  readonly vix: SelectedQuotes;
}

/** In years. A shorter step would let a curve alternate between the expiries of the two markets, which are days apart. */
const MIN_STEP_LENGTH = 10 / 365;

/**
 * The times at which the curves step, in order of priority: the SPX expiries, the ends of each VIX window, and then the
 * middles of the first SPX term and of each window.
 */
export function selectCurveTimes(spx: SelectedQuotes, vix: SelectedQuotes): number[] {
  const [spxTimes, vixTimes] = [spx, vix].map(({ slices }) => slices.map(({ expiry }) => expiry.years));
  const shiftVixTimes = (share: number): number[] => vixTimes.map((years) => years + share * VIX_WINDOW);
  const candidates = [...spxTimes, ...vixTimes, ...shiftVixTimes(1), spxTimes[0] / 2, ...shiftVixTimes(0.5)];
  const times: number[] = [];
  for (const candidate of candidates) {
    if ([0, ...times].every((time) => Math.abs(time - candidate) >= MIN_STEP_LENGTH)) times.push(candidate);
  }
  return times.sort((a, b) => a - b);
}

/** The market's side of a `JointProblem`'s values. */
export function getMarketValues({ spx, vix }: JointProblem<unknown>): Float64Array {
  return Float64Array.from([...spx.columns.vol, ...vix.columns.vol, ...vix.slices.map(({ expiry }) => expiry.forward)]);
}

/** For each of the model's curves, its indices in the parameter vector. */
export function listCurveIndices({ model, layout }: Pick<JointProblem<unknown>, 'model' | 'layout'>): number[][] {
  const groups = Map.groupBy(layout.parameters.keys(), (index) => layout.parameters[index].name.split('[')[0]);
  return [...groups].flatMap(([name, indices]) =>
    Reflect.get(model.parameters, name)?.kind === 'curve' ? [indices] : [],
  );
}
