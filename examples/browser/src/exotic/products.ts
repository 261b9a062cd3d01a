// A form for each kind of product. Its initial terms are relative to the spot, and last a year.
import type { ProductKind } from '@surr/pricing';
import { type Field, parseNumber, splitList } from '../ui/form.ts';

interface ProductForm {
  readonly label: string;
  readonly description: string;
  readonly fields: readonly Field[];
}

/** The library's limit. */
const MAX_TIME_COUNT = 10_000;

/** A list of years or dates, or `12 to 1` for 12 evenly spaced times up to 1 year. */
function parseTimes(text: string): unknown {
  const [, count, end] = (text.match(/^(\d+) to ([\d.]+)$/) ?? []).map(Number);
  if (count <= MAX_TIME_COUNT) return Array.from({ length: count }, (_, i) => (end * (i + 1)) / count);
  return text === 'continuous' || count > MAX_TIME_COUNT ? text : splitList(text).map(parseNumber);
}

/** One number, or one for each observation, of which `-` is never reached. */
function parseLevels(text: string): unknown {
  const levels = splitList(text).map((item) => (item === '-' ? null : parseNumber(item)));
  return levels.length === 1 ? levels[0] : levels;
}

function createNumberField(name: string, label: string, value = '', hint = ''): Field {
  return { name, label, value, hint, parse: parseNumber };
}

function createTimesField(name: string, label: string, value: string, suffix = ''): Field {
  return {
    name,
    label,
    value,
    hint: `Years or dates, or “12 to 1” for 12 times up to 1 year${suffix}`,
    parse: parseTimes,
  };
}

/** A `custom` product has a function for its payoff, and so has no form. */
export function listProductForms(spot: number): Record<Exclude<ProductKind, 'custom'>, ProductForm> {
  const formatLevel = (moneyness: number): string => String(Number((moneyness * spot).toPrecision(3)));
  const type: Field = { name: 'type', label: 'Type', choices: ['put', 'call'] };
  const expiry = createNumberField('expiry', 'Expiry', '1', 'Years, or a date');
  const option = [type, createNumberField('strike', 'Strike', formatLevel(1)), expiry];
  const createNotional = (value = '1'): Field => createNumberField('notional', 'Notional', value);
  const start = createNumberField('start', 'Start', '', 'Today by default');
  const pastFixings: Field = {
    name: 'pastFixings',
    label: 'Past fixings',
    hint: 'The spot at each time that has passed',
    parse: (text) => splitList(text).map(parseNumber),
  };
  const createLevelsField = (name: string, label: string, value: string): Field => ({
    ...{ name, label, value, parse: parseLevels },
    hint: 'One, or one for each observation',
  });
  return {
    autocallable: {
      label: 'Autocallable',
      description:
        'Pays a coupon at or over the coupon barrier, and redeems at or over the autocall barrier. At the end it loses with the spot if that is under the knock-in barrier.',
      fields: [
        createTimesField('observations', 'Observations', '0.25, 0.5, 0.75, 1'),
        createLevelsField('autocallBarrier', 'Autocall barrier', '100%'),
        createLevelsField('couponBarrier', 'Coupon barrier', '80%'),
        createLevelsField('coupon', 'Coupon', '2%'),
        { name: 'memory', label: 'Memory', choices: ['yes', 'no'], parse: (text) => text === 'yes' },
        createNumberField('knockInBarrier', 'Knock-in barrier', '70%'),
        createNumberField('initialLevel', 'Initial level', '', "Today's spot by default"),
        pastFixings,
        createNotional('100'),
      ],
    },
    barrier: {
      label: 'Barrier',
      description: 'A European that is knocked in or out if the spot is observed at or beyond the barrier.',
      fields: [
        ...option,
        createNumberField('barrier', 'Barrier', formatLevel(0.8)),
        { name: 'direction', label: 'Direction', choices: ['down', 'up'] },
        { name: 'knock', label: 'Knock', choices: ['in', 'out'] },
        createTimesField('observations', 'Observations', 'continuous', '; or continuous'),
        createNumberField('rebate', 'Rebate'),
        pastFixings,
        createNotional(),
      ],
    },
    asian: {
      label: 'Asian',
      description: 'Pays the average of the fixings against the strike.',
      fields: [
        ...option,
        createTimesField('fixings', 'Fixings', '12 to 1'),
        { name: 'average', label: 'Average', choices: ['arithmetic', 'geometric'] },
        pastFixings,
        createNotional(),
      ],
    },
    cliquet: {
      label: 'Cliquet',
      description: 'Pays the sum of the locally clamped returns, globally clamped. An empty limit does not apply.',
      fields: [
        createTimesField('fixings', 'Fixings', '12 to 1'),
        start,
        createNumberField('localFloor', 'Local floor', '-2%'),
        createNumberField('localCap', 'Local cap', '2%'),
        createNumberField('globalFloor', 'Global floor', '0%'),
        createNumberField('globalCap', 'Global cap'),
        pastFixings,
        createNotional('100'),
      ],
    },
    varianceSwap: {
      label: 'Variance swap',
      description:
        'Pays the annualised squared log returns less the square of the strike. The notional is in variance.',
      fields: [
        createTimesField('fixings', 'Fixings', '52 to 1'),
        start,
        createNumberField('strike', 'Strike', '20%', 'A vol'),
        createNumberField('cap', 'Cap', '', 'A vol'),
        pastFixings,
        createNotional('10000'),
      ],
    },
    forwardStart: {
      label: 'Forward start',
      description: 'A European whose strike is set at the start, as a ratio to the spot.',
      fields: [
        type,
        createNumberField('strikeRatio', 'Strike ratio', '100%'),
        { ...start, value: '0.5', hint: expiry.hint },
        expiry,
        pastFixings,
        createNotional(),
      ],
    },
    digital: {
      label: 'Digital',
      description: 'Pays the notional if the option ends in the money.',
      fields: [...option, createNotional('100')],
    },
    american: {
      label: 'American',
      description: "May be exercised at any time, under the fit's own dynamics.",
      fields: [...option, createNotional()],
    },
    european: {
      label: 'European',
      description: "Priced at the fit's implied vol.",
      fields: [...option, createNotional()],
    },
  };
}
