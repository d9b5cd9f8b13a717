// A review as one sheet, which is what is shown, printed and saved.
import { categoryIcon, inColourOf } from "../../categories.js";
import { h } from "../../dom.js";
import { capital, count, day, dayRange } from "../../format.js";
import { gauge, trend, wheel } from "./review_pictures.js";

const ARROWS = { up: "↑", down: "↓", same: "≈" };

function change({ way, change: words }) {
  return words && h("p.change", h("span", { "aria-hidden": true }, ARROWS[way]), capital(words));
}

/** A mood's score is set smaller than its word. */
function value({ text }) {
  const [words, score] = capital(text).split(/ (?=\()/);
  return [words, score && h("small", ` ${score}`)];
}

function figure(one, index, all) {
  const notes = [...one.notes, one.gap === all[index - 1]?.gap ? "" : one.gap].join(" ").trim();
  return h(
    ".figure",
    { class: index ? null : "lead" },
    h("h4", one.title),
    h("p.value", value(one)),
    change(one),
    trend(one, index ? 60 : 92),
    notes && h("p.muted.small", notes),
  );
}

function kinds(listed, areCategories) {
  const top = Math.max(...listed.flatMap(({ value, usual }) => [value, usual ?? 0]));
  function row({ title, text, value, usual, usual_text: usualText }) {
    const element = h(
      "li",
      areCategories && categoryIcon(title),
      h("span.grow", title),
      usualText && h("span.muted.small", usualText),
      h("strong.num", text),
      gauge(value / top, usual === null ? null : Math.max(0, usual / top)),
    );
    return areCategories ? inColourOf(title, element) : element;
  }
  return h("ul.bars", listed.map(row));
}

function area({ name, figures, kinds: parts, favourites, favourites_title: favouritesTitle }) {
  const [lead, ...others] = figures.map(figure);
  const favourite = ({ title, text }) => h("li", h("strong", title), h("span.muted.small", text));
  return h(
    "section.panel",
    { "data-view": name },
    h("h3", capital(name)),
    lead,
    parts.length > 0 && kinds(parts, name === "money"),
    favourites.length > 0 && h(".favourites", h("h4", favouritesTitle), h("ol", favourites.map(favourite))),
    others.length > 0 && h(".figures", others),
  );
}

const strip = (title, items) => items.length > 0 && h("section.strip", h("h3", title), h("ul", items));

const record = (one) =>
  h(
    "li.panel.record",
    { "data-view": one.area },
    h("a", { href: one.link }, one.title),
    h("p.value", one.text),
    h("p.muted.small", day(one.date), one.before && `, beating ${one.before}`),
  );

const trip = (one) =>
  h(
    "li.panel.trip",
    { "data-view": "schedule" },
    h("a.value", { href: one.link }, one.name),
    h("p.small", `${count(one.days, "day")}, ${dayRange(one.start, one.end)}`),
    one.cost && h("p.muted.small", one.cost),
  );

const bestDay = ({ date, lines }) =>
  h(
    "li.panel.best-day",
    { "data-view": lines[0]?.area },
    h("a", { href: `#timeline/days/${date}` }, day(date, { weekday: "long" })),
    lines.map((line, index) => h(index ? "p.also.small" : "p.quote", { "data-view": line.area }, line.title)),
  );

const goal = ({ title, headline, share }) =>
  h(
    "li.panel",
    h(".row.spread", h("strong", title), share !== null && h("strong.num", `${Math.round(share * 100)}%`)),
    share !== null && gauge(share),
    h("p.muted.small", headline),
  );

function cover(review) {
  const { title, note, areas } = review;
  const key = ({ name, figures: [lead] }) =>
    h("li", { "data-view": name }, h("span.small", lead.title), h("strong", value(lead)));
  return h(
    "header.cover",
    h(".cover-words", h("p.eyebrow", note ? "So far" : "In review"), h("h2", title), note && h("p.small", note)),
    areas.length > 0 && [
      wheel(review),
      h(
        ".cover-key",
        h("ul", areas.map(key)),
        h(
          "p.muted.small",
          "A ring for each, from the outside in. A stronger colour is a higher day.",
          review.best_days.length > 0 && " Dots mark the best days.",
        ),
      ),
    ],
  );
}

export const sheet = (review) =>
  h(
    "article.sheet",
    cover(review),
    strip("Trips", review.trips.map(trip)),
    strip("Records", review.records.map(record)),
    strip("Best days", review.best_days.map(bestDay)),
    h(".areas", review.areas.map(area)),
    strip("Goals, as they stand today", review.goals.map(goal)),
  );
