// Dates, durations and times of day. It follows tables/dates.py and tables/durations.py, whose
// patterns come with the page's data. They match templates, in which every digit is 0.

const SECONDS_PER_DAY = 86400;
const MILLISECONDS_PER_DAY = 1000 * SECONDS_PER_DAY;
const toMilliseconds = (seconds) => Math.round(1000 * seconds) / 1000;

// Each parser gives NaN for a text that it cannot read.
function temporalParsers(grammar) {
  const compile = (source) => new RegExp(source, "du");
  const whole = (source) => compile(`^(?:${source})$`);
  const [dates, durations] = [grammar.dates.map(whole), grammar.durations.map(whole)];
  const [clock, timeInDate, weekday] = [whole(grammar.clock), compile(grammar.timeInDate), compile(grammar.weekday)];

  // The named groups, with digits as numbers, and the text with the match blanked. Or null.
  function search(pattern, text) {
    const match = pattern.exec(text.replace(/\d/g, "0"));
    if (!match) return null;
    const parts = { rest: text.slice(0, match.index) + " ".repeat(match[0].length) + text.slice(match.index + match[0].length) };
    for (const [name, found] of Object.entries(match.groups ?? {})) {
      if (!found) continue;
      const written = text.slice(...match.indices.groups[name]);
      parts[name.replace(/_2$/, "")] = /^0+$/.test(found) ? Number(name === "fraction" ? `.${written}` : written) : written;
    }
    return { ...parts, isShort: match.groups?.year?.length === 2 && !parts.era };
  }
  const firstOf = (patterns, text) => patterns.reduce((found, pattern) => found ?? search(pattern, text), null);
  const tidy = (text) => normaliseText(text).toLowerCase();

  function toSeconds({ hour, minute, second, fraction, half }) {
    if ((minute >= 60 && hour >= 0) || (second >= 60 && minute >= 0)) return NaN;
    const hours = half && hour <= 12 ? (hour % 12) + 12 * /^(p|午後|오후)/.test(half) : hour;
    return 3600 * (hours ?? 0) + 60 * (minute ?? 0) + (second ?? 0) + (fraction ?? 0);
  }

  function duration(text) {
    const parts = firstOf(durations, tidy(text));
    if (!parts || !/\d/.test(tidy(text))) return NaN;
    return toMilliseconds((toSeconds(parts) + SECONDS_PER_DAY * (parts.days ?? 0)) * (parts.sign === "-" ? -1 : 1));
  }

  function time(text) {
    const parts = search(clock, tidy(text));
    return parts ? toMilliseconds(toSeconds(parts)) : NaN;
  }

  // The seconds that put a time on the clock of the column's zone. Summer time needs none.
  function zoneShift({ utc, zone_sign: sign, zone_hour: hour = 0, zone_minute: minute = 0 }, utcOffset) {
    if (!(utc || sign) || typeof utcOffset !== "number") return 0;
    const shift = utcOffset - (sign === "-" ? -1 : 1) * (3600 * hour + 60 * minute);
    return Math.abs(shift) > 3600 ? shift : 0;
  }

  function dateParts(text, utcOffset) {
    const clockParts = search(timeInDate, tidy(text));
    const withoutTime = clockParts?.rest ?? tidy(text);
    const parts = firstOf(dates, search(weekday, withoutTime)?.rest ?? withoutTime);
    if (!parts) return {};
    const named = grammar.monthNames.filter((names) => ` ${names}`.includes(` ${parts.name}`));
    if (named.length === 1) parts.month = grammar.monthNames.indexOf(named[0]) + 1;
    if (parts.quarter) parts.month = 3 * parts.quarter - 2;
    if (parts.era) parts.year = grammar.eras[parts.era] + (Number(parts.year) || 1); // 元年 is the first year
    return { ...parts, seconds: toSeconds(clockParts ?? {}), shift: zoneShift(clockParts ?? {}, utcOffset) };
  }

  function toDays({ year, month, day = 1, first, second_part: second, isShort, seconds, shift }, dayFirst) {
    if (first !== undefined) [day, month] = dayFirst ? [first, second] : [second, first];
    const date = new Date(0);
    date.setUTCFullYear(year + (isShort ? (year <= grammar.lastShortYear ? 2000 : 1900) : 0), month - 1, day);
    // A Date takes 30 February for a day in March.
    if (date.getUTCMonth() !== month - 1 || seconds > SECONDS_PER_DAY) return NaN;
    return (date.getTime() + Math.round(1000 * (seconds + shift))) / MILLISECONDS_PER_DAY;
  }

  // Whether texts like 24/05/31 are year, month and day: days vary more than years do.
  function startWithYear(short) {
    const distinct = (name) => new Set(short.map((parts) => parts[name])).size;
    const canBe = short.every(({ first, second_part: second, year }) => first > 12 && second <= 12 && year >= 1 && year <= 31);
    return canBe && (short.every(({ first }) => first > 31) || distinct("year") > 2 * distinct("first"));
  }

  // Returns the days, and the first text whose order of day and month nothing settles, if any.
  function dateColumn(texts, givenDayFirst, utcOffset) {
    const rows = texts.map((text) => dateParts(text, utcOffset));
    const short = rows.filter(({ isShort, first }) => isShort && first !== undefined);
    if (startWithYear(short)) {
      for (const parts of short) Object.assign(parts, { year: parts.first, month: parts.second_part, day: parts.year, first: undefined });
    }
    const [byDay, byMonth] = [true, false].map((dayFirst) => rows.map((parts) => toDays(parts, dayFirst)));
    const lead = byMonth.filter(Number.isNaN).length - byDay.filter(Number.isNaN).length;
    const dayFirst = lead ? lead > 0 : (givenDayFirst ?? (rows.some(({ mark }) => mark === ".") || null));
    if (dayFirst !== null) return { days: dayFirst ? byDay : byMonth };

    const isAmbiguous = (row) => Math.abs(byDay[row] - byMonth[row]) > 0;
    const days = byDay.map((day, row) => (isAmbiguous(row) ? NaN : Number.isNaN(day) ? byMonth[row] : day));
    return { days, ambiguous: texts.find((_, row) => isAmbiguous(row)) };
  }

  return { duration, time, dateColumn, date: (text, { dayFirst, utcOffset }) => dateColumn([text], dayFirst, utcOffset).days[0] };
}

function formatDate(days) {
  const iso = new Date(Math.round(days * MILLISECONDS_PER_DAY)).toJSON() ?? "";
  return iso.slice(0, 19).replace("T", " ").replace(/( 00:00)?:00$/, "");
}

function formatDuration(seconds) {
  const [hours, minutes, rest] = splitSeconds(Math.abs(seconds));
  return `${seconds < 0 ? "-" : ""}${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${rest}`;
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
