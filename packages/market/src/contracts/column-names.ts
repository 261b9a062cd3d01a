// The column names that brokers and desks use. Lists of names are normalized by `toColumnKey`. Patterns are tested
// against a name as lower-case words.

/** `expiry` holds dates or years; `years` and `days` state their unit. */
export const FIELD_NAMES = {
  type: 'callput putcall callorput putorcall cpflag pcflag cp pc right optionright putcallind putcallindicator',
  spot: 'spot spotprice underlyingprice underlyinglast undprice stockprice',
  strike: 'strike k strikeprice strikepx exerciseprice',
  expiry:
    'expiry expiration expirydate expirationdate exp expdate expiredate expmat lasttradedateorcontractmonth maturity maturitydate timetoexpiry timetomaturity ttm t tau',
  years: 'years expiryyears maturityyears yearstoexpiry yearstomaturity timetoexpiryyears',
  days: 'days dte calendardays daysleft expirydays maturitydays daystoexp daystoexpiry daystoexpiration daystomaturity timetoexpirydays',
  rate: 'rate r interestrate riskfreerate riskfree',
  dividend: 'dividend q div divyield dividendyield',
  vol: 'vol volatility impliedvol impliedvolatility iv',
  price: 'price optionprice premium',
  exercise:
    'exercise exercisestyle exercisetype exstyle exerstyle optionstyle americaneuropean europeanamerican amereuro ae',
  quantity:
    'quantity qty qtyquantity position pos units contracts lots size shares netqty netquantity netposition netpos positionqty positionquantity positionsize signedquantity numcontracts numberofcontracts noofcontracts ofcontracts ncontracts contractcount numlots nooflots tradeqty tradequantity tradesize openqty openquantity quantitycontracts',
  side: 'side bs buysell buyorsell boughtsold bsflag buysellflag buysellindicator ls longshort longorshort direction action instruction sign tradeside orderside dealside positionside tradeaction orderaction tradedirection bsind',
  multiplier:
    'multiplier mult contractmultiplier pricemultiplier contractsize lotsize contractunit pointvalue sharespercontract',
  root: 'root optionroot rootsymbol tradingclass',
  underlying: 'underlyingsymbol underlyingticker underlyingasset underlier underlyer undsymbol undsym stocksymbol',
  symbol:
    'symbol sym optionsymbol optioncode financialinstrument occ occsymbol osi osisymbol contractsymbol localsymbol instrumentname',
  /** Whether a row is an option, a stock, a future or cash. Its names are all ambiguous. */
  assetClass: '',
  /** Free text that may name an option or a future. */
  description: '',
  /** Whether a row is a position, or one of its tax lots. */
  detail: 'levelofdetail datadiscriminator',
  settlement: 'settlement settlementtype settlementstyle settlementtime ampm amsettlement',
} as const;

export type ColumnField = keyof typeof FIELD_NAMES;

/**
 * Names that map to a field only if their cells parse as it: `Position` may be 10 or Short, and `Type` Put or Margin.
 */
export const AMBIGUOUS_NAMES: Readonly<Partial<Record<ColumnField, string>>> = {
  type: 'type optiontype opttype contracttype instrumenttype side kind payoff option product instrument position',
  assetClass:
    'type kind class product producttype optiontype contracttype instrument instrumenttype securitytype sectype assettype assetclass assetcategory',
  exercise: 'style type optiontype opttype contracttype kind product producttype',
  side: 'position pos positiontype type dir way trade tradetype dealtype ordertype transaction transactiontype transtype txntype transcode activity',
  underlying: 'underlying und undl ticker stock asset index',
  symbol: 'instrument security contract contractname option product ticker',
  description:
    'description desc securitydescription name instrument security contract contractname option product position',
};

/** Possible synonyms of an optional field. They are rejected if no other column and no `given` value supplies it. */
export const POSSIBLE_SYNONYMS: Readonly<Partial<Record<ColumnField, RegExp>>> = {
  quantity: /^(amount|amt|volume|count|n|holdings?|held|balance|net|filled|lot|(notional|nominal|face) value)$/,
  multiplier: /^(contract|tick) value$/,
  rate: /\b(rates?|rf|(?<!open )interest|sofr|libor)\b/,
  dividend: /\b(divs?|dividend|yield)\b/,
  underlying: /^(underlying|und)\b.*\b(name|code|index|security)$|\b(ticker|symbol)$/,
};

/** Words that mark a label or a reported figure, as in `Position ID` and `Days Held`. */
export const DESCRIPTIVE_NAME: RegExp =
  /\b(id|ref|name|notes?|comments?|remarks?|memo|tags?|label|desc|description|trader|broker|desk|book|account|portfolio|strategy|counterparty|region|exchange(?! rate)|venue|status|effect|date|value|pn ?l|p l|gain|loss|change|cost|price|bid|ask|delta|gamma|vega|theta|rho|held|currency|ccy|days open|tick size)\b/;

/** Words that make the cells of a `DESCRIPTIVE_NAME` a possible side or style, as in `Broker Side`. */
export const SIDE_OR_STYLE_NAME: RegExp = /\b(side|direction|action|buy|sell|b s|style|exercise)\b/;

/** An option in free text, such as `NDX 15MAR24 4500 P` or `SPX US 03/15/24 P4500 Index`. The ticker is first. */
export const OPTION_DESCRIPTION: RegExp =
  /^(?!(?:PUT|CALL|LONG|SHORT|BUY|SELL|OPT|OPTION|JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC) )[A-Z]{2,6} (?=.*\d).*(?<![A-Za-z&])(?:[CP]|[Cc]all|[Pp]ut|CALL|PUT)(?![A-Za-z])/;

/** A contract term that has no field. Its column is accepted if every cell matches `neutralCell`. */
export interface UnsupportedTerm {
  readonly name: RegExp;
  readonly neutralCell: RegExp;
  /** It applies only to tables that have this field. */
  readonly field?: ColumnField;
  /** Whether it applies to a `DESCRIPTIVE_NAME` too. */
  readonly overridesDescriptive?: boolean;
}

const EMPTY = '|-+|n/?a|nan|null|none';
const ZERO = new RegExp(`^(${EMPTY}|no?|false|0+([.,]0+)?%?)$`, 'i');
const ONE = new RegExp(`^(${EMPTY}|1([.,]0+)?|100([.,]0+)?%)$`, 'i');
const BLANK = new RegExp(`^(${EMPTY})$`, 'i');
const VANILLA = new RegExp(
  `^(${EMPTY}|((plain|vanilla|standard|listed|otc|equity|index|stock|etf|and|options?|opt|optidx|optstk|derivative|cash|margin|financing)([ _-]|$))+)$`,
  'i',
);
const EXOTIC =
  'barrier|knock|digital|binary|asian|bermudan|lookback|cliquet|autocall|quanto|one.?touch|no.?touch|(up|down).and.(in|out)';

/** The first match applies. */
export const UNSUPPORTED_TERMS: readonly UnsupportedTerm[] = [
  {
    name: new RegExp(
      String.raw`${EXOTIC}|rebate|averaging|\b(ko|ki|trigger|fixings?|coupon|payout|observations?|forward start|strike (2|date)|exercise dates?|(expiry|expiration) time|average (type|method))\b|^(local |global )?(cap|floor)( level| price)?$`,
    ),
    neutralCell: ZERO,
    overridesDescriptive: true,
  },
  {
    name: /^((option|opt|contract|instrument|product|security|sec|asset|payoff) ?)?(type|kind|class|style)$|^(product|payoff)$/,
    neutralCell: VANILLA,
  },
  {
    name: /^(instrument|security|contract|option|structure)$/,
    neutralCell: new RegExp(String.raw`^(?!.*(${EXOTIC}|\b(american|swap|future)\b))`, 'is'),
  },
  {
    name: /\b(forward|fwd|discount|borrow|repo|carry|foreign|dividends|ex (date|div\w*))\b|cash div|div(idend)? (amount|amt|date|time)|^(df|model)$/,
    neutralCell: ZERO,
    field: 'spot',
    overridesDescriptive: true,
  },
  {
    name: /\b(weight|participation|leverage|gearing|factor|scale|fx ?rate(?! to base)|exchange rate|(leg|conversion) ratio)\b|^(ratio|fx)$/,
    neutralCell: ONE,
    field: 'quantity',
  },
  {
    name: /qty|quantity|multiplier|notional|\b(contracts|lots|units|size|position|nominal|face|deliverable|mult|side|direction|buy|sell|bought|sold|long|short|b s)\b/,
    neutralCell: BLANK,
    field: 'quantity',
  },
  { name: /\b(exercise|american|european|strikes?|days|dte|weeks|months|tenor)\b|^term$/, neutralCell: BLANK },
];

/** A cell that names an exotic payoff, in any column. */
export const EXOTIC_CELL: RegExp = new RegExp(`^(${EXOTIC})([ _-]?(in|out|call|put|option))*$`, 'i');
