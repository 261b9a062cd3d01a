import { DARK_THEME, LIGHT_THEME, type Theme } from '../charts/theme.ts';
import { createStyleText } from './style.ts';

export const DARK_QUERY = '(prefers-color-scheme: dark)';

/** Assigned on first use, since Node has no `CSSStyleSheet`. */
let styleSheet: CSSStyleSheet | undefined;

/** The colours that the browser's `prefers-color-scheme` selects now, for drawing on a canvas. */
export function getTheme(): Theme {
  return matchMedia(DARK_QUERY).matches ? DARK_THEME : LIGHT_THEME;
}

/**
 * Gives `element` and the controls in it a report's font and colours, which follow `prefers-color-scheme`. Each colour of
 * a `Theme` becomes a CSS variable, such as `--surr-secondary-text`. The page's own rules take precedence.
 */
export function applyTheme(element: HTMLElement): void {
  if (!styleSheet) {
    styleSheet = new CSSStyleSheet();
    styleSheet.replaceSync(createStyleText());
  }
  const root = element.getRootNode();
  const { adoptedStyleSheets } = root instanceof ShadowRoot ? root : document;
  if (!adoptedStyleSheets.includes(styleSheet)) adoptedStyleSheets.push(styleSheet);
  element.classList.add('surr-theme');
}
