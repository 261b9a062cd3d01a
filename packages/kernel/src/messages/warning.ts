import { composeMessage, type Message } from './message.ts';

/** docs/warnings.md describes each. They are stored in saved fits, so none is ever renamed. */
export const WARNING_CODES = [
  'assumedConventions',
  'assumedStampZone',
  'unusedDateColumn',
  'duplicateQuotes',
  'snapshotSkipped',
  'spotMismatch',
  'missingRate',
  'impreciseRate',
  'missingDividends',
  'unusualRate',
  'unusualDividendYield',
  'unusualForward',
  'contradictedDividend',
  'staleQuotes',
  'notConverged',
  'parameterOnBound',
  'repricingAboveTolerance',
  'correctionAboveTolerance',
  'quotesOutsideSpread',
  'unmatchedSelector',
  'eventMoveReduced',
  'leverageAboveTolerance',
  'surrogateRejected',
  'migratedFit',
  'uncheckedUnderlying',
  'volFloored',
  'expiredContract',
  'assumedSettlement',
  'unfittedVix',
  'targetMissed',
  'trainingDiverged',
  'partialCoverage',
  'failedLabels',
  'shapeViolated',
  'shapeMismatch',
  'inputsOutsideTraining',
  'quotesOutsideDomain',
  'trainingLeakage',
  'queueConnection',
  'jobFailed',
  'unclassified',
] as const;

export type WarningCode = (typeof WARNING_CODES)[number];

/** Something that was assumed or looks wrong, as plain data. Its code is stable, and its wording is not. */
export interface Warning extends Message {
  /** The stable identifier of this kind of warning. */
  readonly code: WarningCode;
  /** The date of the expiry concerned, as `2024-02-16`. Absent if there is none. */
  readonly expiry?: string;
  /** The file's column concerned. Absent if there is none. */
  readonly column?: string;
  /** The number of quotes, expiries or days concerned. Absent if there is none. */
  readonly count?: number;
  /** The quantity that is reported. Rates and vols are decimals. Absent if there is none. */
  readonly value?: number;
}

/** The warnings of a result. */
export interface WarningList {
  /** The `message` of each of `warningDetails`. */
  readonly warnings: readonly string[];
  /** Each warning as data, with its stable code. */
  readonly warningDetails: readonly Warning[];
}

export function createWarning(
  code: WarningCode,
  message: Message | string,
  fields?: Omit<Warning, 'code' | keyof Message>,
): Warning {
  return { code, ...composeMessage`${message}`, ...fields };
}

export function listWarnings(warningDetails: readonly Warning[]): WarningList {
  return { warnings: warningDetails.map(({ message }) => message), warningDetails };
}
