import type { OptionType } from '@surr/pricing';

/** `stock` is the underlying itself, whether a share, an index or a coin. */
export type InstrumentType = OptionType | 'stock' | 'future';

/** What the name of a position states. A ticker or a root alone states no type, strike or date. */
export interface Instrument {
  /** In upper case, without a vendor's prefix or suffix. Empty for a blank name. */
  readonly root: string;
  /** The built-in underlying of that root, as SPX is of SPXW and of the future ES. Otherwise the root. */
  readonly ticker: string;
  /** Whether the root selects a series of options. In an OCC symbol SPX does, and in free text it is the index. */
  readonly isSeriesRoot: boolean;
  /** The instrument type. Absent for a ticker or a root alone. */
  readonly type?: InstrumentType;
  /** The strike, in the units of the spot. */
  readonly strike?: number;
  /** As listed, which may be the Saturday after settlement. */
  readonly date?: string;
  /** Units of the underlying in one listed contract. NaN if it is listed with a size that is not built in. */
  readonly multiplier?: number;
}
