import type { FileMetaData, SchemaElement } from 'hyparquet';
import { memoize } from '../memoize.ts';
import { formatInstant, type Instant, isTimeZone } from '../time/clock.ts';

const TICKS_PER_MS = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 } as const;

/**
 * The zone of each timestamp column that has one. Parquet stores only the instants; pandas, Polars and R keep the zone
 * in the Arrow schema, and without it a date at local midnight may fall on the day before.
 */
export async function readColumnZones(
  metadata: FileMetaData,
  fields: readonly SchemaElement[],
): Promise<Map<string, string>> {
  const encoded = metadata.key_value_metadata?.find(({ key }) => key === 'ARROW:schema')?.value;
  if (!encoded || !fields.some(({ logical_type: type }) => type?.type === 'TIMESTAMP' && type.isAdjustedToUTC)) {
    return new Map();
  }
  const { tableFromIPC } = await import('@uwdata/flechette');
  const zones = tableFromIPC(Uint8Array.fromBase64(encoded)).schema.fields.flatMap(({ name, type }) =>
    'timezone' in type && type.timezone && isTimeZone(type.timezone) ? [[name, type.timezone] as const] : [],
  );
  return new Map(zones);
}

/** Formats a timestamp as a CSV export would. One that is not adjusted to UTC is a local time, and has no offset. */
export function createTimestampFormatter(
  { logical_type: type }: SchemaElement,
  zone?: string,
): (instant: Instant) => string {
  const isLocal = type?.type === 'TIMESTAMP' && !type.isAdjustedToUTC;
  if (zone && zone !== 'UTC' && !isLocal) return (instant) => formatInstant(instant, zone);
  // This runs for each row, where Date is three times as fast as Temporal.
  return (instant) => new Date(instant).toISOString().slice(0, isLocal ? -1 : undefined);
}

/** For a TIME column, which counts from midnight. A null is NaN. */
export function createTimeFormatter({
  logical_type: type,
  converted_type: legacyType,
}: SchemaElement): ((ticks: number | bigint) => string) | undefined {
  const unit = type?.type === 'TIME' ? type.unit : /^TIME_(MILLIS|MICROS)$/.exec(legacyType ?? '')?.[1];
  if (!unit) return undefined;
  const ticksPerMs = TICKS_PER_MS[unit as keyof typeof TICKS_PER_MS];
  return memoize((ticks) => new Date(Number(ticks) / ticksPerMs).toJSON()?.slice(11, -1) ?? '');
}
