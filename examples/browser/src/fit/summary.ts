// The headline figures and the warnings of the selected fit, or the reason why there is none.
import { formatNumber } from '@surr/report';
import { listQuoteFields } from '../quotes/fields.ts';
import { getElement, showTiles, type Tile } from '../ui/dom.ts';
import { formatAmount, formatCount, formatPercent } from '../ui/format.ts';
import { createAlert, createWarnings } from '../ui/notices.ts';
import { MODEL_FIELDS } from './model-form.ts';
import type { Entry } from './series.ts';
import type { FitSummary } from './tasks.ts';

export function showFitSummary({ fit, problem }: Partial<Entry> = {}): void {
  const fields = [...listQuoteFields(), ...MODEL_FIELDS];
  getElement('fit-problem').replaceChildren(...(problem ? [createAlert(problem, fields)] : []));
  getElement('fit-warnings').replaceChildren(...createWarnings(fit?.warningDetails ?? [], fields));
  showTiles(getElement('fit-summary'), fit ? listTiles(fit) : []);
  getElement('workspace').hidden = !fit;
}

function listTiles({ model, spot, quotes, expiries, rmseBp, insideSpread, leverageRmseBp }: FitSummary): Tile[] {
  const tiles: Tile[] = [
    ['Model', model, leverageRmseBp === undefined ? '' : 'with leverage'],
    ['Spot', formatNumber(spot, 6)],
    ['Fitted quotes', formatAmount(quotes, 0), `on ${formatCount(expiries.length, 'smile')}`],
    ['RMSE', `${formatAmount(rmseBp, 1)} bp`, 'of vol, from the mids'],
  ];
  if (insideSpread !== undefined) tiles.push(['Inside the spread', formatPercent(insideSpread)]);
  if (leverageRmseBp !== undefined)
    tiles.push(['Leverage', `${formatAmount(leverageRmseBp, 1)} bp`, 'from the surface']);
  return tiles;
}
