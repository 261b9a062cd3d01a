/** Hex colours. Against `background`, text has a contrast ratio of at least 4.5, and borders and series of 3 (WCAG 2.2, AA). */
export interface Theme {
  /** Of the page and of charts. */
  readonly background: string;
  /** The background of controls and tooltips. */
  readonly surface: string;
  /** Also the colour of market or reference values. */
  readonly text: string;
  /** Captions and labels. */
  readonly secondaryText: string;
  /** The outline of controls. */
  readonly border: string;
  /** Grid lines and separators. */
  readonly grid: string;
  /** Selected controls. */
  readonly accent: string;
  /** The text of error messages. */
  readonly error: string;
  /** Secondary series and error bars. */
  readonly muted: string;
  /** The colours of series, in order. */
  readonly palette: readonly string[];
}

/** Figures hold these colours. The first four of `palette` are Okabe and Ito's, which stay distinct to the colour-blind. */
export const LIGHT_THEME: Theme = {
  background: '#ffffff',
  surface: '#f1f3f4',
  text: '#202124',
  secondaryText: '#5f6368',
  border: '#80868b',
  grid: '#e3e5e8',
  accent: '#0072b2',
  error: '#c5221f',
  muted: '#8a9095',
  palette: ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#b88400', '#5e3c99'],
};

export const DARK_THEME: Theme = {
  background: '#121212',
  surface: '#292a2d',
  text: '#e8eaed',
  secondaryText: '#b0b5ba',
  border: '#80868b',
  grid: '#34363a',
  accent: '#56b4e9',
  error: '#f28b82',
  muted: '#858b90',
  palette: ['#56b4e9', '#ff8c42', '#2ec49a', '#e39ac4', '#f0e442', '#a993e8'],
};

/** A deep copy of a chart's `data` or `layout`, with each colour of `LIGHT_THEME` replaced by its counterpart in `theme`. */
export function convertColors<Value>(value: Value, theme: Theme): Value {
  const listColors = ({ text, grid, muted, palette }: Theme): string[] => [text, grid, muted, ...palette];
  const [lightColors, themeColors] = [listColors(LIGHT_THEME), listColors(theme)];
  const replaceColors = (node: Record<string, unknown>): void => {
    for (const [key, child] of Object.entries(node)) {
      if (typeof child === 'string' && key.endsWith('color'))
        node[key] = themeColors[lightColors.indexOf(child)] ?? child;
      else if (hasNestedFields(child)) replaceColors(child);
    }
  };
  const copy = structuredClone(value);
  if (hasNestedFields(copy)) replaceColors(copy);
  return copy;
}

/** False for a column of data, which need not be searched. */
function hasNestedFields(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return false;
  return !Array.isArray(value) || typeof value[0] === 'object';
}
