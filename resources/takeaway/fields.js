// The form, as tables/column_types/fields.py describes it. Each field has `set(value)`, and
// `read()`, which gives null for unreadable text.

const MAX_VISIBLE_FIELDS = 8;
const MIN_DRAG = 4;
const CONTROLS = { number: addNumberField, choice: addChoiceField, checklist: addChecklistField };

// Dividing gives exactly 0.3, where 3 × 0.1 does not.
const roundToStep = (value, step) => (step < 1 ? Math.round(value / step) / Math.round(1 / step) : Math.round(value / step) * step) + 0;
const onSlider = ({ slider: { first, last, step } }, value) => roundToStep(clip(value, first * step, last * step), step);

// `onEnter(f)` follows typing or choosing. `onSlide(f, value)` must set the value itself.
function addFields({ fields, map, missingTexts }, notations, { onEnter, onSlide }) {
  const isFolded = fields.length > MAX_VISIBLE_FIELDS + 2;
  byId("more").hidden = !isFolded;
  return fields.map((field, f) => {
    const isVisible = !isFolded || f < MAX_VISIBLE_FIELDS - 2 || map?.features.includes(f);
    const row = add(byId(isVisible ? "fields" : "more"), "div", { className: "field" });
    const id = `measurement${f}`;
    add(row, "label", { textContent: field.name, htmlFor: id, className: "label" });
    const numberParts = { ...notations[field.notation], missingTexts, onSlide: (value) => onSlide(f, value) };
    const control = CONTROLS[field.control](row, id, field, () => onEnter(f), numberParts);
    control.set(field.start);
    return control;
  });
}

function addChoiceField(row, id, { choices, blank }, onChange) {
  const choice = add(row, "select", { id, oninput: onChange });
  for (const [index, category] of [...choices, [NaN, blank]]) choice.add(new Option(category, index));
  return {
    read: () => (choice.value ? Number(choice.value) : NaN),
    set: (index) => (choice.value = index),
  };
}

function addChecklistField(row, id, { name, options }, onChange) {
  const list = add(row, "div", { id, className: "checklist", role: "group", ariaLabel: name, oninput: onChange });
  const boxes = options.map(([value, text]) => {
    const label = add(list, "label");
    const box = add(label, "input", { type: "checkbox", value });
    label.append(text);
    return box;
  });
  return {
    read: () => sum(boxes.map((box) => box.checked * box.value)),
    set: (mask) => boxes.forEach((box) => (box.checked = Math.floor(mask / box.value) % 2)),
  };
}

function addNumberField(row, id, field, onChange, { parse, format, missingTexts, onSlide }) {
  const { first, last, step } = field.slider;
  const end = add(row, "span", { className: "entry" });
  const box = add(end, "input", { id, type: "text", autocomplete: "off" });
  // A phone's number pad has no minus.
  if (first >= 0 && field.notation === "number") box.inputMode = "decimal";
  if (field.notation === "date") box.style.width = "9.2em";
  add(end, "span", { textContent: field.unit, className: "unit muted" });
  const rail = add(row, "div", { className: "rail" });
  const track = add(rail, "canvas");
  const slider = add(rail, "input", { type: "range", min: 0, max: last - first, ariaLabel: field.name });

  const read = () => parse(box.value, field, missingTexts);
  const formatValue = (value) => format(value, field);

  function syncSlider() {
    const value = read();
    box.ariaInvalid = value === null;
    if (Number.isFinite(value)) slider.value = value / step - first;
    slider.ariaValueText = `${box.value} ${field.unit}`;
  }
  function set(value) {
    box.value = Number.isNaN(value) ? "" : formatValue(value);
    syncSlider();
  }
  box.oninput = () => {
    syncSlider();
    onChange();
  };
  slider.oninput = () => onSlide(onSlider(field, (first + slider.valueAsNumber) * step));
  followPointer(rail, track, (fraction) => {
    slider.value = fraction * slider.max;
    slider.oninput();
  });
  rail.addEventListener("click", (event) => event.pointerType === "mouse" && slider.focus());
  return { read, set, formatValue, track };
}

// A browser's own slider jumps to a finger that is only scrolling past, so it gets the keyboard
// alone. A tap counts, and so does a drag once it has gone sideways.
function followPointer(rail, track, onMove) {
  let [start, isDragging] = [null, false];
  function move({ clientX }) {
    const { left, width } = track.getBoundingClientRect();
    onMove(clip((clientX - left) / width, 0, 1));
  }
  rail.onpointerdown = (event) => {
    [start, isDragging] = [event, event.pointerType === "mouse"];
    rail.setPointerCapture(event.pointerId);
  };
  rail.onpointermove = (event) => {
    if (!rail.hasPointerCapture(event.pointerId)) return;
    isDragging ||= Math.abs(event.clientX - start.clientX) > Math.max(MIN_DRAG, Math.abs(event.clientY - start.clientY));
    if (isDragging) move(event);
  };
  rail.onpointerup = (event) => rail.hasPointerCapture(event.pointerId) && move(event);
}
