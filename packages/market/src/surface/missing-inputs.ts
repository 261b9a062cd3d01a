// Describes each input that a file lacks, with the option that supplies it.
import { adviseOption, composeMessage, type Message } from '@surr/kernel';
import type { Listing } from '../chain/listings.ts';
import type { QuoteFile } from '../chain/quote-file.ts';
import { listUnusedDateColumns } from '../chain/quote-times.ts';
import { quoteText } from '../file-error.ts';
import type { UnderlyingKind } from '../snapshot.ts';
import { formatDay } from '../time/clock.ts';
import { mapPairs, type Series } from './series.ts';

/** `areInputsDated` is set if the caller gave dividends or a daily series. */
export function listMissingDates({ file, stamp }: Listing, hasAsOf: boolean, areInputsDated: boolean): Message[] {
  const adviseColumn = (field: string): Message | string => {
    const names = listUnusedDateColumns(file.scan).map(({ name }) => quoteText(name));
    return names.length > 0
      ? composeMessage`, or if it is in ${names.join(' or ')}, ${adviseOption('columns', { keys: [field] })} ${field}=NAME`
      : '';
  };
  const missing: Message[] = [];
  if (!stamp && !hasAsOf) {
    const advice = composeMessage`give ${adviseOption('asOf')}${adviseColumn('date')}`;
    if (file.titleConflict)
      missing.push(
        composeMessage`its titles have the dates ${file.titleConflict.map(formatDay).join(' and ')}; ${advice}`,
      );
    else if (!file.terms.every(({ expiry }) => expiry && 'years' in expiry))
      missing.push(composeMessage`no column or title line gives the date of its quotes; ${advice}`);
    else if (areInputsDated)
      missing.push(composeMessage`it has no date at which to take the dividends or daily values; ${advice}`);
  }
  if (file.terms.some(({ expiry }) => !expiry))
    missing.push(
      composeMessage`no column or title line gives the expiry; give ${adviseOption('expiry')}${adviseColumn('expiry')}`,
    );
  return missing;
}

/** `type` cannot help if a strike occurs twice, since the file then has both types. */
export function describeMissingType({ basis }: QuoteFile, hasRepeatedStrike: boolean): Message {
  // Vols under the names bid and ask neither fall nor rise with the strike.
  const volAdvice =
    basis === 'spread' && !hasRepeatedStrike
      ? composeMessage`; if its bids and asks are vols, give ${adviseOption('columns', { keys: ['bidVol', 'askVol'] })} bidVol=NAME,askVol=NAME instead`
      : '';
  const advice = composeMessage`add a type column, or name it with ${adviseOption('columns', { keys: ['type'] })}${volAdvice}`;
  return hasRepeatedStrike
    ? composeMessage`its prices do not distinguish calls from puts; ${advice}`
    : composeMessage`its prices do not distinguish calls from puts; give ${adviseOption('type', { choices: ['call', 'put'] })} if all have one type, or ${advice}`;
}

export function hasParityPairs({ basis }: QuoteFile, allSeries: readonly Series[]): boolean {
  return basis !== 'vol' && allSeries.some((series) => mapPairs(series, Boolean).length > 0);
}

/** For quotes that have no parity pairs. If the file has a column for an input, a missing value drops only its expiry. */
export function describeMissingCarry(
  { basis, columns }: QuoteFile,
  kind: UnderlyingKind,
  hasSpot: boolean,
  hasRate: boolean,
): Message | undefined {
  const reason =
    basis === 'vol' ? 'vols alone give no forward' : 'no strike has both a call and a put to give a forward';
  const hasForwards = Boolean(columns.forward || columns.delta || columns.markPrice);
  if (kind === 'volatility' && !hasForwards) {
    return composeMessage`${reason}, which for a volatility index is each expiry's future and not the spot; add a forward column`;
  }
  const missingOptions = [
    ...(hasSpot || hasForwards ? [] : [adviseOption('spot')]),
    ...(basis === 'vol' || hasRate || columns.rate ? [] : [adviseOption('rate')]),
  ];
  if (missingOptions.length === 0) return undefined;
  return composeMessage`${reason}; give ${missingOptions.reduce((list, option) => composeMessage`${list} and ${option}`)}`;
}
