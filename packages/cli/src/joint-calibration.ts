// `surr calibrate SPX --vix VIX`: its options, and the VIX snapshots.
import type { JointOptions } from '@surr/calibrate';
import type { Snapshot } from '@surr/market';
import type { Command } from 'commander';
import { parseExpiries, parseKeyedNumbers, parseNumberList } from './arguments.ts';
import { type ChainFlags, readChainFile, reportSnapshotWarnings } from './chain-input.ts';

export interface JointFlags extends Pick<JointOptions<unknown>, 'vixExpiries' | 'vixDeviations'> {
  readonly vix?: string[];
  readonly vixUnderlying?: string;
  readonly marketWeights?: Record<string, number>;
}

export const JOINT_GROUP = 'A joint fit with VIX:';
export const DEFAULT_JOINT_MODEL = 'quintic';
/** The attributes of the options of a model's fit that a joint fit does not take. */
export const CHAIN_ONLY_OPTIONS: readonly string[] = ['surrogate', 'exact', 'maxWork', 'correct', 'device'];

export function addJointOptions(command: Command): Command {
  return command
    .optionsGroup(JOINT_GROUP)
    .option(
      '--vix <file,...>',
      `also fit these VIX options and their futures (default --model: ${DEFAULT_JOINT_MODEL})`,
      (text) => text.split(','),
    )
    .option('--vix-underlying <ticker>', 'name it, or pick it from several (default: VIX)')
    .option(
      '--vix-expiries <expiry,...>',
      'as --expiries, whose default is then 1,2,3,6 (default: 1,2,3)',
      parseExpiries,
    )
    .option('--vix-deviations <low,high>', 'as --deviations (default: -0.75,2.5)', parseNumberList)
    .option(
      '--market-weights <market=weight,...>',
      'of spx, vix and futures, as vix=2 (default: 1)',
      parseKeyedNumbers,
    );
}

/** The flags that describe the asset belong to the SPX files. All the others apply to both markets. */
export async function* readVixSnapshots(
  flags: ChainFlags & JointFlags,
  onBadSnapshot: (error: Error) => void,
): AsyncGenerator<Snapshot> {
  const { spot, dividends, dividendYield, kind, exercise, settlement, expiry, ...shared } = flags;
  const vixFlags = { ...shared, underlying: flags.vixUnderlying ?? 'VIX' };
  for (const file of flags.vix ?? []) {
    for await (const snapshot of readChainFile(file, vixFlags, onBadSnapshot)) {
      reportSnapshotWarnings(snapshot);
      yield snapshot;
    }
  }
}
