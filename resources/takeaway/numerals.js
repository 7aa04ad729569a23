// Small sums, and numbers as a person would say them. It follows iris_gui/formatting.py.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const clip = (value, low, high) => Math.min(Math.max(value, low), high);
const indexOfLargest = (numbers) => numbers.indexOf(Math.max(...numbers));

function asShares(numbers) {
  const total = sum(numbers);
  return numbers.map((number) => number / total);
}

// Without the dust of binary arithmetic: 0.3, not 0.30000000000000004.
const tidied = (value) => Number(value.toPrecision(15));

// A share short of the whole never reads as 100%.
const percent = (share) => `${Math.min(Math.round(100 * share), share < 1 ? 99 : 100)}%`;

function roundedText(value, decimals) {
  if (Math.abs(value) >= 1e9 || decimals >= 7) {
    const rounded = Number(value.toPrecision(3));
    const isPlain = !rounded || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1000);
    return isPlain ? String(rounded) : rounded.toExponential().replace(/e([+-])(\d)$/, (_, sign, digit) => `e${sign}0${digit}`);
  }
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return (Number(value.toFixed(decimals)) + 0).toLocaleString("en-US", digits);
}

// About `count` round numbers from `low` to `high`.
function ticksBetween(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.99);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, nth) => tidied((first + nth) * step));
}
