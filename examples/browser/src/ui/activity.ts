import type { Problem, Progress, TaskContext } from '../worker/worker.ts';
import { createElement } from './dom.ts';
import type { Field } from './form.ts';
import { createAlert } from './notices.ts';

/** One job at a time, with its progress, a button that cancels it, and then its outcome. */
export class Activity {
  readonly #root: HTMLElement;
  readonly #text = createElement('span', { role: 'status' });
  readonly #bar = createElement('progress', { ariaLabel: 'Progress' });
  readonly #button = createElement('button', { type: 'button', onclick: () => this.#stop('Cancelled.') }, 'Cancel');
  readonly #alert = createElement('div');
  #controller?: AbortController;

  constructor(root: HTMLElement) {
    this.#root = root;
    root.append(createElement('div', { className: 'activity' }, this.#text, this.#bar, this.#button), this.#alert);
    this.clear();
  }

  /**
   * Cancels the previous job, and runs `job`, which returns the text to show afterwards. A cancelled job's `runTask`
   * rejects, so it never shows a result. If `job` fails, its problem is shown with the labels of `fields`, and returned.
   */
  async run(
    text: string,
    job: (context: TaskContext) => Promise<string>,
    fields?: readonly Field[],
  ): Promise<Problem | undefined> {
    this.clear();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#setBusy(true);
    this.#showProgress({ text });
    try {
      const outcome = await job({ signal, reportProgress: (progress) => this.#showProgress(progress) });
      if (!signal.aborted) this.#stop(outcome);
      return undefined;
    } catch (problem) {
      if (signal.aborted) return undefined;
      this.clear();
      this.#alert.append(createAlert(problem as Problem, fields));
      return problem as Problem;
    }
  }

  /** Cancels the job, and removes its outcome. */
  clear(): void {
    this.#stop('');
  }

  #stop(text: string): void {
    this.#controller?.abort();
    this.#setBusy(false);
    this.#text.textContent = text;
    this.#alert.replaceChildren();
  }

  #setBusy(isBusy: boolean): void {
    this.#root.toggleAttribute('data-busy', isBusy);
    this.#bar.hidden = this.#button.hidden = !isBusy;
  }

  #showProgress({ text, fraction }: Progress): void {
    this.#text.textContent = text;
    if (fraction === undefined) this.#bar.removeAttribute('value');
    else this.#bar.value = fraction;
  }
}
