// Draws a surface on a 2D canvas, which takes a fraction of a frame even where there is no GPU.
import { getTheme } from '@surr/report';

export interface Points {
  readonly moneyness: number[];
  readonly expiry: number[];
}

export interface SurfaceMesh {
  /** In rows of `columnCount` points, from the first expiry to the last. */
  readonly grid: Points;
  readonly columnCount: number;
  /** The market's quotes. */
  readonly dots: Points & { readonly vol: number[] };
}

interface Scene {
  readonly mesh: SurfaceMesh;
  /** Of the vertical axis. */
  readonly label: string;
  /** At the points of the grid. NaN leaves a hole. */
  readonly vols: Float64Array;
  /** They set the vertical axis, which then stays still while `vols` move. */
  readonly fittedVols: Float64Array;
}

/** A point in the unit cube, with normalized coordinates. */
type Point3d = readonly [moneyness: number, expiry: number, vol: number];

interface Scale {
  readonly ticks: number[];
  normalize(value: number): number;
}

/** Returns a function that draws a scene, or clears the canvas. The scene is drawn again for a new size or theme. */
export function mountSurfaceCanvas(canvas: HTMLCanvasElement): (scene: Scene | undefined) => void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  let currentScene: Scene | undefined;
  const redraw = (): void => {
    const size = { x: canvas.clientWidth, y: canvas.clientHeight };
    const [width, height] = [size.x, size.y].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    if (currentScene) drawScene(context, size, currentScene);
  };
  new ResizeObserver(redraw).observe(canvas);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
  return (scene) => {
    currentScene = scene;
    redraw();
  };
}

function drawScene(context: CanvasRenderingContext2D, size: { x: number; y: number }, scene: Scene): void {
  const { mesh, label, vols, fittedVols } = scene;
  const { grid, columnCount, dots } = mesh;
  const theme = getTheme();
  const moneynessScale = createScale(grid.moneyness);
  const expiryScale = createScale([0, ...grid.expiry]);
  const volScale = createScale(
    [...fittedVols.filter(Number.isFinite), ...dots.vol].flatMap((vol) => [0.8 * vol, 1.1 * vol]),
  );
  const toPoint3d = ({ moneyness, expiry }: Points, i: number, vol: number): Point3d => [
    moneynessScale.normalize(moneyness[i]),
    expiryScale.normalize(expiry[i]),
    volScale.normalize(vol),
  ];
  const projectPoint = ([a, b, c]: Point3d): [number, number] => [
    48 + (size.x - 104) * (0.62 * a + 0.38 * b),
    8 + (size.y - 52) * (0.88 + 0.12 * a - 0.33 * b - 0.55 * c),
  ];

  function tracePath(...points: Point3d[]): void {
    context.beginPath();
    for (const point of points) context.lineTo(...projectPoint(point));
  }

  function drawText(text: string, point: Point3d, offsetX: number, offsetY: number): void {
    const [x, y] = projectPoint(point);
    context.textAlign = offsetX === 0 ? 'center' : offsetX > 0 ? 'left' : 'right';
    context.fillText(text, x + offsetX, y + offsetY);
  }

  function drawAxes(): void {
    Object.assign(context, {
      strokeStyle: theme.grid,
      fillStyle: theme.secondaryText,
      font: '12px system-ui, sans-serif',
    });
    const drawPolyline = (...points: Point3d[]): void => {
      tracePath(...points);
      context.stroke();
    };
    for (const tick of moneynessScale.ticks) {
      const a = moneynessScale.normalize(tick);
      drawPolyline([a, 0, 0], [a, 1, 0], [a, 1, 1]);
      drawText(`${tick}`, [a, 0, 0], -2, 14);
    }
    for (const tick of expiryScale.ticks) {
      const b = expiryScale.normalize(tick);
      drawPolyline([1, b, 0], [0, b, 0], [0, b, 1]);
      drawText(`${tick}`, [1, b, 0], 8, 10);
    }
    for (const tick of volScale.ticks) {
      const c = volScale.normalize(tick);
      drawPolyline([0, 0, c], [0, 1, c], [1, 1, c]);
      drawText(`${Number((100 * tick).toFixed(1))}%`, [0, 0, c], -6, 0);
    }
    drawText('Strike / forward', [0.3, 0, 0], 0, 44);
    drawText('Years', [1, 0.4, 0], 36, 30);
    drawText(label, [0, 0, 1], 0, -36);
  }

  drawAxes();
  // From the far row to the near one, so that near cells hide far ones.
  for (let row = grid.expiry.length - 2 * columnCount; row >= 0; row -= columnCount) {
    for (let i = row; i < row + columnCount - 1; i++) {
      const corners = [i, i + 1, i + 1 + columnCount, i + columnCount].map((corner) =>
        toPoint3d(grid, corner, vols[corner]),
      );
      const height = corners.reduce((sum, corner) => sum + corner[2], 0) / 4;
      if (Number.isNaN(height)) continue;
      context.fillStyle = `oklch(${0.6 + 0.35 * height} 0.12 ${270 - 200 * height})`;
      tracePath(...corners);
      context.fill();
    }
  }
  context.fillStyle = theme.text;
  for (const [i, vol] of dots.vol.entries()) {
    const [x, y] = projectPoint(toPoint3d(dots, i, vol));
    context.fillRect(x - 1, y - 1, 2, 2);
  }
}

/** A linear scale from the minimum to the maximum of `values`, with ticks at round numbers. */
function createScale(values: number[]): Scale {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const decade = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = decade * ([1, 2, 5].find((factor) => 6 * factor * decade >= high - low) ?? 10);
  const ticks = [];
  for (let n = Math.ceil(low / step); n * step <= high; n++) ticks.push(Number((n * step).toPrecision(6)));
  return { ticks, normalize: (value) => (value - low) / (high - low) };
}
