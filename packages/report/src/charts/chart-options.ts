import {
  checkFields,
  type FieldSchemas,
  getBroadcastLength,
  optional,
  requireAnyArray,
  requireArray,
  requireChoice,
  requireFields,
  requireString,
} from '@surr/kernel';
import type { Titled } from '../text.ts';
import type { Axis } from './axis.ts';
import { describeTitles, requireAxis } from './schemas.ts';
import { type Series, STYLES } from './series.ts';

function describeChartPanel(): FieldSchemas<ChartPanel> {
  const series = requireFields<Series>({
    name: optional(requireString()),
    x: requireAnyArray(),
    y: requireAnyArray(),
    low: optional(requireAnyArray()),
    high: optional(requireAnyArray()),
    style: optional(requireChoice(STYLES)),
    color: optional(requireString()),
  });
  return { y: requireAxis(), series: requireArray(series) };
}

function describeChartOptions(): FieldSchemas<ChartOptions> {
  return {
    ...describeTitles(),
    ...describeChartPanel(),
    x: requireAxis(),
    below: optional(requireFields(describeChartPanel())),
  };
}

export function checkChartOptions(options: ChartOptions): ChartOptions {
  const { series, below } = checkFields('options', options, describeChartOptions);
  for (const { name = 'a series', x, y, low, high } of [...series, ...(below?.series ?? [])]) {
    getBroadcastLength({
      [`x of ${name}`]: x,
      [`y of ${name}`]: y,
      [`low of ${name}`]: low,
      [`high of ${name}`]: high,
    });
  }
  return options;
}

export interface ChartPanel {
  /** The vertical axis. */
  readonly y: Axis;
  /** The series to draw, in order. */
  readonly series: readonly Series[];
}

export interface ChartOptions extends Titled, ChartPanel {
  /** The horizontal axis. */
  readonly x: Axis;
  /** A smaller panel underneath, on the same x axis. None by default. */
  readonly below?: ChartPanel;
}
