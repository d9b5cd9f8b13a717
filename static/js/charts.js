// SVG charts. A point is `{ label, value, text }`, and every chart also lists its figures as text.
import { categoryMark, inColourOf } from "./categories.js";
import { h, svg } from "./dom.js";
import { addDays, capital, day, month } from "./format.js";
import { table } from "./ui.js";

const HEIGHT = 170;
const TOP = 18;
const BASE = HEIGHT - 22;
const percent = (share) => `${(share * 100).toFixed(2)}%`;
const tip = ({ label, text }) => svg("title", `${label}: ${text}`);

/** A picture, with its figures a click away. */
export function figure(title, points, picture) {
  const figures = h("details", h("summary", "Figures"));
  const rows = () =>
    table(
      title,
      ["Item", { title, num: true }],
      points.map((point) => [point.label, point.text]),
    );
  figures.addEventListener("toggle", () => figures.append(rows()), { once: true });
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", title);
  return h("figure.chart.stack.tight", picture, figures);
}

const caption = (x, y, text, anchor = "middle") => svg("text", { x, y, "text-anchor": anchor }, text);
const rule = (name, y) => svg(`line.${name}`, { x1: 0, x2: "100%", y1: y, y2: y });

/**
 * `goal` draws a dashed line. A point's `short` is its label on the axis.
 * @param {string} title
 * @param {{ label: string, value: number, text: string, short?: string }[]} points
 * @param {{ goal?: any }} [options]
 */
export function barChart(title, points, { goal } = {}) {
  const top = Math.max(goal ?? 0, ...points.map((point) => point.value)) || 1;
  const bottom = Math.min(0, ...points.map((point) => point.value));
  const y = (value) => BASE - ((value - bottom) / (top - bottom)) * (BASE - TOP);
  const slot = 1 / points.length;
  const every = Math.ceil(points.length / 6);
  const bars = points.map((point, index) => {
    const middle = percent((index + 0.5) * slot);
    const labelled = (points.length - 1 - index) % every === 0;
    const size = {
      y: y(Math.max(0, point.value)),
      height: Math.abs(y(point.value) - y(0)),
      width: percent(slot * 0.64),
    };
    return [
      svg("rect.bar", { x: percent((index + 0.18) * slot), rx: 5, ...size }, tip(point)),
      labelled && caption(middle, HEIGHT - 5, point.short ?? point.label),
      labelled && point.value !== 0 && caption(middle, size.y - 5, point.text),
    ];
  });
  return figure(
    title,
    points,
    svg("svg", { height: HEIGHT }, rule("axis", y(0)), bars, goal > 0 && rule("goal", y(goal))),
  );
}

/** Points that have a `date` are spaced by it. Those with a `band` of `[low, high]` are shaded between the two. */
export function lineChart(title, points) {
  const values = points.map((point) => point.value);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const places = points.map((point, index) => (point.date ? Date.parse(point.date) : index));
  const x = (index) =>
    0.02 + 0.96 * (places.at(-1) === places[0] ? 0.5 : (places[index] - places[0]) / (places.at(-1) - places[0]));
  const reach = [low, high, ...points.flatMap((point) => point.band ?? [])];
  const [bottom, top] = [Math.min(...reach), Math.max(...reach)];
  const height = (value) => BASE - 14 - (top === bottom ? 0.5 : (value - bottom) / (top - bottom)) * (BASE - TOP - 14);
  const y = (index) => height(values[index]);
  const edge = (side) => points.map((point, i) => `${x(i)},${height(point.band[side])}`);
  const band = points[0]?.band && svg("polygon.band", { points: [...edge(0), ...edge(1).reverse()].join(" ") });
  const line = svg("polyline.line", {
    points: points.map((_, i) => `${x(i)},${y(i)}`).join(" "),
    "vector-effect": "non-scaling-stroke",
  });
  const mark = (index, dy) =>
    caption(
      percent(x(index)),
      y(index) + dy,
      points[index].text,
      x(index) < 0.1 ? "start" : x(index) > 0.9 ? "end" : "middle",
    );
  return figure(
    title,
    points,
    svg(
      "svg",
      { height: HEIGHT },
      rule("axis", BASE + 4),
      svg("svg", { viewBox: `0 0 1 ${HEIGHT}`, preserveAspectRatio: "none" }, band, line),
      band && bottom < 0 && top > 0 && rule("goal", height(0)),
      points.length <= 80 &&
        points.map((point, i) => svg("circle.point", { cx: percent(x(i)), cy: y(i), r: 3 }, tip(point))),
      points.length > 0 && [mark(values.indexOf(high), -7), high > low && mark(values.indexOf(low), 15)],
      points.length > 1 && [
        caption(0, HEIGHT - 3, points[0].label, "start"),
        caption("100%", HEIGHT - 3, points.at(-1).label, "end"),
      ],
    ),
  );
}

/** A calendar of `weeks` weeks that ends on the day `last`. Points are `{ date, value, text }`. */
export function heatMap(title, points, last, weeks = 26) {
  const byDate = new Map(points.map((point) => [point.date, { ...point, label: day(point.date) }]));
  const top = Math.max(...points.map((point) => point.value)) || 1;
  const first = addDays(last, -((new Date(`${last}T12:00Z`).getUTCDay() + 6) % 7) - 7 * (weeks - 1));
  const cells = [];
  for (let index = 0, date = first; date <= last; date = addDays(first, ++index)) {
    const place = { x: Math.floor(index / 7) * 18, y: 16 + (index % 7) * 18, width: 15, height: 15, rx: 3 };
    const point = byDate.get(date);
    cells.push(
      point
        ? svg("rect.cell", { ...place, opacity: 0.3 + (0.7 * point.value) / top }, tip(point))
        : svg("rect.cell.none", place),
    );
    if (date.endsWith("-01") && index < 7 * (weeks - 1)) cells.push(caption(place.x, 10, month(date), "start"));
  }
  return figure(title, [...byDate.values()], svg("svg", { viewBox: `0 0 ${weeks * 18} 142` }, cells));
}

/** A thin bar that turns red past `limit`. Put the figures beside it. */
export function meter(value, limit) {
  const share = limit > 0 ? Math.max(0, Math.min(1, value / limit)) : 0;
  return svg(
    "svg.meter",
    { "aria-hidden": true },
    svg("rect.track", { width: "100%", height: 8, rx: 4 }),
    svg("rect.fill", { class: value > limit ? "over" : null, width: percent(share), height: 8, rx: 4 }),
  );
}

/** A row for each point, for names that are too long for an axis. `categories` says that the labels are money's. */
export function rankChart(title, points, { categories = false } = {}) {
  const top = Math.max(...points.map((point) => point.value));
  function row({ label, value, text }) {
    const figures = h(".row.spread", h("span.grow", capital(label)), h("strong.num", text));
    const element = h("li", categories && categoryMark(label), h(".grow", figures, meter(value, top)));
    return categories ? inColourOf(label, element) : element;
  }
  return h("ul.ranks", { "aria-label": title }, points.map(row));
}
