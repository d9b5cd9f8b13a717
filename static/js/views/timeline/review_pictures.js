// The pictures of a review. They use attributes and classes only, so a saved page needs no script.
import { svg } from "../../dom.js";
import { addDays, month } from "../../format.js";

const percent = (share) => `${(share * 100).toFixed(2)}%`;
const OUTER = 138;
const HOLE = 58;

function point(radius, turn) {
  const angle = 2 * Math.PI * turn;
  return [(radius * Math.sin(angle)).toFixed(1), (-radius * Math.cos(angle)).toFixed(1)];
}

/** A ring's days, with one path for each shade. Unknown and future days are left blank. */
function ring(area, days, outer, inner) {
  const gap = days > 62 ? 0 : 0.07 / days;
  const shades = new Map();
  area.ring.forEach((share, index) => {
    if (share === null) return;
    const [from, to] = [index / days + gap, (index + 1) / days - gap];
    const shade = share ? 0.2 + 0.2 * Math.ceil(share * 4) : 0.09;
    const corners = [point(inner, from), point(outer, from), point(outer, to), point(inner, to)];
    const piece = `M${corners[0]}L${corners[1]}A${outer},${outer} 0 0 1 ${corners[2]}L${corners[3]}A${inner},${inner} 0 0 0 ${corners[0]}Z`;
    shades.set(shade, (shades.get(shade) ?? "") + piece);
  });
  return svg(
    "g.ring",
    { "data-view": area.name },
    [...shades].map(([shade, d]) => svg("path", { d, opacity: shade.toFixed(2) })),
  );
}

/** The period as a clock face, with a ring for each area and a spoke for each day. */
export function wheel({ start, end, areas, best_days: best }) {
  const days = Math.round((Date.parse(end) - Date.parse(start)) / 864e5) + 1;
  const dates = Array.from({ length: days }, (_, index) => addDays(start, index));
  const width = Math.min(34, (OUTER - HOLE) / areas.length);
  const label = (date, index) => {
    const text = days > 62 ? date.endsWith("-15") && month(date) : index % 7 === 0 && Number(date.slice(8));
    const [x, y] = point(OUTER + 20, (index + 0.5) / days);
    return text && svg("text", { x, y, dy: 4, "text-anchor": "middle" }, text);
  };
  const star = ({ date }) => {
    const [cx, cy] = point(OUTER + 5, (dates.indexOf(date) + 0.5) / days);
    return svg("circle.best", { cx, cy, r: 3 });
  };
  const lived = areas[0].ring.length;
  return svg(
    "svg.wheel",
    { viewBox: "-172 -172 344 344", role: "img", "aria-label": "Each day, shaded by the measures in the key" },
    areas.map((area, index) => ring(area, days, OUTER - index * width, OUTER - (index + 1) * width + 2.5)),
    dates.map(label),
    best.map(star),
    svg("text.middle", { y: 6, "text-anchor": "middle" }, lived),
    svg("text", { y: 24, "text-anchor": "middle" }, lived === 1 ? "day" : "days"),
  );
}

/** A figure by day or by month. */
export function trend({ chart, places, slots, shape }, height = 64) {
  const { title, labels, values, texts } = chart;
  if (values.length < 2) return null;
  const [low, high] = [Math.min(...values, shape === "bars" ? 0 : Infinity), Math.max(...values)];
  const base = height - 18;
  const y = (value) => base - 2 - (high === low ? 0.5 : (value - low) / (high - low)) * (base - 18);
  const tip = (index) => svg("title", `${labels[index]}: ${texts[index]}`);
  const bar = (value, index) =>
    svg(
      "rect",
      {
        x: percent(places[index] - 0.36 / slots),
        width: percent(0.72 / slots),
        y: y(Math.max(0, value)),
        height: Math.abs(y(value) - y(0)) + 2,
        rx: 2,
        opacity: value === high ? 1 : value ? 0.55 : 0.2,
      },
      tip(index),
    );
  const line = () => [
    svg(
      "svg",
      { viewBox: `0 0 1 ${height}`, preserveAspectRatio: "none" },
      svg("polyline", {
        points: values.map((value, index) => `${places[index]},${y(value).toFixed(1)}`).join(" "),
        "vector-effect": "non-scaling-stroke",
      }),
    ),
    values.map((value, index) => svg("circle", { cx: percent(places[index]), cy: y(value), r: 2.5 }, tip(index))),
  ];
  const caption = (index, at, text) => {
    const place = places[index];
    const [x, anchor] = place < 0.1 ? [0, "start"] : place > 0.9 ? [1, "end"] : [place, "middle"];
    return svg("text", { x: percent(x), y: at, "text-anchor": anchor }, text);
  };
  const [top, last] = [values.indexOf(high), values.length - 1];
  return svg(
    "svg.trend",
    { height, role: "img", "aria-label": `${title}, highest in ${labels[top]} at ${texts[top]}` },
    shape === "bars" ? values.map(bar) : line(),
    caption(top, y(high) - 6, texts[top]),
    caption(0, height - 3, labels[0]),
    places[last] - places[0] > 0.2 && caption(last, height - 3, labels[last]),
  );
}

/** A bar filled to `share`, with a tick at `mark`. Put the figures beside it. */
export const gauge = (share, mark = null) =>
  svg(
    "svg.gauge",
    { height: 12, "aria-hidden": true },
    svg("rect.rail", { y: 2, width: "100%", height: 8, rx: 4 }),
    svg("rect", { y: 2, width: percent(Math.max(0, Math.min(1, share))), height: 8, rx: 4 }),
    mark !== null && svg("line", { x1: percent(mark), x2: percent(mark), y1: 0, y2: 12 }),
  );
