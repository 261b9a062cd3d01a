// The flags of `surr calibrate --model local-vol`. The library validates their fields and ranges.

import type { PinnedVol, QuoteSelector, QuoteWeight, ScheduledEvent, SurfaceSeriesOptions } from '@surr/calibrate';
import type { Command } from 'commander';
import { parseDateOrNumber, parseDecimalArgument, parseKeyedStrings, parseNumberArgument } from './arguments.ts';
import { SURFACE_MODEL } from './model-input.ts';
import { collectOccurrences } from './repeated-options.ts';

export interface SurfaceFlags {
  readonly exclude?: QuoteSelector[];
  readonly weight?: QuoteWeight[];
  readonly pin?: PinnedVol[];
  readonly event?: ScheduledEvent[];
  readonly closedDayWeight?: number;
}

export const SURFACE_GROUP = `A surface's fit, for --model ${SURFACE_MODEL} (all but the last may be repeated):`;

function parseField(name: string, text: string): unknown {
  if (name === 'expiry') return parseDateOrNumber(text);
  if (name === 'strike' && text.includes('..')) return text.split('..').map(parseNumberArgument);
  return ['strike', 'moneyness', 'weight', 'vol'].includes(name) ? parseDecimalArgument(text) : text;
}

/** Parses a list such as `expiry=2024-02-16,strike=4000..4200`. */
function parseFields(text: string): object {
  const fields = Object.entries(parseKeyedStrings(text)).map(([name, value]) => [name, parseField(name, value)]);
  return Object.fromEntries(fields);
}

/** Parses `2016-01-27` or `2016-01-27=6%`. */
function parseEvent(text: string): ScheduledEvent {
  const [date, ...move] = text.split('=');
  return { date: parseDateOrNumber(date), ...(move.length > 0 && { move: parseDecimalArgument(move.join('=')) }) };
}

export function addSurfaceOptions(command: Command): Command {
  const appendFields = collectOccurrences(parseFields);
  return command
    .optionsGroup(SURFACE_GROUP)
    .option('--exclude <fields>', 'leave quotes out, as expiry=2024-02-16,root=SPXW,strike=4000..4200', appendFields)
    .option('--weight <fields>', 'weight quotes, as expiry=2024-02-16,strike=4700,weight=10', appendFields)
    .option('--pin <fields>', 'fix a vol, as expiry=2024-02-16,strike=4700,vol=12% or with moneyness=1', appendFields)
    .option(
      '--event <date[=move]>',
      'a jump such as earnings, as 2016-01-27=6%; without a move the quotes imply it',
      collectOccurrences(parseEvent),
    )
    .option(
      '--closed-day-weight <ratio>',
      "a weekend day's or holiday's variance over a trading day's (default: implied, or 0.1)",
      parseDecimalArgument,
    );
}

export function getSurfaceOptions({
  exclude,
  weight,
  pin,
  event,
  closedDayWeight,
}: SurfaceFlags): SurfaceSeriesOptions {
  return { model: SURFACE_MODEL, exclude, weights: weight, pins: pin, events: event, closedDayWeight };
}
