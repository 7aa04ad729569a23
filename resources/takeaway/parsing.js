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

// The year comes first, so the order of day and month is never in doubt.
function parseDate(typed, field, missingTexts) {
  const match = normaliseText(typed).match(/^(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ T](.+))?$/);
  if (!match) return isMissing(typed, missingTexts) ? NaN : null;
  const day = `${match[1]}-${match[2].padStart(2, "0")}-${match[3].padStart(2, "0")}`;
  const [midnight, seconds] = [Date.parse(day), match[4] ? parseTime(match[4], field, []) : 0];
  // Date.parse takes 30 February for a day in March.
  if (seconds === null || seconds > 86400 || formatDate(midnight / MILLISECONDS_PER_DAY) !== day) return null;
  return (midnight + Math.round(1000 * seconds)) / MILLISECONDS_PER_DAY;
}

function formatDate(days) {
  const iso = new Date(Math.round(days * MILLISECONDS_PER_DAY)).toJSON() ?? "";
  return iso.slice(0, 19).replace("T", " ").replace(/( 00:00)?:00$/, "");
}

function parseDuration(typed, field, missingTexts) {
  const match = normaliseText(typed).match(/^(-?)(\d+(?::[0-5]\d){0,2}(?:[.,]\d+)?)$/);
  if (!match) return isMissing(typed, missingTexts) ? NaN : null;
  const seconds = match[2].replace(",", ".").split(":").reduce((total, part) => 60 * total + Number(part), 0);
  return match[1] ? -seconds : seconds;
}

function formatDuration(seconds) {
  const [hours, minutes, rest] = splitSeconds(Math.abs(seconds));
  return `${seconds < 0 ? "-" : ""}${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${rest}`;
}

function parseTime(typed, field, missingTexts) {
  const match = normaliseText(typed).match(/^(\d\d?):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?(?: ?([ap])m)?$/i);
  if (!match) return isMissing(typed, missingTexts) ? NaN : null;
  const [, hour, minute, second = "0", half] = match;
  const hours = half && hour <= 12 ? (hour % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  return 3600 * hours + 60 * minute + Number(second.replace(",", "."));
}

function formatTime(seconds) {
  const [hours, minutes, rest] = splitSeconds(Math.max(seconds, 0));
  return `${twoDigits(hours)}:${twoDigits(minutes)}${rest === "00" ? "" : `:${rest}`}`;
}

const twoDigits = (number) => String(number).padStart(2, "0");

// Hours, minutes, and the seconds as text.
function splitSeconds(seconds) {
  const milliseconds = Math.round(1000 * seconds);
  const rest = (milliseconds % 60000) / 1000;
  return [Math.floor(milliseconds / 3600000), Math.floor(milliseconds / 60000) % 60, `${rest < 10 ? "0" : ""}${rest}`];
}

const NOTATIONS = {
  number: {
    parse: parseNumber,
    format: (value, field) => (field.isPercentage ? `${shiftPoint(value, 2)}%` : String(value)),
  },
  date: { parse: parseDate, format: formatDate },
  duration: { parse: parseDuration, format: formatDuration },
  time: { parse: parseTime, format: formatTime },
};
