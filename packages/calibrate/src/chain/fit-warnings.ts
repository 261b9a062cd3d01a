import { createWarning, type Warning } from '@surr/kernel';
import type { Snapshot } from '@surr/market';
import type { StopReason } from '../methods/method.ts';
import type { ReportedFit } from './refine-fit.ts';

const BP = 1e4;

export function collectQuoteWarnings({ warnings, warningDetails = [], stale }: Snapshot): Warning[] {
  const staleMessage = 'The quotes are dated on a day with no session, so they are probably stale.';
  return [
    // In a snapshot that the caller built or edited, a message may have no details.
    ...warnings.map(
      (message) =>
        warningDetails.find((detail) => detail.message === message) ?? createWarning('unclassified', message),
    ),
    ...(stale ? [createWarning('staleQuotes', staleMessage)] : []),
  ];
}

export function collectConvergenceWarnings({
  stopReason,
  message,
}: {
  stopReason: StopReason | 'onBound';
  message: string;
}): Warning[] {
  if (stopReason === 'onBound') return [createWarning('parameterOnBound', message)];
  return stopReason === 'converged' ? [] : [createWarning('notConverged', `The fit did not converge. ${message}`)];
}

export function collectAccuracyWarnings({
  repriced,
  pendingMove,
  corrections,
  tolerance,
}: ReportedFit<unknown>): Warning[] {
  const { error = 0 } = repriced;
  const warnings: Warning[] = [];
  if (error > tolerance) {
    const message = `The repricing reached its limits with an RMS error of ${(BP * error).toFixed(2)} bp a quote.`;
    warnings.push(createWarning('repricingAboveTolerance', message, { value: error }));
  }
  if (pendingMove > tolerance) {
    const message = `After ${corrections} corrections the fit still moves by ${(BP * pendingMove).toFixed(1)} bp.`;
    warnings.push(createWarning('correctionAboveTolerance', message, { value: pendingMove }));
  }
  return warnings;
}
