// The trips, year by year. #timeline/trips/2026-05-03 opens the one that holds that day.
import { fill, h, stylesheet, svg } from "../../dom.js";
import { count, day, dayRange, isDate, month, number } from "../../format.js";
import { api } from "../../net.js";
import { button, empty, live, stats, toast } from "../../ui.js";
import { tripDetail } from "./trips_detail.js";
import { addTrip } from "./trips_editing.js";
import { categoryBar, costText, countriesOf, tripAddress, tripPath } from "./trips_parts.js";

const SUBJECTS = ["trips", "money", "schedule", "journal", "profile"];
const DAY_MS = 86_400_000;

const daysAway = (trips) => trips.reduce((sum, trip) => sum + trip.days, 0);
const costsOf = (trips) => trips.flatMap((trip) => trip.costs);

/** A line from January to December, marked where the trips were. The cards below say the same in words. */
function yearLine(year, trips) {
  const share = (iso) => (Date.parse(iso) - Date.parse(`${year}-01-01`)) / DAY_MS / 366;
  const percent = (part) => `${100 * part}%`;
  const inYear = trips.filter((trip) => trip.start.slice(0, 4) <= year && year <= trip.end.slice(0, 4));
  const marks = inYear.map((trip) =>
    svg("rect.away", { x: percent(share(trip.start)), width: percent(trip.days / 366), height: 14, rx: 3 }),
  );
  const months = Array.from({ length: 12 }, (_, index) => `${year}-${String(index + 1).padStart(2, "0")}-15`);
  return svg(
    "svg.trip-year",
    { "aria-hidden": true },
    svg("rect.track", { width: "100%", y: 5, height: 4, rx: 2 }),
    marks,
    months.map((middle) => svg("text", { x: percent(share(middle)), y: 29 }, month(middle, { month: "narrow" }))),
  );
}

const datesInYear = (trip) => [trip.start, trip.end].map((iso) => day(iso, { year: undefined })).join(" to ");

const tripCard = (trip) =>
  h(
    "li",
    h(
      "a.trip-card",
      { href: tripAddress(trip) },
      h(".trip-title", h("strong.grow", trip.name), h("strong.trip-cost", costText(trip.costs, { whole: true }))),
      h("span.muted.small", [datesInYear(trip), count(trip.days, "day"), ...countriesOf(trip)].join(" · ")),
      categoryBar(trip),
    ),
  );

function yearSection(year, trips) {
  const own = trips.filter((trip) => trip.start.startsWith(year));
  const totals = [count(own.length, "trip"), count(daysAway(own), "day"), costText(costsOf(own), { whole: true })];
  return h(
    "section.stack.tight",
    h(".row.spread", h("h2", year), h("span.muted.small", totals.filter(Boolean).join(" · "))),
    yearLine(year, trips),
    h("ul.trip-cards", own.map(tripCard)),
  );
}

function overview(trips) {
  const countries = new Set(trips.flatMap((trip) => trip.countries.map((place) => place.country)));
  const spent = costText(costsOf(trips), { whole: true });
  return stats(
    ["Trips", number(trips.length)],
    ["Days away", number(daysAway(trips))],
    countries.size > 0 && ["Countries", number(countries.size)],
    spent && ["Spent", spent],
  );
}

function dismissedList(trips) {
  const restore = (trip) => api.post(`${tripPath(trip)}/restore`).then(() => toast(`${trip.name} is back.`));
  const row = (trip) =>
    h(
      "li",
      h(".grow", h("strong", trip.name), h("p.muted.small", dayRange(trip.start, trip.end))),
      button("Bring back", () => restore(trip), { small: true, "aria-label": `Bring back ${trip.name}` }),
    );
  return h("details", h("summary", `Dismissed (${trips.length})`), h("ul.list", trips.map(row)));
}

async function tripList() {
  const { trips, dismissed } = await api.get("/api/trips");
  const add = button("Add a trip", addTrip, { icon: "plus" });
  const gone = dismissed.length > 0 && dismissedList(dismissed);
  if (!trips.length) {
    const advice = "Trips are found in your bank statements, calendar and journal. You can add one yourself too.";
    const importing = h("a.button.primary", { href: "#money/import" }, "Import a statement");
    return [empty("No trips found yet", advice, importing, add), gone];
  }
  const years = [...new Set(trips.map((trip) => trip.start.slice(0, 4)))];
  return [
    overview(trips),
    years.map((year) => yearSection(year, trips)),
    h(".row.spread", h("p.muted.small", "Found in your payments, calendar and journal. Is one missing?"), add),
    gone,
  ];
}

export async function tripsPage(root, view) {
  await stylesheet("trips");
  const date = view.path[1];
  scrollTo(0, 0);
  fill(
    root,
    live(view, SUBJECTS, () => (isDate(date) ? tripDetail(date) : tripList())),
  );
}
