// The picture that leads the journal: four weeks of moods, a bar for each day that was written about.
import { h, svg } from "../../dom.js";
import { count, day, dayRange } from "../../format.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { live } from "../../ui.js";

const [HEIGHT, MIDDLE, REACH, BAR] = [100, 44, 38, 8];
const HEADLINES = {
  "very low": "A hard few weeks",
  low: "On the low side",
  even: "About even, overall",
  good: "Good, on the whole",
  "very good": "A very good stretch",
};

function bar({ date, entries, mood, word }, index, all) {
  const x = `${((index + 0.5) / all.length) * 100}%`;
  const said = [day(date, { weekday: "short" }), count(entries, "entry", "entries"), word && `mood ${word}`];
  const tip = svg("title", said.filter(Boolean).join(", "));
  if (!entries) return svg("circle.unwritten", { cx: x, cy: MIDDLE, r: 1.5 }, tip);
  const tone = !word || word === "even" ? "even" : mood > 0 ? "up" : "down";
  const ends = { x1: x, x2: x, y1: MIDDLE, y2: MIDDLE - (mood ?? 0) * REACH };
  return svg(
    "a",
    { href: `#journal/entries/day/${date}`, tabindex: -1 },
    svg("line", { class: tone, ...ends, "stroke-width": BAR }, tip),
  );
}

function label({ date }, index, all) {
  const isLast = index === all.length - 1;
  if (!isLast && index % 7 !== 0) return null;
  const place = { x: `${((isLast ? index + 1 : index) / all.length) * 100}%`, y: HEIGHT - 2 };
  return svg(
    "text",
    { ...place, "text-anchor": isLast ? "end" : "start" },
    date === session.today ? "Today" : day(date, { year: undefined }),
  );
}

export function lately(view) {
  return live(view, ["journal"], async () => {
    const { days, word, moods, streak } = await api.get("/api/journal/lately", {}, view.signal);
    const written = days.filter(({ entries }) => entries).length;
    if (!written) return null;
    const [first, last] = [days[0].date, days.at(-1).date];
    const kept = `You wrote on ${written} of ${days.length} days${streak > 2 ? `, ${streak} in a row now` : ""}.`;
    const felt = moods.length > 0 && ` Most often ${new Intl.ListFormat("en").format(moods)}.`;
    return h(
      "section.section.lately",
      h(
        ".row.spread.small",
        h("span.muted", last === session.today ? "The last four weeks" : dayRange(first, last)),
        h("a", { href: "#journal/insights" }, "Day by day"),
      ),
      h("h2", HEADLINES[word] ?? `${count(written, "day")} written`),
      svg("svg", { height: HEIGHT, "aria-hidden": true }, days.map(bar), days.map(label)),
      h("p.muted.small", kept, felt),
    );
  });
}
