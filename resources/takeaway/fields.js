// The form. Each field has `read()`, which gives null for text that is no number, and `set(value)`.

const MAX_VISIBLE_FIELDS = 8;

function addFields({ fields, map, missingTexts }, onChange) {
  const isFolded = fields.length > MAX_VISIBLE_FIELDS + 2;
  byId("more").hidden = !isFolded;
  return fields.map((field, f) => {
    const isVisible = !isFolded || f < MAX_VISIBLE_FIELDS - 2 || map?.features.includes(f);
    const row = add(byId(isVisible ? "fields" : "more"), "div", { className: "field" });
    const id = `measurement${f}`;
    add(row, "label", { textContent: field.name, htmlFor: id });
    const control = field.categories ? addCategoryField(row, id, field, onChange) : addNumericField(row, id, field, missingTexts, onChange);
    control.set(field.start);
    return control;
  });
}

function addCategoryField(row, id, { categories, blank }, onChange) {
  const choice = add(row, "select", { id, oninput: onChange });
  for (const [index, category] of [...categories, [NaN, blank]]) choice.add(new Option(category, index));
  return {
    read: () => (choice.value ? Number(choice.value) : NaN),
    set: (index) => (choice.value = index),
  };
}

function addNumericField(row, id, field, missingTexts, onChange) {
  const { first, last, step } = field.slider;
  const end = add(row, "span");
  const box = add(end, "input", { id, type: "text", autocomplete: "off" });
  // A phone's number pad has no minus.
  if (first >= 0) box.inputMode = "decimal";
  add(end, "span", { textContent: field.unit, className: "unit muted" });
  const slider = add(row, "input", { type: "range", min: 0, max: last - first, ariaLabel: field.name });

  const read = () => parseNumber(box.value, field, missingTexts);
  const formatValue = (value) => (field.isPercentage ? `${shiftPoint(value, 2)}%` : String(value));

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
  const setNear = (value) => set(roundFloatError(Math.round(value / step) * step));

  box.oninput = () => {
    syncSlider();
    onChange();
  };
  slider.oninput = () => {
    setNear((first + slider.valueAsNumber) * step);
    onChange();
  };
  return { read, set, setNear, formatValue };
}
