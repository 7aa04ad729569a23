// Array helpers and number formatting. It follows iris_gui/formatting.py.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const clip = (value, low, high) => Math.min(Math.max(value, low), high);
const argmax = (numbers) => numbers.indexOf(Math.max(...numbers));

function dot(first, second) {
  let total = 0;
  for (let i = 0; i < first.length; i++) total += first[i] * second[i];
  return total;
}

function normalise(numbers) {
  const total = sum(numbers);
  return numbers.map((number) => number / total);
}

// Drops floating-point noise: 0.3, not 0.30000000000000004.
const roundFloatError = (value) => Number(value.toPrecision(15));

// A fraction below 1 never reads as 100%.
const percent = (fraction) => `${Math.min(Math.round(100 * fraction), fraction < 1 ? 99 : 100)}%`;

const decimalsForSize = (size) => (size > 0 && size < Infinity ? Math.max(0, 1 - Math.floor(Math.log10(size / 1.5))) : 0);

function formatRounded(value, decimals) {
  if (Math.abs(value) >= 1e9 || decimals >= 7) {
    const rounded = Number(value.toPrecision(3));
    const isPlain = !rounded || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1000);
    return isPlain ? String(rounded) : rounded.toExponential().replace(/e([+-])(\d)$/, (_, sign, digit) => `e${sign}0${digit}`);
  }
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return (Number(value.toFixed(decimals)) + 0).toLocaleString("en-US", digits);
}

// About `count` round numbers from `low` to `high`.
function roundTicks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.99);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, index) => roundFloatError((first + index) * step));
}
