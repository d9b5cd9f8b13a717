// Patterns, mood trends, the calendar and On This Day.
import { lineChart } from "../../charts.js";
import { fill, h } from "../../dom.js";
import { addDays, count, day, month, number } from "../../format.js";
import { api } from "../../net.js";
import { badge, button, empty, iconButton, live, section, stats } from "../../ui.js";
import { onThisDay } from "../timeline/on_this_day.js";
import { SUBJECTS } from "../timeline/subjects.js";

const KINDS = {
  mood_cycle: "Mood cycle",
  trigger: "Mood and topic",
  recurring_topic: "Recurring topic",
  habit: "Habit",
  routine_change: "Change of routine",
  time_of_day: "Time of day",
  weekday: "Weekday",
};
const MOOD_WORDS = ["very low", "low", "even", "good", "very good"];
const moodClass = (word) => (word ? `mood-${MOOD_WORDS.indexOf(word)}` : "written");
const entries = (n) => count(n, "entry", "entries");

function patternItem({ id, kind, title, detail, confidence, frequency }) {
  return h(
    "li.item",
    h("div", badge(KINDS[kind])),
    h("strong", title),
    h("p.small.muted", detail),
    h(
      ".row.spread.item-actions.small",
      h("a", { href: `#journal/entries/pattern/${id}` }, entries(frequency)),
      h("span.muted", `${Math.min(99, Math.floor(confidence * 100))}% confidence`),
    ),
  );
}

function dayCell({ date, entries: written, word }) {
  const digits = Number(date.slice(8));
  if (!written) return h("span", digits);
  const label = `${day(date)}: ${entries(written)}${word ? `, mood ${word}` : ""}`;
  return h(
    "a",
    { href: `#journal/entries/day/${date}`, class: moodClass(word), title: label, "aria-label": label },
    digits,
  );
}

function calendar(view, start) {
  let first = `${start.slice(0, 7)}-01`;
  const move = (days) => () => {
    first = `${addDays(first, days).slice(0, 7)}-01`;
    return element.refresh();
  };
  const element = live(view, ["journal"], async () => {
    const { days } = await api.get("/api/journal/calendar", { month: first }, view.signal);
    const lead = (new Date(`${first}T12:00Z`).getUTCDay() + 6) % 7;
    const weekday = (index) =>
      new Date(`${addDays(first, index - lead)}T12:00`).toLocaleDateString(undefined, { weekday: "narrow" });
    return section(
      [
        month(first, { month: "long", year: "numeric" }),
        iconButton("left", "Earlier month", move(-1)),
        iconButton("right", "Later month", move(31)),
      ],
      h(
        ".mood-month",
        Array.from({ length: 7 }, (_, index) => h("span.small", weekday(index))),
        Array.from({ length: lead }, () => h("span")),
        days.map(dayCell),
      ),
      h(
        ".row.small.muted.mood-legend",
        MOOD_WORDS.map((word) => h("span", h("i", { class: moodClass(word) }), word)),
      ),
    );
  });
  return element;
}

const tally = (pairs) =>
  h(
    ".row",
    pairs.map(([name, times]) => h("span.chip", name, h("span.muted", times))),
  );

function trend({ weeks }) {
  const points = weeks.map(({ date, mood, word }) => ({
    date,
    label: day(date),
    value: mood,
    text: `${word} (${number(mood)})`,
  }));
  return section(
    "Mood by week",
    weeks.length > 1
      ? lineChart("Mood by week, from -1 to 1", points)
      : empty("No trend yet", "Say how you feel in your entries. The line starts in the second week."),
  );
}

export function insightsPage(root, view) {
  let monthGrid;
  const memories = live(view, SUBJECTS, () => onThisDay(view));
  fill(
    root,
    live(view, ["journal"], async () => {
      const seen = await api.get("/api/journal/insights", {}, view.signal);
      if (!seen.entries)
        return section(
          "Insights",
          empty(
            "Nothing to look back on yet",
            "Moods, patterns and a calendar appear as you write.",
            h("a.button.primary", { href: "#journal/entries" }, "Write an entry"),
          ),
        );
      monthGrid ??= calendar(view, seen.last);
      return [
        stats(
          ["Entries", number(seen.entries), `since ${day(seen.first)}`],
          ["Days written", number(seen.days)],
          ["Streak", count(seen.streak, "day")],
        ),
        section(
          ["Patterns", button("Look again", () => api.post("/api/patterns/analyze"), { small: true })],
          seen.patterns.length
            ? [
                h("ul.items", seen.patterns.map(patternItem)),
                h("p.muted.small", "These go together in your entries. That does not show that one causes the other."),
              ]
            : empty(
                "No pattern stands out",
                "LifeOS shows only what chance does not explain, which usually takes a few weeks of entries.",
              ),
        ),
        h(
          ".columns",
          h(
            ".stack",
            trend(seen),
            seen.moods.length + seen.topics.length > 0 &&
              section(
                `The 90 days to ${day(seen.last)}`,
                h("h3", "Moods"),
                tally(seen.moods),
                h("h3", "Topics and names"),
                tally(seen.topics),
              ),
          ),
          h(".stack", monthGrid, memories),
        ),
      ];
    }),
  );
}
