// Steps through the run's checkpoints. The whole page follows the one that is shown.

const REPLAY_MILLISECONDS = 12000;
const MAX_PAUSE = 700;

function addReplay(section, { frames, strings }, onChange) {
  const [timeline, button, last] = [byId("timeline"), byId("play"), frames.length - 1];
  const highest = Math.max(...frames.map(({ metric }) => metric)) || 1;
  const points = frames.map(({ metric }, index) => `${(100 * index) / (last || 1)},${100 - (100 * metric) / highest}`);
  addShape(byId("curve"), "polyline", { points: points.join(" "), stroke: "#d9dde5" });
  const soFar = addShape(byId("curve"), "polyline", { stroke: "#1f2a44" });
  const finalVerdict = byId("verdict").textContent;
  let timer = null;

  function show(index) {
    timeline.value = index;
    soFar.setAttribute("points", points.slice(0, index + 1).join(" "));
    byId("when").textContent = timeline.ariaValueText = frames[index].when;
    byId("score").textContent = frames[index].score;
    // The final score must not stand above a half-trained network.
    byId("verdict").textContent = index === last ? finalVerdict : `${frames[index].when} · ${frames[index].score}`;
    byId("unfinished").hidden = index === last;
    onChange(index);
  }
  function stop() {
    clearTimeout(timer);
    timer = null;
    button.textContent = strings.play;
  }
  function playFrom(index) {
    show(index);
    if (index === last) return stop();
    button.textContent = strings.pause;
    const pause = index ? Math.min(MAX_PAUSE, REPLAY_MILLISECONDS / last) : MAX_PAUSE;
    timer = setTimeout(playFrom, pause, index + 1);
  }

  button.onclick = () => (timer ? stop() : playFrom(timeline.valueAsNumber % last));
  timeline.oninput = () => {
    stop();
    show(timeline.valueAsNumber);
  };
  byId("toEnd").onclick = () => {
    stop();
    show(last);
  };

  section.hidden = !last;
  timeline.max = last;
  stop();
  show(last);
}
