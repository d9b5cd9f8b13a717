// Calendars whose days are coloured by a measure. Each is one stop for the Tab key, and the arrow keys move within it.
import { h } from "../../dom.js";
import { addDays, day, month } from "../../format.js";
import { session } from "../../session.js";
import { tripLink } from "./parts.js";
import { address, datesOf, lastOfMonth, monday, tripOn, weekday } from "./periods.js";

const ROWS_ARE_WEEKS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
const COLUMNS_ARE_WEEKS = { ArrowLeft: -7, ArrowRight: 7, ArrowUp: -1, ArrowDown: 1 };
const A_MONDAY = "2024-01-01";

function cellMaker({ days, trips, chosen }) {
  const byDate = new Map(days.map((one) => [one.date, one]));
  return (date, numbered = false) => {
    const [shaded, trip] = [byDate.get(date), tripOn(trips, date)];
    const value = shaded ? `${chosen.title}: ${shaded.text}` : chosen && date <= session.today && "No data";
    const label = [day(date, { weekday: "short" }), value, trip?.name].filter(Boolean).join(" · ");
    const classes = { today: date === session.today, ahead: date > session.today, away: trip };
    return h(
      "a.tl-cell",
      {
        href: address("day", date),
        tabindex: -1,
        "aria-label": label,
        "data-date": date,
        "data-shade": shaded?.shade,
        class: Object.keys(classes)
          .filter((name) => classes[name])
          .join(" "),
      },
      numbered && [h("span", Number(date.slice(8))), shaded?.shade > 0 && h("small", shaded.text)],
    );
  };
}

const blanks = (start) => Array.from({ length: weekday(start) }, () => h("span"));

const weekdayNames = () =>
  datesOf(A_MONDAY, addDays(A_MONDAY, 6)).map((date) =>
    h(
      "span.tl-weekday",
      { "aria-hidden": true },
      day(date, { weekday: "short", month: undefined, day: undefined, year: undefined }),
    ),
  );

const numberedGrid = ({ start, end }, cell) =>
  h(
    ".tl-grid.numbered",
    weekdayNames(),
    blanks(start),
    datesOf(start, end).map((date) => cell(date, true)),
  );

function yearGrid({ start, end }, cell) {
  const firsts = datesOf(start, end).filter((date) => date.endsWith("-01"));
  const small = (first) =>
    h(
      "div",
      h("a.tl-month-name", { href: address("month", first) }, month(first, { month: "long" })),
      h(
        ".tl-grid",
        blanks(first),
        datesOf(first, lastOfMonth(first)).map((date) => cell(date)),
      ),
    );
  return h(".tl-year", firsts.map(small));
}

/** A column for each week. `start` is a Monday. */
function weekColumns({ start, end }, cell) {
  const mondays = datesOf(start, end).filter((date) => date === monday(date));
  const column = (first) =>
    h(
      "div",
      h(
        "span.tl-weekday",
        { "aria-hidden": true },
        Number(first.slice(8)) <= 7 && first !== mondays.at(-1) && month(first),
      ),
      datesOf(first, addDays(first, 6)).map((date) => (date <= end ? cell(date) : h("span"))),
    );
  return h(".tl-weeks", mondays.map(column));
}

function legend({ is_mood: isMood }) {
  const shades = isMood ? [1, 2, 3, 4, 5] : [0, 1, 2, 3, 4, 5];
  return h(
    ".tl-legend",
    { "aria-hidden": true },
    isMood ? "Low" : "Less",
    shades.map((shade) => h("span.tl-cell", { "data-shade": shade })),
    isMood ? "Good" : "More",
  );
}

/** `period` has a `zoom`, unless it is the weeks that lead up to the latest days. */
export function calendar(period, shaded) {
  const draw = { year: yearGrid, month: numberedGrid, week: numberedGrid }[period.zoom] ?? weekColumns;
  const steps = period.zoom ? ROWS_ARE_WEEKS : COLUMNS_ARE_WEEKS;
  const grid = draw(period, cellMaker(shaded));
  const cellAt = (date) => grid.querySelector(`[data-date="${date}"]`);
  const readout = h("span.tl-readout", { "aria-hidden": true });
  const read = ({ target }) => (readout.textContent = target.closest(".tl-cell")?.ariaLabel ?? "");
  let stop = cellAt(period.date ?? period.end);
  stop.tabIndex = 0;

  function onkeydown(event) {
    const { date } = event.target.dataset;
    const next = date && steps[event.key] && !event.altKey && cellAt(addDays(date, steps[event.key]));
    if (!next) return;
    event.preventDefault();
    [stop.tabIndex, next.tabIndex, stop] = [-1, 0, next];
    next.focus();
  }
  return h(
    ".tl-calendar",
    { "data-view": shaded.chosen?.area, class: shaded.is_mood ? "mood" : null },
    h("div", { role: "group", "aria-label": "Calendar", onkeydown, onfocusin: read, onpointerover: read }, grid),
    h(".row.spread.small.muted", readout, shaded.chosen && legend(shaded)),
    shaded.trips.length > 0 &&
      h(
        ".row",
        shaded.trips.map((trip) => tripLink(trip)),
      ),
  );
}
