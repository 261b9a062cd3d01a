// Hull-White: σ from bond prices by gradient descent, then κ and σ from swaptions, and a Bermudan.
//
//   node examples/03-hull-white.ts [VOLS CURVE]
//
// Without arguments the swaption quotes are synthetic.
import { calibrate, calibrateSwaptions, gradientDescent } from '@surr/calibrate';
import { writeFileAtomically } from '@surr/data/node';
import { readSwaptions } from '@surr/market';
import { hullWhiteBondEngine, hullWhiteBondPrices, hullWhiteCurve } from '@surr/pricing';
import { convergenceFigure, type Figure, swaptionFigures } from '@surr/report';
import { renderReport } from '@surr/report/node';

async function fitSigmaToBonds(): Promise<Figure> {
  const fixedParams = { kappa: 0.1, shortRate: 0.03, theta: 0.04 };
  const maturity = [1, 2, 5, 10, 20];
  const quotes = { maturity, value: hullWhiteBondPrices({ ...fixedParams, sigma: 0.012 }, { maturity }) };
  const descent = { quotes, start: { sigma: 0.02 }, method: gradientDescent({ learningRate: 0.01 }), trace: true };

  const fit = await calibrate({ engine: hullWhiteBondEngine(fixedParams), ...descent });
  console.log('Gradient descent on bonds priced at σ 0.012, with θ given\nstep  σ         squared error  gradient');
  for (const { iteration, params, cost, gradient } of fit.trace?.slice(0, 6) ?? []) {
    const cells = [params.sigma.toFixed(6), cost.toExponential(3).padEnd(13), gradient.sigma.toExponential(3)];
    console.log(`${String(iteration).padStart(4)}  ${cells.join('  ')}`);
  }
  console.log(`σ ${fit.params.sigma.toFixed(6)} after ${fit.iterations} steps. ${fit.message}\n`);

  const curve = hullWhiteCurve({ ...fixedParams, sigma: 0.012 });
  const undeterminedFit = await calibrate({ engine: hullWhiteBondEngine({ kappa: 0.1, curve }), ...descent });
  console.log(
    `The same bonds, with θ fitted to their curve\nσ ${undeterminedFit.params.sigma}. ${undeterminedFit.message}\n`,
  );
  const traces = { 'Gradient descent': fit.trace };
  return convergenceFigure({ title: 'σ from bond prices', unknown: 'sigma', truth: 0.012, traces });
}

async function fitToSwaptions(volFile: string | URL, curve: string | URL): Promise<Figure[]> {
  const [snapshot] = (await readSwaptions(volFile, { curve })).slice(-1);
  const constant = await calibrateSwaptions(snapshot);
  const { kappa, sigma } = constant.params;
  console.log(`${snapshot.quotes.vol.length} at-the-money swaptions`);
  console.log(`κ ${kappa.toFixed(5)} ± ${constant.stdErrors.kappa.toFixed(5)}, σ ${Number(sigma).toFixed(5)}`);
  console.log(`RMSE ${constant.rmseBp.toFixed(2)} bp of vol. ${constant.message}\n`);

  // A Bermudan is hedged with the Europeans that end when it does, so its model should fit those exactly.
  const coterminal = await calibrateSwaptions(snapshot, { coterminal: 10 });
  const book = { type: 'receiver', expiry: 1, tenor: 9, exercise: ['european', 'bermudan'], notional: 1e6 } as const;
  for (const [name, fit] of Object.entries({ constant, coterminal })) {
    const [european, bermudan] = fit.value(book).price;
    console.log(`1 into 9 years with a ${name} σ: European ${european.toFixed(0)}, Bermudan ${bermudan.toFixed(0)}`);
  }
  return swaptionFigures([coterminal]);
}

const [
  volFile = new URL('data/synthetic-swaption-vols.csv', import.meta.url),
  curveFile = new URL('data/synthetic-swap-rates.csv', import.meta.url),
] = process.argv.slice(2);
if (process.argv.length === 3) throw new Error('Give a file of par rates after the file of vols');

const figures = [await fitSigmaToBonds(), ...(await fitToSwaptions(volFile, curveFile))];
await writeFileAtomically('reports/03-hull-white.html', await renderReport({ title: 'Hull-White', figures }));
console.log('The figures are in reports/03-hull-white.html');
