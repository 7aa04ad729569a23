// Connects the parts: whenever a value or the replay frame changes, all show the new prediction.

const TASKS = { classification: classificationTask, regression: regressionTask };
const LONG_ANSWER = 11;
const HIGH_PROBABILITY = 0.9;
// In one's own table, the others follow from the start only if more than this fraction of slider positions is novel.
const MAX_NOVEL_POSITIONS = 0.15;

const data = JSON.parse(byId("data").textContent);
const task = TASKS[data.task.script](data.task);
const notations = makeNotations(data.grammar);
document.querySelector("main").hidden = false;

// The features that the user has set on purpose, which never follow.
const held = new Set();
// While one slider or the map is moved, its rows all derive from the row at which that began.
let gesture = null;
let assess;
let rawWeights;
let drawRequest;

const assessFinal = assessorAt(data.frames.length - 1);
const controls = addFields(data, notations, { onEnter, onSlide: (f, value) => moveTo([f], [value]) });
const followingMover = data.novelty && followingMovers(data);
const readPad = data.pad && addPad(byId("fields"), byId("picture"), data.pad, update);
const showView = task.addView(byId("view"));
const showFlower = data.flower && addFlower(byId("picture"), data);
const showCard = data.card && addScoreCard(byId("fields"), data, task);
const showMap = data.map && addMap(byId("map"), data, task, controls, moveTo, assessFinal);

// Returns a function from values to a prediction and the reason to abstain, with that frame's weights.
function assessorAt(index) {
  const weights = decodeWeights(document.querySelectorAll(".weights")[index].textContent, data.network);
  const { calibration } = data.frames[index];
  return (row, reason) => {
    const values = maskMissingCodes(data.fields, row);
    const result = task.decode(ensembleOutputs(data.network, weights, encode(data.encoder, values)), calibration);
    result.abstention = (reason ?? abstentionReason(data, values)) || (result.isUndecided ? data.abstentions.undecided : "");
    return result;
  };
}

function readFields() {
  const typed = controls.map((control) => control.read());
  const unreadable = data.fields[typed.indexOf(null)];
  const values = maskMissingCodes(data.fields, typed.map((value) => value ?? NaN));
  return { values, unreadable, note: imputationNote(data, values) };
}

function moverFor(features, values = readFields().values) {
  if (gesture?.key === features.join()) return gesture.move;
  return byId("follow").checked ? followingMover(values, features, held) : plainMover(values, features);
}

function moveTo(features, targets) {
  gesture = { key: features.join(), move: moverFor(features) };
  const { values } = readFields();
  gesture.move(targets).forEach((value, f) => {
    if (features.includes(f) || !Object.is(value, values[f])) controls[f].set(value);
  });
  // A sample is there to be played with. With one's own table, a slider enters a real value.
  for (const f of features) hold(f, !data.isSample);
  update();
}

function onEnter(f) {
  gesture = null;
  hold(f, true);
  update();
}

function hold(f, isHeld) {
  held[isHeld ? "add" : "delete"](f);
  byId(`measurement${f}`).classList.toggle("held", isHeld);
}

function update() {
  const { values, unreadable, isBlank, note, ...input } = (readPad || readFields)();
  const result = assess(values, input.abstention);
  const isConfident = !result.abstention && !unreadable;
  const text = isConfident ? task.formatValue(result.prediction) : isBlank ? "?" : data.strings.notSure;
  // The shares for a row unlike the training rows mean nothing, and are often near 100%.
  const isTornBetween = result.abstention === data.abstentions.undecided && Math.max(...result.probabilities) < HIGH_PROBABILITY;
  const state = { isConfident, showsShares: isConfident || isTornBetween, isUnreadable: Boolean(unreadable) };

  byId("answer").textContent = text;
  byId("answer").classList.toggle("long", text.length > LONG_ANSWER);
  byId("reason").textContent = unreadable ? unreadable.unreadable : `${result.abstention} ${note}`.trim();
  byId("view").style.visibility = unreadable || isBlank ? "hidden" : "";
  showView(result, state);
  if (showFlower) showFlower(values, isConfident ? task.mapShade(result).colour : "#a3abb9");
  if (showCard) showCard(rawWeights, values, result, state);

  // The tracks and the map are the slow part, so they are drawn at most once for each frame.
  cancelAnimationFrame(drawRequest);
  drawRequest = requestAnimationFrame(() => {
    drawTracks(data, task, controls, (features) => moverFor(features, values), assess);
    if (showMap) showMap(values, result, moverFor(data.map.features, values), assess);
  });
}

function offerFollowing() {
  const { values } = readFields();
  const rows = data.novelty.features.flatMap((f) => sliderValues(data.fields[f], 12).map((value) => plainMover(values, [f])([value])));
  const novelRows = rows.filter((row) => novelFeature(data.novelty, row) !== null);
  byId("follow").checked = data.isSample || novelRows.length > MAX_NOVEL_POSITIONS * rows.length;
  byId("follow").parentNode.hidden = false;
  byId("follow").oninput = () => {
    gesture = null;
    [...held].forEach((f) => hold(f, false));
    update();
  };
}

if (followingMover) offerFollowing();
if (data.paste) addPasteBox(byId("paste"), data, task, notations, assessFinal);
addReplay(byId("replay"), data, (index) => {
  assess = index === data.frames.length - 1 ? assessFinal : assessorAt(index);
  rawWeights = data.frames[index].rawWeights;
  update();
});
byId("more").ontoggle = update;
addEventListener("resize", update);
