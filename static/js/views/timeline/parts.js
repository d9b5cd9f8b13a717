// The pieces of a day: its lines, its card in a list, and its own page.
import { activityIcon } from "../../activities.js";
import { categoryIcon, inColourOf } from "../../categories.js";
import { h, svg } from "../../dom.js";
import { count, day, dayRange, time } from "../../format.js";
import { icon } from "../../icons.js";
import { picture } from "../../pictures.js";
import { session } from "../../session.js";
import { address, daysApart, tripOn } from "./periods.js";

const ICONS = { sleep: "moon", weight: "scale" };
const AREA_ICONS = ["health", "journal", "kitchen", "money", "schedule"];

/** An area that this page has never heard of gets a spark, in Timeline's own colour. */
const areaMark = ({ dataset, area }) =>
  h("span.tl-mark", icon(ICONS[dataset] ?? (AREA_ICONS.includes(area) ? area : "spark")));

/** A payment's `detail` is its category. */
const isPayment = (line) => line.record?.startsWith("transaction:");

function mark(line) {
  if (isPayment(line)) return inColourOf(line.detail, h("span.tl-mark", categoryIcon(line.detail)));
  if (line.dataset === "workouts") return h("span.tl-mark", { "data-activity": line.kind }, activityIcon(line.kind));
  return areaMark(line);
}

const pictures = (line) =>
  line.pictures.length > 0 &&
  h(
    ".tl-pictures",
    line.pictures.map((path, n) => h("a", { href: line.link }, picture(path, `Photo ${n + 1}`))),
  );

const quote = (line) =>
  h(".tl-quote", { "data-view": line.area }, h("a", { href: line.link }, line.title), pictures(line));

const brief = (line) =>
  h("a.tl-brief", { href: line.link }, line.title, line.figure && [" ", h("span.tl-figure", line.figure)]);

/** A row for each dataset, category or activity, with its lines side by side. */
const briefRows = (lines) =>
  [...Map.groupBy(lines, (line) => (isPayment(line) ? line.detail : line.kind || line.dataset)).values()].map((group) =>
    h(
      ".tl-row",
      { "data-view": group[0].area },
      mark(group[0]),
      h(".grow", h(".tl-briefs", group.map(brief)), group.map(pictures)),
    ),
  );

function folded(lines, draw) {
  const names = [...new Set(lines.map((line) => line.title))];
  const others = names.length > 2 ? ` and ${names.length - 2} more` : "";
  const summary = h("summary", `Routine: ${names.slice(0, 2).join(", ")}${others}`);
  return lines.length > 0 && h("details.tl-routine", summary, draw(lines));
}

/** The mood and the money of a day. */
const headlineFigures = (figures) =>
  figures
    .filter(({ unit }) => unit === "mood" || unit === "money")
    .map(({ area, title, text }) => h("span.tl-pill", { "data-view": area }, h("span", title), " ", text));

/** `note` goes above the date, as "2 years ago" does. */
export function dayCard({ date, lines, more, figures }, note = "") {
  const told = lines.filter((line) => !line.routine);
  const link = address("day", date);
  return h(
    "li.tl-day",
    { class: date === session.today ? "today" : null },
    h(
      "a.tl-date",
      { href: link, "aria-label": day(date, { weekday: "long", month: "long" }) },
      h("span", day(date, { weekday: "short", month: undefined, day: undefined, year: undefined })),
      h("strong", Number(date.slice(8))),
      h("span", day(date, { day: undefined, year: undefined })),
    ),
    h(
      ".tl-body",
      h(
        ".tl-pills",
        note && h("strong.tl-note", note),
        date > session.today && h("strong.tl-note", "Planned"),
        headlineFigures(figures),
      ),
      told.filter((line) => line.prose).map(quote),
      briefRows(told.filter((line) => !line.prose).sort((one, other) => one.interest - other.interest)),
      folded(
        lines.filter((line) => line.routine),
        briefRows,
      ),
      more > 0 && h("a.small", { href: link }, `${more} more`),
    ),
  );
}

export const tripLink = (trip, words = dayRange(trip.start, trip.end)) =>
  h("a.tl-trip-link", { href: trip.link }, icon("plane"), h("strong", trip.name), h("span", words));

export const tripDay = (trip, date) =>
  tripLink(trip, `Day ${daysApart(trip.start, date) + 1} of ${daysApart(trip.start, trip.end) + 1}`);

/** The days of a trip are gathered in a band. */
export function dayList(days, trips) {
  const runs = [];
  for (const one of days) {
    const trip = tripOn(trips, one.date);
    if (runs.length && runs.at(-1).trip === trip) runs.at(-1).days.push(one);
    else runs.push({ trip, days: [one] });
  }
  return h(
    ".tl-days",
    runs.map((run) => {
      const list = h(
        "ol",
        run.days.map((one) => dayCard(one)),
      );
      return run.trip ? h(".tl-trip", tripLink(run.trip), list) : list;
    }),
  );
}

const fullLine = (line) =>
  h(
    "li.tl-line",
    { "data-view": line.area },
    h("span.tl-time", line.time && time(`2000-01-01T${line.time}`)),
    mark(line),
    line.prose
      ? quote(line)
      : h(
          ".grow",
          h(
            "a.tl-what",
            { href: line.link },
            h("span.grow", h("strong", line.title), line.detail && h("span.muted.small", line.detail)),
            h("span.num", line.figure),
          ),
          pictures(line),
        ),
  );

export function wholeDay({ lines, more }) {
  const isTimed = lines.some((line) => line.time);
  const list = (some) => h("ol.tl-lines", { class: isTimed ? null : "untimed" }, some.map(fullLine));
  return [
    list(lines.filter((line) => !line.routine)),
    folded(
      lines.filter((line) => line.routine),
      list,
    ),
    more > 0 && h("p.muted.small", `There is no room for ${count(more, "smaller line")}.`),
  ];
}

/** A bar for each share from 0 to 1, and a gap for each null. */
export const sparkBars = (shares) =>
  svg(
    "svg.tl-spark",
    { viewBox: `0 0 ${shares.length} 1`, preserveAspectRatio: "none", "aria-hidden": true },
    shares.map((share, n) => {
      const height = Math.max(0.05, share);
      return share !== null && svg("rect", { x: n + 0.12, y: 1 - height, width: 0.76, height });
    }),
  );
