// Answers a pasted block of rows, with the columns that the app adds to a classified file.

const MAX_SHOWN_ROWS = 100;
const MIN_ROWS_AT_ONCE = 200;

// The row's cells. A category that training never met counts as missing, unless it joins a pool.
function answerCells(data, task, assess, pasted) {
  const { fields, paste, abstentions } = data;
  const values = maskMissingCodes(fields, pasted);
  const isUnseen = (field, f) => field.control === "choice" && !field.hasPool && values[f] === UNKNOWN_CATEGORY;
  const known = values.map((value, f) => (isUnseen(fields[f], f) ? NaN : value));
  const result = assess(known, abstentionReason(data, known, "novel"));
  const unseen = fields.find(isUnseen);
  const flags = [
    result.abstention && `${paste.strings.notSure} ${result.abstention}`,
    imputationNote(data, values),
    unseen && formatText(abstentions.unseen, unseen),
  ];
  return [...task.sheetCells(result), flags.filter(Boolean).join(" ")];
}

// As in exports/sheets.py: text that a spreadsheet would run gets an apostrophe in front.
function clipboardCell(cell, decimal) {
  if (typeof cell === "number") return String(Number(cell.toPrecision(10))).replace(".", decimal);
  const isFormula = /^'*([\s\x00-\x1f]*[=+\-@＝＋－＠]|[\t\r])/.test(cell) && !PLAIN.test(cell);
  const text = isFormula ? `'${cell}` : cell;
  return /["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function addPasteBox(section, data, task, notations, assess) {
  const { strings, headings } = data.paste;
  const [box, status, copy, answerText] = ["pasted", "pasteStatus", "copy", "answerText"].map(byId);
  const readSheet = sheetReader(data, notations);
  let timer;
  section.hidden = false;
  box.placeholder = data.fields.slice(0, 12).map(({ name }) => name).join("\t");

  function read(dayFirst) {
    clearTimeout(timer);
    copy.hidden = answerText.hidden = byId("dateOrder").hidden = true;
    byId("clearPasted").hidden = !box.value;
    status.textContent = answerText.value = "";
    byId("answerTable").replaceChildren();
    if (!box.value.trim()) return;
    try {
      answerSome(readSheet(box.value, dayFirst), []);
    } catch (problem) {
      if (!(problem instanceof SheetProblem)) throw problem;
      status.textContent = problem.message;
      byId("dateOrder").hidden = !problem.asksOrder;
    }
  }

  // A few rows at a time, so that the page stays alive under a long block.
  function answerSome(sheet, answers) {
    const count = Math.max(MIN_ROWS_AT_ONCE, Math.min(data.pointBudget, 5000));
    for (const values of sheet.rows.slice(answers.length, answers.length + count)) {
      const noAnswer = answers.length === sheet.headerLine ? headings : headings.map(() => "");
      answers.push(values ? answerCells(data, task, assess, values) : noAnswer);
    }
    if (answers.length === sheet.rows.length) return show(sheet, answers);
    status.textContent = percent(answers.length / sheet.rows.length);
    timer = setTimeout(answerSome, 0, sheet, answers);
  }

  function show({ cells, rows, notes, decimal }, answers) {
    const lines = [...rows.keys()].filter((line) => rows[line]);
    const unsure = lines.filter((line) => answers[line].at(-1).startsWith(strings.notSure));
    const summary = formatText(strings.summary, { count: lines.length.toLocaleString("en-US"), unsure: unsure.length.toLocaleString("en-US") });
    status.textContent = [summary, ...notes].join("\n");
    // The answers go back to the spreadsheet that the rows came from, so they take its decimal mark.
    const mark = decimal || ((0.5).toLocaleString().includes(",") ? "," : ".");
    answerText.value = answers.map((row) => row.map((cell) => clipboardCell(cell, mark)).join("\t") + "\n").join("");
    Object.assign(copy, { hidden: !lines.length, textContent: strings.copy });

    const table = add(byId("answerTable"), "table");
    const addRow = (name, texts) => {
      const row = add(table, "tr");
      for (const textContent of texts) add(row, name, { textContent });
    };
    addRow("th", [strings.row, headings[0], headings.at(-1)]);
    for (const line of lines.slice(0, MAX_SHOWN_ROWS)) {
      const [answer, flag] = [answers[line][0], answers[line].at(-1)];
      addRow("td", [`${line + 1}: ${cells[line][0].slice(0, 16)}…`, typeof answer === "number" ? task.formatValue(answer) : answer, flag]);
    }
    if (lines.length > MAX_SHOWN_ROWS) addRow("td", ["…"]);
  }

  box.oninput = () => read();
  byId("dateOrder").querySelectorAll("button").forEach((button, index) => (button.onclick = () => read(index === 0)));
  byId("clearPasted").onclick = () => {
    box.value = "";
    read();
  };
  // Unlike navigator.clipboard, this works from a plain http address too. If it fails, the text stays selected.
  copy.onclick = () => {
    answerText.hidden = false;
    answerText.select();
    answerText.hidden = document.execCommand("copy");
    if (answerText.hidden) copy.textContent = strings.copied;
  };
}
