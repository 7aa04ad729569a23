// Uses each framed take-away page as a person would, and leaves what it saw as the body's text.

function visit(frame, { rows, typed }) {
  const view = frame.contentWindow;
  const page = view.document;
  const errors = [];
  view.onerror = (message) => errors.push(message);

  const text = (id) => page.getElementById(id)?.textContent;
  const field = (f) => page.getElementById(`measurement${f}`);
  const boxes = (control) => [...control.querySelectorAll("[type=checkbox]")];
  const ticked = (list) => boxes(list).reduce((mask, box) => mask + box.checked * box.value, 0);
  const valueOf = (control) => (boxes(control).length ? String(ticked(control)) : control.value);
  const values = () => [...page.querySelectorAll("[id^=measurement]")].map(valueOf);
  const read = () => ({
    answer: text("answer"),
    reason: text("reason"),
    range: text("range"),
    shares: [...page.querySelectorAll(".bar .track div")].map((bar) => parseFloat(bar.style.width) / 100),
  });
  function enter(control, value) {
    if (boxes(control).length) for (const box of boxes(control)) box.checked = value & box.value;
    else control.value = value;
    control.dispatchEvent(new view.Event("input"));
    return read();
  }

  const start = { ...read(), values: values() };
  const answers = rows.map((row) => row.map((value, f) => enter(field(f), value)).at(-1));
  const { fields, missingTexts } = JSON.parse(text("data"));
  const readings = [fields[0], fields.at(-1)].map((own) =>
    typed.map((each) => String(view.parseNumber(each, own, missingTexts))),
  );

  // From here on the map is drawn at once.
  view.requestAnimationFrame = (draw) => draw();
  start.values.forEach((value, f) => enter(field(f), value));
  const timeline = page.getElementById("timeline");
  const replay = [0, 1, timeline.max].map((nth) => ({ ...enter(timeline, nth), when: text("when"), score: text("score") }));

  const slider = page.querySelector(".field [type=range]");
  const slid = slider && { ...enter(slider, slider.max), values: values() };

  const canvas = page.querySelector("canvas");
  const { left, top, width } = canvas.getBoundingClientRect();
  for (const type of ["pointerdown", "pointerup"]) {
    canvas.dispatchEvent(new view.PointerEvent(type, { clientX: left + width - 7, clientY: top + 7 }));
  }
  const touched = { ...read(), values: values() };

  const { scrollWidth, clientWidth } = page.documentElement;
  const strays = page.querySelectorAll("b, img").length;
  return { start, answers, readings, replay, slid, touched, errors, strays, overflow: scrollWidth - clientWidth };
}

onload = () => {
  const seen = [...document.querySelectorAll("iframe")].map((frame, nth) => {
    try {
      return visit(frame, orders[nth]);
    } catch (error) {
      return { errors: [error.stack] };
    }
  });
  document.body.textContent = JSON.stringify(seen);
};
