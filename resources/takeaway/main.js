// Connects the parts: whenever a value or the replay frame changes, all show the new prediction.

const TASKS = { classification: classificationTask, regression: regressionTask };
const LONG_ANSWER = 14;

const data = JSON.parse(byId("data").textContent);
const task = TASKS[data.task.script](data.task);
document.querySelector("main").hidden = false;
const controls = addFields(data, update);
const readPad = data.pad && addPad(byId("fields"), byId("picture"), data.pad, update);
const showView = task.addView(byId("view"));
const showFlower = data.flower && addFlower(byId("picture"), data);
const showMap = data.map && addMap(byId("map"), data, task, controls, update);
let predict;
let mapRequest;

// Returns a function from values to a prediction, with that frame's weights.
function predictorAt(index) {
  const weights = decodeWeights(document.querySelectorAll(".weights")[index].textContent, data.network);
  const { calibration } = data.frames[index];
  return (values) => task.decode(ensembleOutputs(data.network, weights, encode(data.encoder, values)), calibration);
}

function readFields() {
  const typed = controls.map((control) => control.read());
  const unreadable = data.fields[typed.indexOf(null)];
  const values = maskMissingCodes(data.fields, typed.map((value) => value ?? NaN));
  return { values, unreadable, abstention: abstentionReason(data, values), note: imputationNote(data, values) };
}

function update() {
  const { values, unreadable, isBlank, note, ...input } = (readPad || readFields)();
  const result = predict(values);
  const abstention = input.abstention || (result.isUndecided ? data.abstentions.undecided : "");
  const isConfident = !abstention && !unreadable;

  const text = isConfident ? task.formatValue(result.prediction) : isBlank ? "?" : data.strings.notSure;
  byId("answer").textContent = text;
  byId("answer").classList.toggle("long", text.length > LONG_ANSWER);
  byId("reason").textContent = unreadable ? unreadable.unreadable : `${abstention} ${note}`.trim();
  byId("view").style.visibility = unreadable || isBlank ? "hidden" : "";
  showView(result, isConfident);
  if (showFlower) showFlower(values, isConfident ? task.mapShade(result).colour : "#a3abb9");
  // The map is the slow part, so it is drawn at most once for each frame.
  cancelAnimationFrame(mapRequest);
  if (showMap) mapRequest = requestAnimationFrame(() => showMap(values, predict));
}

byId("says").textContent = data.task.caption;
addReplay(byId("replay"), data, (index) => {
  predict = predictorAt(index);
  update();
});
addEventListener("resize", update);
