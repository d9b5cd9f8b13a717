// The latest days, or any day, week, month or year.
import { fill, h, stylesheet } from "../../dom.js";
import { addDays, capital, day, isDate } from "../../format.js";
import { icon } from "../../icons.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { empty, live, section, showError } from "../../ui.js";
import { calendar } from "./calendar.js";
import { onThisDay } from "./on_this_day.js";
import { dayList, sparkBars, tripDay, wholeDay } from "./parts.js";
import { address, monday, periodAt, ZOOMS } from "./periods.js";
import { sourceList } from "./sources.js";
import { SUBJECTS } from "./subjects.js";

const FIRST_AREAS = ["money", "journal", "health"];
const WEEK_PX = 19;
const RECENT_DAYS = 30;

/** The measure that colours the calendars. It lasts from one period to the next. */
let measure = "";
/** The control that was used to come here, so that a key can be pressed again and again. */
let cameBy = "";

function controls(period, latestDay) {
  const date = period?.date ?? latestDay;
  const link = (selector, name, href, props, ...content) =>
    h(selector, { href, "data-control": name, onclick: () => (cameBy = name), ...props }, content);
  const zoom = (name, href, isOpen) => link("a", name, href, { "aria-current": isOpen ? "true" : null }, capital(name));
  const step = (name, side, to) =>
    link("a.button.icon-only", name, address(period.zoom, to), { "aria-label": `${name} ${period.zoom}` }, icon(side));
  // A date is typed a digit at a time, so it counts only once its year is whole.
  function onchange({ target }) {
    if (!target.value || !target.validity.valid) return;
    const go = () => (location.hash = address(period?.zoom ?? "day", target.value));
    if (target.dataset.typed) target.onblur = go;
    else go();
  }
  function onkeydown({ key, target }) {
    target.dataset.typed = "yes";
    if (key === "Enter") target.blur();
  }
  return h(
    ".tl-controls",
    h(
      "nav.tl-zoom",
      { "aria-label": "Period" },
      zoom("latest", "#timeline/days", !period),
      ZOOMS.map((name) => zoom(name, address(name, date), name === period?.zoom)),
    ),
    period &&
      h(
        ".tl-title",
        step("Previous", "left", addDays(period.start, -1)),
        h("h2", period.title),
        step("Next", "right", addDays(period.end, 1)),
      ),
    h(
      "label.tl-jump",
      h("span.muted.small", "Go to"),
      h("input", { type: "date", value: date, min: "1900-01-01", max: "2200-12-31", onchange, onkeydown }),
    ),
  );
}

/** With `pick`, each is a button that colours the calendar. */
function tiles(totals, pick) {
  const place = ({ area }) => (FIRST_AREAS.includes(area) ? FIRST_AREAS.indexOf(area) : FIRST_AREAS.length);
  const tile = (total) =>
    h(
      pick ? "button.tl-tile" : ".tl-tile",
      { "data-view": total.area, "data-measure": total.measure, onclick: pick && (() => pick(total.measure)) },
      h("span.small", total.title, total.note && h("span.muted", ` ${total.note}`)),
      h("strong", total.text),
      total.bars.length > 1 && sparkBars(total.bars),
    );
  const sorted = totals.toSorted((one, other) => place(one) - place(other));
  return (
    totals.length > 0 &&
    h(".tl-tiles", { role: "group", "aria-label": "Totals", tabindex: pick ? null : 0 }, sorted.map(tile))
  );
}

async function shadedDays({ start, end }, view) {
  const get = () => api.get("/api/timeline/calendar", { start, end, measure }, view.signal);
  return get().catch((error) => {
    if (error.status !== 404 || !measure) throw error;
    measure = ""; // its last record has gone
    return get();
  });
}

/** The same period in each year that holds anything. From the latest days, each leads to the whole year. */
function yearLinks(years, { zoom = "year", date = "0000-01-01" }) {
  const link = (year) =>
    h(
      "a",
      {
        href: address(zoom, year + date.slice(4).replace("02-29", "02-28")),
        "aria-current": year === Number(date.slice(0, 4)) ? "true" : null,
        "data-control": year,
        onclick: () => (cameBy = year),
      },
      year,
    );
  return years.length > 1 && h("nav.tl-years", { "aria-label": "Years" }, years.map(link));
}

/** The totals, and the calendar that they colour. */
function overview(period, { totals, years }, first, view) {
  const select = h("select", { id: "tl-measure", onchange: () => pick(select.value) });
  const place = h("div");
  const row = tiles(totals, pick);

  function show(shaded) {
    const option = (choice) => h("option", { value: choice.measure }, choice.title);
    const groups = [...Map.groupBy(shaded.choices, (choice) => choice.group)];
    fill(
      select,
      groups.map(([label, choices]) => (label ? h("optgroup", { label }, choices.map(option)) : choices.map(option))),
    );
    select.value = shaded.chosen?.measure;
    for (const tile of row ? row.children : []) tile.ariaPressed = String(tile.dataset.measure === select.value);
    fill(place, calendar(period, shaded));
  }
  function pick(picked) {
    measure = picked;
    shadedDays(period, view).then((shaded) => measure === picked && show(shaded), showError);
  }
  show(first);
  const picker = first.chosen && h(".tl-picker", h("label.muted.small", { for: select.id }, "Colour by"), select);
  const top = h(".row.spread", picker, yearLinks(years, period));
  return [row, h("section.section", { "aria-label": "Calendar" }, top, place)];
}

const nothingYet = () =>
  empty(
    "Your days will appear here",
    "Timeline writes itself from what LifeOS holds. One bank file can tell the story of years.",
    h("a.button.primary", { href: "#money/import" }, "Import a bank file"),
    h("a.button", { href: "#journal" }, "Write an entry"),
  );

function nothingThen(period, { earlier, later }) {
  const link = (date) => date && h("a.button", { href: address(period.zoom, date) }, `Go to ${day(date)}`);
  return empty(`Nothing for this ${period.zoom}`, "Your records hold nothing here.", link(earlier), link(later));
}

const layout = (main, side) => h(".tl-columns", h(".stack", main), h(".stack", side));

async function latestPage(view, width) {
  const [found, memories] = await Promise.all([api.get("/api/timeline", {}, view.signal), onThisDay(view)]);
  if (!found.sources.length) return nothingYet();
  const weeks = Math.max(8, Math.min(53, Math.floor((width - 40) / WEEK_PX)));
  const strip = { start: addDays(monday(found.end), 7 - 7 * weeks), end: found.end };
  const isRecent = addDays(found.end, RECENT_DAYS) >= session.today;
  const title = isRecent ? "The latest days" : `The latest days, up to ${day(found.end)}`;
  const earlier = h("a.button", { href: address("month", addDays(found.start, -1)) }, "Earlier days");
  return [
    controls(null, found.end),
    overview(strip, { ...found, totals: [] }, await shadedDays(strip, view), view),
    h(
      ".tl-columns.latest",
      memories,
      section(title, dayList(found.days.toReversed(), found.trips), h("div", earlier)),
      sourceList(found),
    ),
  ];
}

async function dayPage(period, view) {
  const { start, end } = period;
  const [found, memories] = await Promise.all([
    api.get("/api/timeline", { start, end }, view.signal),
    onThisDay(view, start),
  ]);
  if (!found.sources.length) return nothingYet();
  const [shown] = found.days;
  return [
    controls(period),
    found.trips.map((trip) => h("div", tripDay(trip, start))),
    shown && tiles(shown.figures.map((figure) => ({ ...figure, bars: [] }))),
    layout(h("section.section", shown ? wholeDay(shown) : nothingThen(period, found)), [memories, sourceList(found)]),
  ];
}

async function periodPage(period, view) {
  const { start, end, zoom } = period;
  const standouts = zoom === "year" ? "month" : null;
  const [found, shaded] = await Promise.all([
    api.get("/api/timeline", { start, end, standouts }, view.signal),
    shadedDays(period, view),
  ]);
  if (!found.sources.length) return nothingYet();
  const days = found.days.filter((one) => one.date <= session.today || one.lines.some((line) => !line.routine));
  const list = days.length
    ? section(standouts ? "A day that stood out in each month" : "Day by day", dayList(days, found.trips))
    : h("section.section", nothingThen(period, found));
  return [controls(period), overview(period, found, shaded, view), layout(list, sourceList(found))];
}

export async function daysPage(root, view) {
  await Promise.all([stylesheet("timeline"), stylesheet("activities")]);
  const [, zoom, given] = view.path;
  const date = isDate(given) && given >= "1000" && given < "9999" ? given : session.today;
  const period = ZOOMS.includes(zoom) ? periodAt(zoom, date) : null;
  const page = live(view, SUBJECTS, async () => {
    const draw = zoom === "day" ? dayPage : periodPage;
    const content = await (period ? draw(period, view) : latestPage(view, root.clientWidth));
    const control = cameBy;
    cameBy = "";
    if (control) setTimeout(() => page.querySelector(`[data-control="${control}"]`)?.focus({ preventScroll: true }));
    return content;
  });
  fill(root, page);
}
