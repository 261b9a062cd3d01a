import { type AdvisedOption, composeMessage, type Message } from '@surr/kernel';

/** The location of an error in a file. Rows count from 1 at the top of the file, as in a spreadsheet. */
export interface FileLocation {
  /** The name or the path of the file. */
  readonly file: string;
  /** The row number. Absent if the error concerns no single row. */
  readonly row?: number;
  /** The column's name. Absent if the error concerns no single column. */
  readonly column?: string;
}

/** An error in reading a file. The message has the location and the cause. */
export class FileError extends Error implements Message {
  /** The name of the error's class. */
  override readonly name = 'FileError';
  /** The file, row and column of the error. */
  readonly place: FileLocation;
  /** The message without the location. */
  readonly problem: string;
  /** The options that the message advises. */
  readonly advisedOptions: readonly AdvisedOption[];
  readonly #problem: Message;

  constructor(location: FileLocation, problem: Message | string, options?: ErrorOptions) {
    const prefix = [location.file, ...describeCell(location)].join(', ');
    const { message, advisedOptions = [] } = composeMessage`${prefix}: ${problem}`;
    super(message, options);
    this.place = location;
    this.#problem = composeMessage`${problem}`;
    this.problem = this.#problem.message;
    this.advisedOptions = advisedOptions;
  }

  /** The message without the file's name. */
  describeWithinFile(): Message {
    const prefix = describeCell(this.place).join(', ');
    return prefix ? composeMessage`${prefix}: ${this.#problem}` : this.#problem;
  }

  /** The same error, with `context` between the location and the problem. */
  addContext(context: string): FileError {
    return new FileError(this.place, composeMessage`${context}: ${this.#problem}`);
  }
}

function describeCell({ row, column }: FileLocation): string[] {
  return [...(row ? [`row ${row}`] : []), ...(column ? [`column ${quoteText(column)}`] : [])];
}

const MAX_QUOTED_LENGTH = 60;

/** Quotes and truncates `text` for a message. */
export function quoteText(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text);
}
