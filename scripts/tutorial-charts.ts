// The charts of docs/tutorial.md, from the objects that its code builds.
import { type MarketFit, type SurfaceFit, valuePositions } from '@surr/calibrate';
import type { BookColumns } from '@surr/market';
import type { ProductSurrogate } from '@surr/models';
import type { Autocallable } from '@surr/pricing';
import { type Chart, chart, type Series } from '@surr/report';

export interface TutorialObjects {
  readonly surface: SurfaceFit;
  readonly contracts: BookColumns;
  readonly bergomi: MarketFit;
  readonly note: Autocallable;
  readonly pricer: ProductSurrogate<'spot' | 'volShift'>;
}

function createGrid(first: number, last: number, count: number): number[] {
  return Array.from({ length: count }, (_, i) => first + ((last - first) * i) / (count - 1));
}

function createSurfaceChart({ surface: { expiries } }: TutorialObjects): Chart {
  const series = [0, 3, 5].flatMap((index): Series[] => {
    const { date: name, smile } = expiries[index];
    const [x, y] = [smile.strike, smile.vol].map((column) => column.filter((_, i) => smile.strike[i] % 100 === 0));
    return [
      { name, x: smile.strike, y: smile.modelVol },
      { name, x, y, style: 'rings' },
    ];
  });
  const { date, smile } = expiries[5];
  const subtractMid = (vols: readonly number[] = []): number[] => vols.map((vol, i) => vol - smile.vol[i]);
  const [low, high, y] = [smile.bidVol, smile.askVol, smile.modelVol].map(subtractMid);
  return chart({
    title: 'The surface at three expiries',
    caption: `Lines are the surface, and rings are the mid quotes at round strikes. Below: every quote of ${date}.`,
    x: { label: 'Strike' },
    y: { label: 'Implied vol', unit: 'percent' },
    series,
    below: {
      y: { label: 'From the mid', unit: 'bp' },
      series: [
        { name: 'Bid to ask', x: smile.strike, y, low, high, style: 'band', color: 'gray' },
        { name: date, x: smile.strike, y, style: 'dots' },
      ],
    },
  });
}

async function createRiskChart({ surface, contracts }: TutorialObjects): Promise<Chart> {
  const x = createGrid(-0.2, 0.1, 61);
  const series: Series[] = [];
  for (const volShock of [0, 0.05, 0.1]) {
    const { scenarios } = await valuePositions(surface, contracts, { grid: { spotShock: x, volShock: [volShock] } });
    const name = volShock === 0 ? 'Vols unchanged' : `Vols up ${100 * volShock} points`;
    series.push({ name, x, y: scenarios.map(({ change }) => change / 1000) });
  }
  return chart({
    title: 'The book under shocks',
    x: { label: 'Spot shock', unit: 'percent' },
    y: { label: 'Change in value, in thousands' },
    series,
  });
}

async function createExoticChart({ surface, bergomi, note }: TutorialObjects): Promise<Chart> {
  const spots = createGrid(3250, 6000, 56);
  const series: Series[] = [];
  for (const [name, fit] of Object.entries({ 'Local vol': surface, Bergomi: bergomi })) {
    const { profile } = await fit.priceProduct({ ...note, notional: 1 }, { spots });
    series.push({ name, x: spots, y: profile?.prices ?? [] });
  }
  return chart({
    title: 'The note after an immediate move of the spot',
    caption: 'The spot is 5,000 today. A fall raises local vol, while the state of Bergomi is held fixed.',
    x: { label: 'Spot' },
    y: { label: 'Value over notional', unit: 'percent' },
    series,
  });
}

async function createLearnedChart({ pricer, note: { notional = 1 } }: TutorialObjects): Promise<Chart> {
  const [low, high] = pricer.domain.spot;
  const [lineSpots, spots] = [111, 12].map((count) => createGrid(low, high, count));
  const series: Series[] = [];
  const errorSeries: Series[] = [];
  for (const volShift of [0, 0.08]) {
    const name = volShift === 0 ? 'Vols unchanged' : `Vols up ${100 * volShift} points`;
    const evaluate = (spot: number[]): Float64Array =>
      pricer.evaluate({ spot, volShift }).map((value) => value / notional);
    const prices = (await pricer.reprice({ spot: spots, volShift })).map(({ price }) => price / notional);
    const errors = evaluate(spots).map((value, i) => value - prices[i]);
    series.push({ name, x: lineSpots, y: evaluate(lineSpots) }, { name, x: spots, y: prices, style: 'rings' });
    errorSeries.push({ name, x: spots, y: errors, style: 'dots' });
  }
  return chart({
    title: 'The learned pricer against the simulation',
    caption: 'Lines are the network, and rings are simulated prices, whose own noise is about 1 bp of the notional.',
    x: { label: 'Spot' },
    y: { label: 'Value over notional', unit: 'percent' },
    series,
    below: { y: { label: 'Difference', unit: 'bp' }, series: errorSeries },
  });
}

/** By the name of each image. */
export async function createTutorialCharts(objects: TutorialObjects): Promise<Record<string, Chart>> {
  return {
    surface: createSurfaceChart(objects),
    risk: await createRiskChart(objects),
    exotic: await createExoticChart(objects),
    learned: await createLearnedChart(objects),
  };
}
