import {
  adviseOption,
  composeMessage,
  createWarning,
  formatPercent,
  type Message,
  type Warning,
  type WarningList,
} from '@surr/kernel';
import { UNNAMED } from '../chain/identify.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Underlying } from '../underlyings.ts';
import { collectCarryWarnings, getMaxCarry } from './carry-warnings.ts';
import type { Market } from './market-inputs.ts';

/** Tolerances of the spot against the parity spot: relative, and as a yield over the first expiry. */
const [SPOT_TOLERANCE, YIELD_TOLERANCE] = [0.001, 0.04];
/** An additional yield tolerance, of either sign, if the first expiry is too long for `paritySpot`. */
const LONG_EXPIRY_YIELD_TOLERANCE = 0.1;
/** If the forwards imply dividends above this fraction of the spot, a warning asks for `dividends`. */
const MIN_IMPLIED_DIVIDEND_FRACTION = 0.002;

/** The warnings about assumptions and implausible values in `snapshot`. */
export function collectWarnings(
  snapshot: Omit<Snapshot, keyof WarningList>,
  impliedSpot: number | undefined,
  underlying: Underlying,
  market: Market,
  isDeAmericanised: boolean,
): Warning[] {
  const { spot, paritySpot, expiries } = snapshot;
  const dependsOnAssumption = underlying.isAssumed && (isDeAmericanised || snapshot.valuation.basis !== 'nominal');
  const warnings = dependsOnAssumption
    ? [createWarning('assumedConventions', describeAssumedConventions(underlying))]
    : [];
  warnings.push(...collectCarryWarnings(snapshot, market));
  const { duplicate = 0 } = snapshot.dropped;
  if (duplicate > expiries.reduce((sum, { quotes }) => sum + quotes.vol.length, 0)) {
    const message = composeMessage`${duplicate} quotes repeat an option. If the file has several times or underlyings, name their column with ${adviseOption('columns')}.`;
    warnings.push(createWarning('duplicateQuotes', message, { count: duplicate }));
  }
  const spotError = spot && impliedSpot ? spot / impliedSpot - 1 : 0;
  const tolerance = SPOT_TOLERANCE + (paritySpot ? 0 : LONG_EXPIRY_YIELD_TOLERANCE * expiries[0].years);
  // With no rate, the forward is not discounted, and may be over the spot by its carry.
  const isUndiscounted = expiries[0].discountBasis === 'none' && !isDeAmericanised;
  const carry = isUndiscounted ? getMaxCarry(snapshot) * expiries[0].years : 0;
  // Dividends can only put the spot over the forward's present value.
  if (spotError < -tolerance - carry || spotError > tolerance + YIELD_TOLERANCE * expiries[0].years) {
    const size = `${formatPercent(Math.abs(spotError))} ${spotError > 0 ? 'over' : 'under'}`;
    const cause = `It may be from another time${spotError > 0 ? ', or a dividend may be due' : ''}`;
    const message = `The spot, ${spot}, is ${size} the ${Number(impliedSpot?.toPrecision(6))} that parity gives. ${cause}; it was not used.`;
    warnings.push(createWarning('spotMismatch', message, { expiry: expiries[0].date, value: spotError }));
  }
  if (expiries.some(({ forwardBasis, discountBasis }) => forwardBasis === 'spot' && discountBasis === 'none')) {
    const message = composeMessage`Forwards come from the spot at a rate of 0. Give ${adviseOption('rate')} and ${adviseOption('dividendYield')}.`;
    warnings.push(createWarning('missingRate', message));
  }
  if (expiries.some(({ discountBasis }) => (isDeAmericanised ? discountBasis !== 'rate' : discountBasis === 'rough'))) {
    const message = composeMessage`The rate that these quotes imply is imprecise. Give ${adviseOption('rate')} for better forwards and vols.`;
    warnings.push(createWarning('impreciseRate', message));
  }
  if (!isDeAmericanised) return warnings;

  const values = expiries.map(({ forward, discount }) => forward * discount);
  const paysDividends = values.some(
    (value, i) => value < (1 - MIN_IMPLIED_DIVIDEND_FRACTION) * Math.max(...values.slice(0, i)),
  );
  if (paysDividends && market.dividends.length === 0 && !market.dividendYield) {
    const message = composeMessage`The dividends that the forwards imply were treated as a continuous yield. Give ${adviseOption('dividends')} for better vols of calls.`;
    warnings.push(createWarning('missingDividends', message));
  }
  return warnings;
}

function describeAssumedConventions({ ticker, exercise, roots, settlesAt, exchange }: Underlying): Message {
  const style = exercise === 'american' ? 'American' : 'European';
  const settling = roots[ticker] === 'open' ? 'the open if monthly and otherwise at the close' : 'the close';
  const assumption = `its options are assumed to be ${style}${settlesAt === undefined ? `, settling at ${settling}` : ''}, in ${exchange.zone}`;
  return ticker === UNNAMED
    ? composeMessage`The file names no underlying: ${assumption}. Give ${adviseOption('underlying')} or ${adviseOption('conventions')}.`
    : composeMessage`${ticker} is not built in: ${assumption}. Give ${adviseOption('conventions')} to confirm or change that.`;
}
