// Uses each framed take-away page as a person would, and leaves what it saw as the body's text.

function visit(frame, { rows, typed, pastes = [], explores, grams }) {
  const view = frame.contentWindow;
  const page = view.document;
  const errors = [];
  view.onerror = (message) => errors.push(message);

  const text = (id) => page.getElementById(id)?.textContent;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const contents = (element) => element.textContent;
  const field = (f) => page.getElementById(`measurement${f}`);
  const boxes = (control) => [...control.querySelectorAll("[type=checkbox]")];
  const ticked = (list) => boxes(list).reduce((mask, box) => mask + box.checked * box.value, 0);
  const valueOf = (control) => (boxes(control).length ? String(ticked(control)) : control.value);
  const values = () => all("[id^=measurement]").map((_, f) => valueOf(field(f)));
  const read = () => ({
    answer: text("answer"),
    reason: text("reason"),
    range: text("range"),
    percentages: all(".bar output").map(contents),
    card: Object.fromEntries(["weight", "points", "total"].map((name) => [name, all(`.${name}`).map(contents)])),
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
  const pasted = pastes.map(({ block, dayFirst }) => {
    enter(page.getElementById("pasted"), block);
    const asksOrder = !page.getElementById("dateOrder").hidden;
    if (asksOrder && dayFirst !== undefined) all("#dateOrder button")[dayFirst ? 0 : 1].click();
    return { copied: page.getElementById("answerText").value, status: text("pasteStatus"), asksOrder };
  });
  const { fields, missingTexts } = JSON.parse(text("data"));
  const readings = [fields[0], fields.at(-1)].map((own) =>
    typed.map((each) => String(view.parseNumber(each, own, missingTexts))),
  );

  // The tracks and the map are slow, so from here on they are drawn only when they are looked at.
  let draw;
  view.requestAnimationFrame = (callback) => void (draw = callback);
  start.values.forEach((value, f) => enter(field(f), value));
  const timeline = page.getElementById("timeline");
  const notice = () => ({ verdict: text("verdict"), isUnfinished: !page.getElementById("unfinished").hidden });
  const replay = [0, 1, timeline.max].map((nth) => ({ ...enter(timeline, nth), when: text("when"), score: text("score"), ...notice() }));

  // The way back from a paused replay.
  enter(timeline, 0);
  page.getElementById("toEnd").click();

  // Toggling it frees the values that were typed.
  const follow = page.getElementById("follow");
  const restart = () => {
    start.values.forEach((value, f) => enter(field(f), value));
    follow.dispatchEvent(new view.Event("input"));
    draw();
  };
  const pixel = (canvas, x, y) => [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];

  const slider = page.querySelector(".field [type=range]");
  const slid = slider && { ...enter(slider, slider.max), values: values() };
  draw();

  const canvas = page.querySelector("#map canvas");
  function tap(x, y) {
    const { left, top } = canvas.getBoundingClientRect();
    canvas.dispatchEvent(new view.MouseEvent("click", { clientX: left + x, clientY: top + y }));
    return { ...read(), values: values() };
  }
  const touched = canvas.clientWidth ? tap(canvas.clientWidth - 7, 7) : null;

  // What is painted at a spot, and what a touch there then answers.
  const [tracks, spots] = [[], []];
  let mapCaption;
  for (const rail of explores === "all" ? all(".rail") : []) {
    restart();
    const [track, range] = rail.children;
    for (let position = 1; position < range.max; position += 4) {
      const colour = pixel(track, (track.width * position) / range.max, track.height / 2);
      tracks.push({ colour, ...enter(range, position), values: values() });
    }
  }
  if (explores) {
    view.setTimeout = (callback) => void callback(); // the finer grid waits for a rest
    restart();
    mapCaption = page.querySelector("#map p").textContent;
    const places = [0.2, 0.35, 0.5, 0.65, 0.8, 0.95].flatMap((x) => [0.1, 0.25, 0.4, 0.55, 0.7, 0.8].map((y) => [x * canvas.width, y * canvas.height]));
    const colours = places.map((place) => pixel(canvas, ...place));
    places.forEach((place, nth) => spots.push({ colour: colours[nth], ...tap(...place) }));
  }

  const thousands = grams?.map((typedMass) => {
    enter(field(0), typedMass);
    return view.readFields().values[0];
  });

  const { scrollWidth, clientWidth } = page.documentElement;
  const strays = page.querySelectorAll("b, img").length;
  return { start, answers, readings, replay, slid, touched, tracks, spots, mapCaption, pasted, thousands, says: text("says"), errors, strays, overflow: scrollWidth - clientWidth };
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
