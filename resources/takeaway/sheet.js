// Reads rows pasted from a spreadsheet, as the app reads a file to classify. It follows
// tables/matching.py, tables/reading/{preview,numeric}.py and each column type's `parse_cells`.

const MAX_TITLE_LINES = 10;
const UNKNOWN_CATEGORY = -1;
const CURRENCY = "(?:[A-Z]{1,2}\\$|\\p{Sc})";
const QUANTITY = new RegExp(
  `^(-?)(${CURRENCY}?) ?([+-]?[.,]?\\d[\\d.,' ’]{0,40}?(?:[eE][+-]?\\d+)?) ?` +
    `(\\p{Sc}|[%‰°"]|°?\\p{L}{1,7}[23.]?(?:/\\p{L}{1,4}[23]?)?|)$`,
  "u",
);
const IN_BRACKETS = new RegExp(`^(${CURRENCY}?) ?\\( ?(.*\\d.*?) ?\\)$`, "u");

// Why a block cannot be read, in words for the user.
class SheetProblem extends Error {}

// A spreadsheet puts a cell in quotes only if it holds a line break, a tab or a quote.
function splitCells(text, isOneColumn) {
  const separator = isOneColumn || text.includes("\t") ? "\t" : text.includes(";") ? ";" : ",";
  const cell = new RegExp(`(?:"((?:[^"]|"")*)"|([^${separator}\\n]*))(${separator}|\\n)`, "gy");
  const rows = [];
  let row = [];
  for (const [, quoted, bare, end] of text.replace(/\r\n?/g, "\n").replace(/\n*$/, "\n").matchAll(cell)) {
    row.push(cleanText(bare ?? quoted.replaceAll('""', '"')));
    if (end === "\n") {
      rows.push(row);
      row = [];
    }
  }
  return rows;
}

// Equal for spellings that differ only in case, spaces, width or a final full stop. AA and Aa are genotypes.
function categoryKey(text) {
  const key = cleanText(text).normalize("NFKC").replaceAll(" ", "");
  const folded = /^(([a-z])\2)+$/i.test(key) ? key : key.toUpperCase().toLowerCase();
  return folded.replace(/\.$/, "") || folded;
}

const nameKey = (name) => categoryKey(name.toLowerCase()).replace(/[^\p{L}\p{N}]/gu, "") || name;

// From [value, text] pairs to a function that gives a text's value, or undefined.
function categoryLookup(pairs) {
  const exact = new Map(pairs.map(([value, text]) => [text, value]));
  const alike = new Map(pairs.map(([value, text]) => [categoryKey(text), value]).reverse());
  return (text) => exact.get(text) ?? alike.get(categoryKey(text)) ?? exact.get(text.replace(/^'/, ""));
}

// A number's digits with their sign, and its unit. A bound such as <0.05 counts as its limit.
function splitQuantity(cell) {
  const text = normaliseText(cell).replace(/^([<>]=?|[≤≥≦≧]) ?/, "").replace(/^[▲△▼▽] ?/, "-").replace(IN_BRACKETS, "-$1$2");
  const [, minus, currency, digits, unit] = text.match(QUANTITY) ?? [];
  return digits ? { digits: minus + digits.trim(), unit: (currency + unit).replace(/\.$/, "") } : null;
}

// The decimal mark that most of these cells can only have, or `otherwise`.
function decimalMark(cells, otherwise) {
  let lead = 0;
  for (const cell of cells) {
    const digits = /[.,]/.test(cell) && splitQuantity(cell)?.digits;
    if (digits) lead += (parseWithDecimal(digits, ".") !== null) - (parseWithDecimal(digits, ",") !== null);
  }
  return lead ? (lead > 0 ? "." : ",") : otherwise;
}

function medianMagnitude(numbers) {
  const magnitudes = numbers.filter(Boolean).map(Math.abs).sort((a, b) => a - b);
  return magnitudes[magnitudes.length >> 1] ?? 0;
}

// Each column reader returns values: NaN for a missing one, and null for a cell that it cannot read.
function sheetReader({ fields, missingTexts, paste }, notations) {
  const { strings } = paste;
  const isBlank = (cell) => isMissing(cell, missingTexts);
  const isNoAmount = (cell) => isBlank(cell) || paste.noAmountTexts.includes(normaliseText(cell).toLowerCase());
  const unread = (cell) => (isNoAmount(cell) ? NaN : null);
  const fail = (template, values) => {
    throw new SheetProblem(formatText(template, values));
  };

  function readNumbers(cells, field, { decimal, heading }) {
    const mark = decimalMark(cells, decimal);
    const quantities = cells.map(splitQuantity);
    const counts = new Map();
    for (const each of quantities) if (each?.unit) counts.set(each.unit.toLowerCase(), (counts.get(each.unit.toLowerCase()) ?? 0) + 1);
    const [unit = ""] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
    const ownUnit = field.isPercentage ? "%" : field.sheetUnit;
    const isConvertible = unit === "%" && field.isInHundredths;
    if (unit && ownUnit && unit !== ownUnit.toLowerCase() && !isConvertible) fail(strings.otherUnit, { column: field.name, unit: ownUnit, text: unit });

    let numbers = quantities.map((each, row) => {
      if (!each || (each.unit && each.unit.toLowerCase() !== unit)) return unread(cells[row]);
      return parseWithDecimal(each.digits, mark) ?? parseWithDecimal(each.digits, mark === "." ? "," : ".");
    });
    const negatives = new Set(numbers.filter((number) => number < 0));
    if (negatives.size === 1 && paste.sentinels.some((each) => negatives.has(each))) numbers = numbers.map((number) => (number < 0 ? NaN : number));

    // Beside 27%, a bare 35 is 35%, and so is a bare 0.35.
    const hasSign = (row) => quantities[row]?.unit === "%";
    const [signed, bare] = [true, false].map((wanted) => medianMagnitude(numbers.filter((_, row) => hasSign(row) === wanted)));
    const saysPercent = field.isPercentage && /[%％]|(^|[^a-z])(pct|percent(age)?)(?![a-z])/i.test(heading);
    if (unit !== "%" && !(saysPercent && bare > 1)) return numbers;
    const areBareInHundredths = unit !== "%" || bare > (signed / 10 || 1);
    return numbers.map((number, row) => number && shiftPoint(number, 2 * (field.isInHundredths - (hasSign(row) || areBareInHundredths))));
  }

  function readTemporal(cells, field, { dayFirst }) {
    const { parse, parseColumn } = notations[field.notation];
    if (!parseColumn) return cells.map((cell) => parse(cell, field, missingTexts) ?? unread(cell));
    const { days, ambiguous } = parseColumn(cells, dayFirst ?? field.dayFirst, field.utcOffset);
    if (ambiguous) {
      throw Object.assign(new SheetProblem(formatText(strings.whichOrder, { column: field.name, text: ambiguous })), { asksOrder: true });
    }
    return days.map((day, row) => (Number.isNaN(day) ? unread(cells[row]) : day));
  }

  function readChoices(cells, { choices }) {
    const find = categoryLookup(choices);
    // A spreadsheet may show the category 1 as 1.0.
    const asNumber = (cell) => find(String(parseWithDecimal(cell, ".") ?? parseWithDecimal(cell, ",") ?? cell));
    return cells.map((cell) => find(cell) ?? (isBlank(cell) ? NaN : (asNumber(cell) ?? UNKNOWN_CATEGORY)));
  }

  // It splits at the separator that gives most known options, and passes over the others.
  function readChecklists(cells, { options }) {
    const find = categoryLookup(options);
    return cells.map((cell) => {
      const splits = paste.optionSeparators.map((separator) => cell.split(separator).map((part) => find(cleanText(part))).filter(Boolean));
      return sum([...new Set(splits[argmax(splits.map((bits) => bits.length))])]) || NaN;
    });
  }

  function readColumn(cells, field, options) {
    if (field.control !== "number") return (field.control === "choice" ? readChoices : readChecklists)(cells, field);
    return (field.notation === "number" ? readNumbers : readTemporal)(cells, field, options);
  }

  // Each field's place in a row of names, or -1. The file's own name comes before the one on screen.
  function matchNames(row) {
    const keys = row.map(nameKey);
    const place = (name) => (!name ? -1 : row.includes(name) ? row.indexOf(name) : keys.indexOf(nameKey(name)));
    return fields.map(({ sheetName, name }) => (place(sheetName) < 0 ? place(name) : place(sheetName)));
  }

  function findHeader(rows) {
    const matches = rows.slice(0, MAX_TITLE_LINES).map(matchNames);
    const counts = matches.map((positions) => positions.filter((position) => position >= 0).length);
    const line = argmax(counts);
    // In a row of data, a cell may happen to equal a column's name.
    const holdsNumbers = rows[line].some((cell) => PLAIN.test(cell));
    if (!counts[line] || (holdsNumbers && counts[line] <= fields.length / 2)) return null;
    const absent = fields.filter((_, f) => matches[line][f] < 0);
    if (absent.length) fail(strings.missingColumns, { columns: listNames(absent) });
    return { line, positions: matches[line] };
  }

  // Without names, the block may be laid out as the training table was, or lack its other columns.
  function matchByPosition(rows) {
    const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
    const fits = (some, position, field) => {
      const cells = some.map((row) => row[position] ?? "");
      const canRead = (cell) => (field.notation === "number" ? splitQuantity(cell) : notations[field.notation].parse(cell, { dayFirst: true }, []));
      return field.control !== "number" || cells.some((cell) => canRead(cell) !== null) || cells.every(isNoAmount);
    };
    // Row numbers in front must not be taken for the first measurement.
    const isNumbered = width > fields.length && rows.length > 2 && rows.every((row, i) => row[0] - i === Number(rows[0][0]));
    const shifted = paste.layouts.map(({ count, positions }) => ({ count: count + 1, positions: positions.map((each) => each + 1) }));
    const layouts = isNumbered ? [...paste.layouts.filter(({ positions }) => !positions.includes(0)), ...shifted] : paste.layouts;
    const layout = layouts.find(({ count, positions }) => count === width && fields.every((field, f) => fits(rows, positions[f], field)));
    if (!layout) fail(strings.columnCount, { found: width, expected: fields.length, columns: listNames(fields) });

    const numeric = [...fields.keys()].filter((f) => fields[f].control === "number");
    const hasOtherHeader = numeric.length && numeric.every((f) => !fits(rows.slice(0, 1), layout.positions[f], fields[f]));
    if (hasOtherHeader && fields.some(({ sheetName }) => sheetName)) fail(strings.missingColumns, { columns: listNames(fields) });
    return { line: hasOtherHeader ? 0 : -1, positions: layout.positions, isByPosition: true };
  }

  // `rows` has an entry for each pasted line, so that the answers line up: values, or null if it holds none.
  return (text, dayFirst) => {
    const cells = splitCells(text, fields.length === 1);
    const { line: headerLine, positions, isByPosition } = findHeader(cells) ?? matchByPosition(cells);
    const lines = [...cells.keys()].filter((line) => line > headerLine && cells[line].some(Boolean));
    const seenDecimal = decimalMark(lines.flatMap((line) => cells[line]), "");
    const cellsOf = (f) => lines.map((line) => cells[line][positions[f]] ?? "");
    // Three decimals after a point are everyday, so only a comma leaves the mark in doubt.
    const hasCommas = fields.some(({ notation }, f) => notation === "number" && cellsOf(f).some((cell) => cell.includes(",")));
    const decimal = seenDecimal || (hasCommas && paste.hasDecimalCommas ? "," : ".");

    const rows = cells.map(() => null);
    for (const line of lines) rows[line] = [];
    const notes = fields.flatMap((field, f) => {
      const column = cellsOf(f);
      const values = readColumn(column, field, { decimal, dayFirst, heading: cells[headerLine]?.[positions[f]] ?? "" });
      values.forEach((value, i) => rows[lines[i]].push(value ?? NaN));
      const isOdd = (value) => value === null || (field.control === "choice" && value === UNKNOWN_CATEGORY);
      const first = values.findIndex(isOdd);
      const template = field.control !== "choice" ? strings.unreadable : field.hasPool ? strings.pooled : strings.unknown;
      const details = { column: field.name, text: column[first]?.slice(0, 40), line: lines[first] + 1, count: values.filter(isOdd).length };
      return first < 0 ? [] : [formatText(template, details)];
    });
    if (isByPosition) notes.unshift(formatText(strings.byPosition, { columns: listNames(fields) }));
    return { cells, rows, headerLine, notes, decimal: seenDecimal || (hasCommas ? decimal : "") };
  };
}

const listNames = (fields) => fields.slice(0, 12).map(({ name }) => name).join(", ") + (fields.length > 12 ? ", …" : "");
