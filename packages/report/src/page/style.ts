import { DARK_THEME, LIGHT_THEME, type Theme } from '../charts/theme.ts';

function declareVariables({ palette, ...colors }: Theme): string {
  const toKebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return Object.entries(colors)
    .map(([name, color]) => `--surr-${toKebabCase(name)}: ${color};`)
    .join(' ');
}

/** A cascade layer has a lower priority than any rule of the embedding page. 44 px is the target size of WCAG 2.5.5. */
const CONTROL_STYLE = `
@layer surr {
  .surr-theme { color-scheme: light dark; color: var(--surr-text); background: var(--surr-background);
    accent-color: var(--surr-accent); font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
  .surr-theme :is(button, select, textarea, input:not([type=range], [type=radio], [type=checkbox], [type=file])),
  .surr-theme ::file-selector-button { box-sizing: border-box; padding: 4px 10px; border: 1px solid var(--surr-border);
    border-radius: 4px; color: inherit; background: var(--surr-surface); font: inherit }
  .surr-theme :is(button, select, textarea):disabled { opacity: 0.5 }
  @media (any-pointer: coarse), (width <= 480px) {
    .surr-theme :is(button, select, textarea, input, summary), .surr-theme ::file-selector-button {
      box-sizing: border-box; min-height: 44px }
    .surr-theme button { min-width: 44px }
    .surr-theme summary { align-content: center }
    .surr-theme :is([type=radio], [type=checkbox]) { width: 22px; margin-block: 0; vertical-align: middle }
    .surr-theme [type=range] { margin-block: 0 }
    /* Safari on iOS zooms the page when a field with a smaller font takes the focus. */
    .surr-theme :is(select, textarea, input) { font-size: 16px !important }
  }
}`;

const REPORT_STYLE = `
.surr-report { max-width: 1200px; margin: 0 auto }
.surr-report [hidden] { display: none }
.surr-report h1 { margin: 16px 0 4px; font-size: 22px }
.surr-report h2 { margin: 0 0 6px; font-size: 15px }
.surr-report p { margin: 4px 0 }
.surr-figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr)); gap: 16px;
  margin: 16px 0 }
.surr-figures figure { display: flex; flex-direction: column; min-width: 0; margin: 0; padding: 12px;
  border: 1px solid var(--surr-grid); border-radius: 6px }
.surr-figures .surr-wide { grid-column: 1 / -1 }
.surr-figures figcaption { margin-top: 6px; color: var(--surr-secondary-text); font-size: 13px }
.surr-chart { display: flex; flex: 1 1 auto; flex-direction: column; min-width: 0 }
.surr-chart .surr-plot { flex: 1 1 0 }
.surr-toolbar { display: flex; justify-content: end; gap: 4px }
.surr-toolbar button { padding: 1px 8px; border: 1px solid transparent; color: var(--surr-secondary-text);
  background: none; font-size: 12px; cursor: pointer }
.surr-toolbar button[aria-pressed=true] { color: var(--surr-background); background: var(--surr-accent) }
@media (hover: hover) { .surr-toolbar button:hover { border-color: var(--surr-border) } }
@media print { .surr-toolbar { display: none } }
.surr-slider, .surr-switch { display: flex; flex-wrap: wrap; align-items: center; gap: 0 12px; margin: 2px 0 }
.surr-slider span, .surr-switch span { width: 5em; color: var(--surr-secondary-text) }
.surr-slider input { flex: 1 1 160px }
.surr-slider output { flex: 0 1 32em; font-variant-numeric: tabular-nums }
.surr-table { overflow-x: auto }
.surr-table table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal }
.surr-table :is(th, td) { padding: 4px 10px; border-bottom: 1px solid var(--surr-grid); text-align: right }
.surr-table :is(th, td):first-child { text-align: left; white-space: nowrap }`;

export function createStyleText(): string {
  return `
.surr-theme { ${declareVariables(LIGHT_THEME)} }
@media (prefers-color-scheme: dark) { .surr-theme { ${declareVariables(DARK_THEME)} } }
${CONTROL_STYLE}
${REPORT_STYLE}`;
}
