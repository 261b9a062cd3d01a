/** A quote with a spread, whose price should lie inside it. */
export const SPREAD_ROW = 0;
/** A pinned vol, or a quote whose bid equals its ask among quotes with spreads. Its price should be the center. */
export const EXACT_ROW = 1;
/** A later expiry's quote or pin, which is only an upper bound. */
export const CEILING_ROW = 2;
/** In half-widths. An exact row this near its center is then moved onto it. */
export const MAX_EXACT_DISTANCE = 0.03;
