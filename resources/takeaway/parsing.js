// Parses a typed number as the app does. It follows ColumnSpec.parse and tables/cells.py.

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = {
  ".": /^[+-]?[1-9]\d{0,2}(([, '’]\d{3})+|(,\d\d)+,\d{3})(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}([. '’]\d{3})+(,\d*)?$/,
};
const ACCOUNTING_NEGATIVE = /^(?:[▲△▼▽] ?([.,]?\d.*)|\( ?([.,]?\d[\d.,' ]*%?)\))$/;
const SPREADSHEET_ERROR = new RegExp(
  "^(#[¡¿]?\\p{L}[\\p{L}\\d_/. ]{1,16}[!?]|err:\\d{3}|#{3,}" +
    "|#(n/?a|nv|n/[bd]|n\\.d|н/д|i/t|saknas|puuttuu|yok|hiányzik|není_k_dispozici|δ/υ))$",
  "u",
);

// Returns NaN for a missing value, and null for text that is not a number.
function parseNumber(typed, field, missingTexts) {
  const normalised = normaliseText(typed);
  if (isMissing(typed, missingTexts)) return NaN;
  const text = normalised.replace(ACCOUNTING_NEGATIVE, "-$1$2").trim();
  const digits = text.replace(/ ?%$/, "");
  const [likelier, other] = text.includes(".") ? ".," : ",.";
  const number = parseWithDecimal(digits, likelier) ?? parseWithDecimal(digits, other);
  if (number === null || digits === text) return number;
  return field.isInHundredths && /[%％]\s*$/.test(typed) ? number : shiftPoint(number, -2);
}

function isMissing(typed, missingTexts) {
  const lowerCase = normaliseText(typed).toLowerCase();
  return typed !== "Na" && (missingTexts.includes(lowerCase) || SPREADSHEET_ERROR.test(lowerCase));
}

function cleanText(typed) {
  const tidy = typed.normalize("NFC").replace(/[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]/g, "").replace(/\s+/g, " ").trim();
  return tidy.replace(/^(['"])(.*)\1$/, "$2").trim();
}

const normaliseText = (typed) => cleanText(typed).normalize("NFKC").replaceAll("−", "-").replaceAll("。", ".").replace(/(?!\d)\p{Nd}/gu, digitValue);

// Every script's digits stand in a row, from its zero.
function digitValue(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
  return before % 10;
}

function parseWithDecimal(text, decimal) {
  if (GROUPED[decimal].test(text)) text = text.replace(new RegExp(`[^\\d+\\-${decimal}]`, "g"), "");
  if (decimal === ",") text = text.replaceAll(".", "!").replaceAll(",", ".");
  return PLAIN.test(text) && Number.isFinite(Number(text)) ? Number(text) : null;
}

// Exactly as if typed so: 27.3 / 100 is not quite 0.273.
function shiftPoint(number, places) {
  const [digits, exponent] = number.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) + places}`);
}

// A comma may be a decimal mark or group thousands. Where only one reading is plausible, it is meant.
// It follows `settle_thousands`.
function parseInRange(typed, field, missingTexts) {
  const number = parseNumber(typed, field, missingTexts);
  const text = normaliseText(typed);
  if (!/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) return number;
  const isTrusted = (value) => value >= field.trustedRange[0] && value <= field.trustedRange[1];
  const isTooFine = text.includes(",") && field.isWhole;
  const thousands = shiftPoint(number, 3);
  return isTrusted(thousands) && (isTooFine || !isTrusted(number)) ? thousands : number;
}

// For each notation, `parse` works as `parseNumber` does, and `format` is its inverse.
function makeNotations(grammar) {
  const parsers = temporalParsers(grammar);
  const temporal = (parse, format) => ({
    format,
    parse: (typed, field, missingTexts) => {
      const value = parse(typed, field);
      return Number.isNaN(value) && !isMissing(typed, missingTexts) ? null : value;
    },
  });
  return {
    number: { parse: parseInRange, format: (value, field) => (field.isPercentage ? `${shiftPoint(value, 2)}%` : String(value)) },
    date: { ...temporal(parsers.date, formatDate), parseColumn: parsers.dateColumn },
    duration: temporal(parsers.duration, formatDuration),
    time: temporal(parsers.time, formatTime),
  };
}
