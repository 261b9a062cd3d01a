import {
  createInputError,
  createIntervalRule,
  type ExtraFieldRules,
  type FieldSchemas,
  type Numbers,
  optional,
  type Rule,
  requireChoice,
  requireColumn,
  requireNumber,
  requireNumbers,
  requireString,
  type Schema,
  selectSchema,
} from '@surr/kernel';
import type { Exercise, InstrumentType } from '@surr/market';

export const MAX_EXPIRY = 100;

/**
 * Options on the fit's underlying, the underlying itself, and futures on it; and under a model of SPX, VIX futures and
 * options. A field that is not an array stands for every row that has such a term.
 * A blank cell is `''`, or NaN for a number.
 */
export interface Book {
  /** The symbol's by default. A row that has only a ticker is `stock`. */
  readonly type?: InstrumentType | '' | readonly (InstrumentType | '')[];
  /** The symbol's by default. */
  readonly strike?: Numbers;
  /** A date such as `2024-03-15`, an instant with its offset, or years. The symbol's by default. */
  readonly expiry?: number | string | ArrayLike<number | string>;
  /**
   * Chooses between series that settle on one date, as SPX and SPXW do. By default, the series that the expiry or the
   * symbol selects.
   */
  readonly root?: string | readonly string[];
  /** The fit's ticker, or one of its roots; or VIX or VIXW. By default it is not checked. */
  readonly underlying?: string | readonly string[];
  /**
   * A ticker, or the symbol of an option or a future, which must agree with the row's other fields. None by default.
   */
  readonly symbol?: string | readonly string[];
  /** The fit's by default. */
  readonly exercise?: Exercise | '' | readonly (Exercise | '')[];
}

export const BOOK_FIELD_RULES: ExtraFieldRules = {
  synonyms: {
    type: /^(option type|put ?call|call ?put|right|(sec|security|asset|instrument) (type|class))$/,
    strike: /^strike price$/,
    expiry: /^(expiration|maturity|exp)( date)?$|^expiry date$/,
    exercise: /\b(style|american|exercise)\b/,
    root: /^(settlement( time| type| style)?|am ?pm|(am|pm) settle\w+|option root|trading class)$/,
    underlying: /^(ticker|underlier|underlying (symbol|ticker))$/,
    symbol: /^(occ|osi|(occ|osi|option|contract) symbol)$/,
  },
  unsupported:
    /\b(barrier|knock\w*|rebate|digital|binary|asian|quanto|bermudan|payoff|days|dte|shocks?)\b|^(spot|forward|rate|vol|(cash )?dividends?( yield)?)$/,
};

/** Explains two likely mistakes that the schema would report obscurely. */
export function checkBookLayout(book: unknown): void {
  if (Array.isArray(book)) {
    const reason = "must have an array for each field, as in { type: ['put', 'call'], strike: [95, 105], expiry: 1 }";
    throw createInputError(TypeError, 'book', `${reason}, got an array of rows`);
  }
  if (typeof book === 'object' && book !== null && 'contracts' in book && 'skippedRows' in book) {
    throw createInputError(TypeError, 'book', "must be the field contracts of readBook's result, got the whole result");
  }
}

/** Also accepts NaN, which is a blank cell. */
export function allowBlank({ text, accepts }: Rule): Rule {
  return { text, accepts: (value) => accepts(value) || Number.isNaN(value) };
}

/** `isValid` is the element's schema as a predicate, which is ten times faster on a long column. */
function requireFastColumn(element: Schema, isValid: (value: unknown) => boolean): Schema {
  return requireColumn(element, (values) => {
    for (let index = 0; index < values.length; index++) if (!isValid(values[index])) return index;
    return -1;
  });
}

/** A column of `choices` and blank cells. */
export function requireChoiceColumn(choices: readonly string[]): Schema {
  const [blank, choice] = [requireString(), requireChoice(choices)];
  return requireFastColumn(
    selectSchema((value) => (value === '' ? blank : choice)),
    (value) => choices.includes(value as string) || value === '',
  );
}

export function describeBook(): FieldSchemas<Book> {
  const yearsRule = allowBlank(createIntervalRule(0, MAX_EXPIRY));
  const [text, years] = [requireString(), requireNumber(yearsRule)];
  const names = optional(requireFastColumn(text, (value) => typeof value === 'string'));
  const expiry = requireFastColumn(
    selectSchema((value) => (typeof value === 'string' ? text : years)),
    (value) => typeof value === 'string' || (typeof value === 'number' && yearsRule.accepts(value)),
  );
  return {
    type: optional(requireChoiceColumn(['call', 'put', 'stock', 'future'])),
    // Brokers write a strike of 0 for a stock. That of an option is checked when the row's type is known.
    strike: optional(
      requireNumbers({ text: 'positive and finite', accepts: (value) => !(value < 0 || value === Infinity) }),
    ),
    expiry: optional(expiry),
    root: names,
    underlying: names,
    symbol: names,
    exercise: optional(requireChoiceColumn(['european', 'american'])),
  };
}
