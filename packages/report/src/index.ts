/** @module @surr/report */

export type { Axis, Quantity, Unit } from './charts/axis.ts';
export type { Chart } from './charts/chart.ts';
export { chart } from './charts/chart.ts';
export type { ChartOptions, ChartPanel } from './charts/chart-options.ts';
export type { Column, NamedColumns } from './charts/columns.ts';
export type { Series, Style } from './charts/series.ts';
export type { AccuracyOptions } from './figures/accuracy.ts';
export { accuracyFigures } from './figures/accuracy.ts';
export type { ConvergenceOptions } from './figures/convergence.ts';
export { convergenceFigure } from './figures/convergence.ts';
export type { BucketOptions, DateOptions } from './figures/errors.ts';
export { bucketFigure, errorsByDateFigure, scalingFigure } from './figures/errors.ts';
export type { PanelFigureOptions } from './figures/panel.ts';
export { panelFigures } from './figures/panel.ts';
export type { SkewOptions, SliceOptions } from './figures/slices.ts';
export { skewFigure, sliceFigure } from './figures/slices.ts';
export type { SurfaceFigureOptions } from './figures/surfaces.ts';
export { surfaceFigures } from './figures/surfaces.ts';
export { smileTestFigures } from './figures/surrogate.ts';
export { swaptionFigures } from './figures/swaptions.ts';
export { tableFigure } from './figures/table.ts';
export { trainingFigure } from './figures/training.ts';
export type { FitEntry } from './fits/entries.ts';
export { fitFigures } from './fits/fit-figures.ts';
export { drawReport } from './page/draw-report.ts';
export type { Figure, Report, TableFigure } from './report.ts';
export type { Titled } from './text.ts';
