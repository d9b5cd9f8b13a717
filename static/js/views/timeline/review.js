// The Review tab: a month or a year, with what to leave out of it before it is printed or saved.
import { fill, h, stylesheet } from "../../dom.js";
import { capital, dayRange } from "../../format.js";
import { icon } from "../../icons.js";
import { api, saveFile } from "../../net.js";
import { session } from "../../session.js";
import { button, empty, live } from "../../ui.js";
import { sheet } from "./review_sheet.js";
import { SUBJECTS } from "./subjects.js";

const STYLES = /\/(base|review)\.css$/;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
const LISTS = { trips: "Trips", records: "Records", best_days: "Best days", goals: "Goals" };

/** Kept from one period to the next. */
const hidden = new Set();

/** An area that is left out takes with it whatever would give its figures or words away. */
function without(review) {
  const shown = ({ area }) => !hidden.has(area);
  const kept = {
    ...review,
    areas: review.areas.filter(({ name }) => !hidden.has(name)),
    trips: review.trips.map((trip) => (hidden.has("money") ? { ...trip, cost: "" } : trip)),
    records: review.records.filter(shown),
    best_days: review.best_days.map((day) => ({ ...day, lines: day.lines.filter(shown) })),
    goals: review.goals.filter(shown),
  };
  for (const list of Object.keys(LISTS)) if (hidden.has(list)) kept[list] = [];
  return kept;
}

/** The browser writes the markup, so the user's words stay text. Links would lead nowhere outside LifeOS. */
function savePage({ key, title }, drawn) {
  const copy = drawn.cloneNode(true);
  for (const link of copy.querySelectorAll("a")) link.removeAttribute("href");
  const rules = [...document.styleSheets]
    .filter(({ href }) => STYLES.test(href ?? ""))
    .flatMap(({ cssRules }) => [...cssRules].map(({ cssText }) => cssText));
  const page = [
    '<!doctype html><html lang="en"><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    h("title", `${title} in review`).outerHTML,
    `<style>${rules.join("\n")}</style></head><body>`,
    h("main.saved-review", h("h1.sr-only", `${title} in review`), copy).outerHTML,
    "</body></html>",
  ];
  saveFile(new Blob(page, { type: "text/html" }), `review-${key.replace("/", "-to-")}.html`);
}

function steps({ unit, start, earlier, later, recorded }) {
  const link = (key, props, label) => h("a.button.small", { href: `#timeline/review/${key}`, ...props }, label);
  const step = (key, name, label) =>
    key
      ? link(key, { class: "icon-only", "aria-label": `${label} ${unit}` }, icon(name))
      : button(`${label} ${unit}`, null, { icon: name, iconOnly: true, small: true, disabled: true });
  const choice = (wanted, key) =>
    link(key, { class: unit === wanted ? "primary" : null, "aria-current": unit === wanted }, capital(wanted));
  const year = start.slice(0, 4);
  const end = recorded?.end ?? session.today;
  const lastMonth = [end, session.today].find((date) => date.startsWith(year))?.slice(0, 7) ?? `${year}-12`;
  return h(
    "nav.row",
    { "aria-label": "Period" },
    step(earlier, "left", "Earlier"),
    choice("month", unit === "year" ? lastMonth : start.slice(0, 7)),
    choice("year", year),
    step(later, "right", "Later"),
  );
}

function choices(review, redraw) {
  const parts = [
    ...review.areas.map(({ name }) => [name, capital(name)]),
    ...Object.entries(LISTS).filter(([list]) => review[list].length),
  ];
  function box([name, label]) {
    function onchange({ target }) {
      if (target.checked) hidden.delete(name);
      else hidden.add(name);
      redraw();
    }
    return h("label.row", h("input", { type: "checkbox", checked: !hidden.has(name), onchange }), label);
  }
  return h("details.review-tools", { open: hidden.size > 0 }, h("summary", "What to show"), h(".row", parts.map(box)));
}

function page(review) {
  if (!review.areas.length && !review.trips.length) {
    const advice = review.recorded
      ? `Your records cover ${dayRange(review.recorded.start, review.recorded.end)}.`
      : "Import a bank file or your workouts, or write in the journal, and the review writes itself.";
    return [steps(review), h(".section", empty(`Nothing for ${review.title}`, advice))];
  }
  const place = h("div");
  const redraw = () => fill(place, sheet(without(review)));
  redraw();
  const share = h(
    ".row",
    button("Print", () => print(), { small: true }),
    button("Save", () => savePage(review, place.firstChild), { small: true, icon: "download" }),
  );
  return [h(".row.spread.review-tools", steps(review), share), choices(review, redraw), place];
}

export async function reviewPage(root, view) {
  await stylesheet("review");
  const period = view.path.slice(1).join("/") || "month";
  root.append(live(view, SUBJECTS, async () => page(await api.get("/api/timeline/review", { period }, view.signal))));
}
