import type { ChainProgress, LeverageProgress } from '@surr/calibrate';
import { printDiagnostic } from './output.ts';

/** A fit that takes longer shows its progress: in place on a terminal, and otherwise as a line at each interval. */
const DELAY_MS = 2000;
const INTERVAL_MS = { terminal: 250, file: 5000 };
const CLEAR_LINE = '\r\x1b[K';

type Progress = Pick<ChainProgress | LeverageProgress, 'stage'> &
  Omit<ChainProgress, 'stage'> &
  Omit<LeverageProgress, 'stage'>;

const STAGE_DESCRIPTIONS: Readonly<Record<Progress['stage'], string>> = {
  fit: 'fitting',
  fitOnEngine: 'fitting on the reference engine',
  reprice: 'repricing',
  correct: 'correcting',
  model: 'fitting',
  particles: 'estimating the leverage',
  check: 'checking the leverage',
};

/** Follows one fit at a time: shows its progress on standard error, and stops it on request. */
export class FitProgress {
  readonly #controller = new AbortController();
  #latest?: Progress;
  #startTime = 0;
  #timer?: NodeJS.Timeout;
  #isLineShown = false;

  get stopSignal(): AbortSignal {
    return this.#controller.signal;
  }

  readonly onProgress = (progress: Progress): void => {
    if (!this.#latest) {
      this.#startTime = performance.now();
      this.#scheduleLine(DELAY_MS);
    }
    this.#latest = progress;
  };

  endFit(): void {
    clearTimeout(this.#timer);
    if (this.#isLineShown) process.stderr.write(CLEAR_LINE);
    [this.#latest, this.#isLineShown] = [undefined, false];
  }

  /** Ends the running fit with its best result. Returns false if none is running or has been stopped. */
  requestStop(): boolean {
    if (this.#latest) this.#controller.abort();
    return this.stopSignal.aborted;
  }

  #scheduleLine(delayMs: number): void {
    this.#timer = setTimeout(() => this.#printLine(), delayMs).unref();
  }

  #printLine(): void {
    const { stage, rmseBp, fraction } = this.#latest as Progress;
    const seconds = ((performance.now() - this.#startTime) / 1e3).toFixed(0);
    const residual = rmseBp === undefined ? '' : `, RMSE ${rmseBp.toFixed(1)} bp`;
    const share = fraction === undefined ? '' : `, ${Math.floor(100 * fraction)}%`;
    const line = `${seconds} s: ${STAGE_DESCRIPTIONS[stage]}${residual}${share}. Ctrl-C keeps the best fit.`;
    const { isTTY, columns } = process.stderr;
    // A line that wraps could not be cleared.
    if (isTTY) process.stderr.write(CLEAR_LINE + line.slice(0, columns - 1));
    else printDiagnostic(`note: ${line}`);
    this.#isLineShown = isTTY;
    this.#scheduleLine(isTTY ? INTERVAL_MS.terminal : INTERVAL_MS.file);
  }
}
