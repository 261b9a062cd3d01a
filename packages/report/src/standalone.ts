// The script of a report's HTML file, which holds Plotly and the report's JSON before it.
import { mountReport } from './page/mount.ts';
import { applyTheme } from './page/page-theme.ts';
import type { Plotly as Library } from './page/plot.ts';

declare const Plotly: Library;

applyTheme(document.documentElement);
mountReport(Plotly, document.querySelector('main') as HTMLElement, JSON.parse(document.scripts[0].text));
