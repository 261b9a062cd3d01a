import type { Chart } from './charts/chart.ts';
import type { FitViewer } from './fit-viewer.ts';
import type { Titled } from './text.ts';

export interface TableFigure extends Titled {
  readonly kind: 'table';
  /** The column headers. */
  readonly columns: readonly string[];
  /** The formatted cells of each row. */
  readonly rows: readonly (readonly string[])[];
}

/** Plain data, which can be saved as JSON or posted from a worker. */
export type Figure = Chart | TableFigure | FitViewer;

export interface Report {
  /** The page's title. */
  readonly title: string;
  /** Paragraphs under the title. None by default. */
  readonly notes?: readonly string[];
  /** The figures, in the order in which they appear. */
  readonly figures: readonly Figure[];
}

/** Only 3D figures need the whole of Plotly. Its basic bundle is a quarter of the size, and loads that much sooner. */
export function has3dFigure({ figures }: Pick<Report, 'figures'>): boolean {
  return figures.some((figure) => figure.kind === 'chart' && figure.layout.scene !== undefined);
}
