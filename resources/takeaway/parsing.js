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

function normaliseText(typed) {
  const tidy = typed.replace(/[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]/g, "").replace(/\s+/g, " ").trim();
  const bare = tidy.replace(/^(['"])(.*)\1$/, "$2").trim().normalize("NFKC");
  return bare.replaceAll("−", "-").replaceAll("。", ".").replace(/\p{Nd}/gu, digitValue);
}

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

const MILLISECONDS_PER_DAY = 86400000;

function parseDate(typed, field, missingTexts) {
  const [, day, time = "00:00"] = typed.trim().match(/^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d)?))?$/) ?? [];
  const days = Date.parse(`${day}T${time}Z`) / MILLISECONDS_PER_DAY;
  // Date.parse takes 30 February for a day in March.
  if (day && formatDate(days).startsWith(day)) return days;
  return isMissing(typed, missingTexts) ? NaN : null;
}

function formatDate(days) {
  const iso = new Date(Math.round(days * MILLISECONDS_PER_DAY)).toJSON() ?? "";
  return iso.slice(0, 19).replace("T", " ").replace(/( 00:00)?:00$/, "");
}

function parseDuration(typed, field, missingTexts) {
  if (!/^\d+(:[0-5]\d){1,2}$/.test(typed.trim())) return isMissing(typed, missingTexts) ? NaN : null;
  return typed.split(":").reduce((seconds, part) => 60 * seconds + Number(part), 0);
}

function formatDuration(seconds) {
  const whole = Math.round(seconds);
  const parts = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60, whole % 60].slice(whole < 3600 ? 1 : 0);
  return parts.map((part, nth) => String(part).padStart(nth ? 2 : 1, "0")).join(":");
}

const NOTATIONS = {
  number: {
    parse: parseNumber,
    format: (value, field) => (field.isPercentage ? `${shiftPoint(value, 2)}%` : String(value)),
  },
  date: { parse: parseDate, format: formatDate },
  duration: { parse: parseDuration, format: formatDuration },
};
