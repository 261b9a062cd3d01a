import { expect, test } from 'vitest';
import { chart } from './chart.ts';
import { convertColors, DARK_THEME, LIGHT_THEME } from './theme.ts';

/** WCAG 2.2's definitions of relative luminance and contrast ratio. */
function computeContrast(first, second) {
  const [low, high] = [first, second]
    .map((hex) => {
      const [red, green, blue] = Array.from(Uint8Array.fromHex(hex.slice(1)), (byte) => byte / 255).map((value) =>
        value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    })
    .sort((a, b) => a - b);
  return (high + 0.05) / (low + 0.05);
}

test.each([LIGHT_THEME, DARK_THEME])("the theme on $background has WCAG's AA contrast", (theme) => {
  const { background, surface, text, secondaryText, accent, error, border, muted, palette } = theme;
  for (const color of [text, secondaryText, accent, error]) {
    for (const backdrop of [background, surface]) expect(computeContrast(color, backdrop), color).toBeGreaterThan(4.5);
  }
  for (const color of [border, muted, ...palette]) expect(computeContrast(color, background), color).toBeGreaterThan(3);
});

test("a theme replaces the default colours, and keeps the caller's colours and text", () => {
  const [x, name] = [[1, 2], LIGHT_THEME.text];
  const series = [
    { name, x, y: x, low: x, high: x, style: 'dots' },
    { name: 'Custom', x, y: x, color: 'crimson' },
  ];
  const { data } = chart({ title: '', x: { label: 'x' }, y: { label: 'y' }, series });
  expect(convertColors(data, DARK_THEME)).toMatchObject([
    { name, marker: { color: DARK_THEME.palette[0] }, error_y: { color: DARK_THEME.muted } },
    { line: { color: 'crimson' } },
  ]);
  expect(data[0].marker.color).toBe(LIGHT_THEME.palette[0]);
});
