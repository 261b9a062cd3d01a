// The fits of the selected underlying through time.
import { drawFigures } from '@surr/report';
import { Activity } from '../ui/activity.ts';
import { getElement } from '../ui/dom.ts';
import { formatCount } from '../ui/format.ts';
import type { Panel } from '../ui/tabs.ts';
import { runTask } from '../worker/client.ts';
import type { FitSummary } from './tasks.ts';

export function mountHistoryPanel(listFits: () => FitSummary[]): Panel<FitSummary> {
  const activity = new Activity(getElement('history-status'));
  let shownUnderlying: string | undefined;
  return (fit) => {
    if (fit?.underlying === shownUnderlying) return;
    shownUnderlying = fit?.underlying;
    activity.clear();
    drawFigures(getElement('history-figures'), []);
    if (!fit) return;
    const ids = listFits().flatMap(({ id, underlying }) => (underlying === fit.underlying ? id : []));
    activity.run('Drawing…', async (context) => {
      const figures = ids.length > 1 ? await runTask('fit', 'createHistory', ids, context) : [];
      await drawFigures(getElement('history-figures'), figures);
      return `${formatCount(ids.length, 'fit')} of ${fit.underlying}.`;
    });
  };
}
