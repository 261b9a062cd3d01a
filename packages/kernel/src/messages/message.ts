/** An option that a message advises the caller to give or change. */
export interface AdvisedOption {
  /** The option's name as the library spells it, such as `asOf`. */
  readonly name: string;
  /** The index in `message` at which the name starts, so that an application can show its own label there. */
  readonly offset: number;
  /** The values to choose from. Absent unless there are few. */
  readonly choices?: readonly string[];
  /** The keys of which to give one. Present for an option that is a record, such as `columns`. */
  readonly keys?: readonly string[];
}

/** The text of an error or warning, with the options that it names as data. */
export interface Message {
  /** The text, which names options as the library spells them. */
  readonly message: string;
  /** The options that the message names, in order of `offset`. Absent if there are none. */
  readonly advisedOptions?: readonly AdvisedOption[];
}

/** An option's name, to be interpolated by `composeMessage`. */
export function adviseOption(name: string, details?: Pick<AdvisedOption, 'choices' | 'keys'>): Message {
  return { message: name, advisedOptions: [{ name, offset: 0, ...details }] };
}

/** A template tag. It keeps the options of each `Message` that it interpolates. */
export function composeMessage(texts: readonly string[], ...values: readonly (Message | string | number)[]): Message {
  let message = texts[0];
  const advisedOptions: AdvisedOption[] = [];
  for (const [i, value] of values.entries()) {
    const part = typeof value === 'object' ? value : { message: String(value) };
    for (const option of part.advisedOptions ?? []) {
      advisedOptions.push({ ...option, offset: message.length + option.offset });
    }
    message += part.message + texts[i + 1];
  }
  return advisedOptions.length > 0 ? { message, advisedOptions } : { message };
}
