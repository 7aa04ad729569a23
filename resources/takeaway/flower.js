// An iris seen from above, to scale: three broad sepals, and three petals between them.

function addFlower(parent, { flower, fields, strings }) {
  parent.hidden = false;
  const svg = addShape(parent, "svg", { viewBox: "-100 -88 200 190", role: "img", "aria-label": strings.flower });
  const parts = [
    { name: strings.sepal, turn: 180, opacity: 0.3 },
    { name: strings.petal, turn: 0, opacity: 0.8 },
  ].map(({ name, turn, opacity }) => {
    const group = addShape(svg, "g", { "fill-opacity": opacity, stroke: "#5f6979" });
    addShape(group, "title").textContent = name;
    const blades = [0, 120, 240].map((angle) => addShape(group, "path", { transform: `rotate(${turn + angle})` }));
    return { name, opacity, group, blades };
  });
  const keys = parts.map(({ name, opacity }, index) => {
    const [x, anchor] = index ? [98, "end"] : [-98, "start"];
    addShape(svg, "text", { x, y: 98, "text-anchor": anchor, "font-size": 19, fill: "#5f6979", class: "key" }).textContent = name;
    return addShape(svg, "rect", { x: index ? 74 : -98, y: 68, width: 24, height: 11, rx: 5, "fill-opacity": opacity, class: "key" });
  });
  // One scale for all the known flowers, so that a small one looks small.
  const { last, step } = fields[flower[0]].slider;

  return (values, colour) => {
    const sizes = flower.map((f) => Math.max(0, Number.isNaN(values[f]) ? fields[f].start : values[f]));
    const scale = 100 / Math.max(last * step, 1.15 * sizes[2], ...sizes, 1e-9);
    parts.forEach(({ group, blades }, index) => {
      [group, keys[index]].forEach((shape) => shape.setAttribute("fill", colour));
      blades.forEach((blade) => blade.setAttribute("d", bladePath(scale * sizes[2 * index], scale * sizes[2 * index + 1])));
    });
  };
}

// Pointing up from the origin, and exactly `width` across at its widest.
function bladePath(length, width) {
  const outline = [[0.25, 0.25], [1, 0.42], [1, 0.68], [1, 0.88], [0.4, 0.96], [0, 1]];
  const side = (sign) => outline.map(([across, along]) => `${(sign * across * width) / 2} ${-along * length}`).join(" ");
  return `M0 0C${side(1)}M0 0C${side(-1)}`;
}
