// The pieces of an entry that several pages show.
import { h } from "../../dom.js";
import { day, time } from "../../format.js";
import { api } from "../../net.js";
import { badge, button, iconButton, showError, toast } from "../../ui.js";
import { collage } from "./photos.js";

const LAYERS = {
  yours: "You tag entries like this one so",
  rules: "Suggested by its words",
  model: "Suggested by the model",
};

/** Opens a line that LifeOS put into an entry, as `logic/quoting.py` has it. */
export const MARK = "› ";
export const toneOf = (score) => (score == null || Math.abs(score) < 0.2 ? "" : score > 0 ? "good" : "warn");
export const when = (at) => day(at, { weekday: "short" }) + (at.endsWith("T00:00:00") ? "" : `, ${time(at)}`);
export const tagLink = (tag) => h("a.chip.tag", { href: `#journal/entries/tag/${encodeURIComponent(tag)}` }, `#${tag}`);
export const changeEntry = (entry, changes) => api.patch(`/api/entries/${entry.id}`, changes);

/** The text after the title, which may stand there as a Markdown heading or follow a greeting. */
function afterTitle(enhanced, title) {
  const text = enhanced.replace(/^(#{1,6}\s+|\*\*|dear (diary|journal)\W+)/i, "");
  const rest = text.slice(title.length);
  const opensWithTitle = text.toLowerCase().startsWith(title.toLowerCase()) && /^[.:*]{0,3}(\s|$)/.test(rest);
  return opensWithTitle ? rest.replace(/^[.:*]+/, "") : enhanced;
}

export function entryRow(entry) {
  const lines = entry.enhanced.split("\n");
  const facts = lines.filter((line) => line.startsWith(MARK)).map((line) => line.slice(MARK.length));
  const body = afterTitle(
    lines
      .filter((line) => !line.startsWith(MARK))
      .join("\n")
      .trim(),
    entry.title,
  );
  return h(
    "article.entry-row",
    collage(entry.photos),
    h(
      ".row.spread",
      h("span.muted.small", when(entry.at)),
      entry.mood_score != null && badge(entry.moods.join(", "), toneOf(entry.mood_score)),
    ),
    h("h3", h("a", { href: `#journal/entry/${entry.id}` }, entry.title)),
    body.trim() && h("p.excerpt", body.slice(0, 600).trim().replace(/\n+/g, "\n")),
    facts.length > 0 && h("p.entry-facts.small", facts.join(" · ")),
    entry.tags.length > 0 && h(".row", entry.tags.slice(0, 12).map(tagLink)),
  );
}

export const suggestions = (entry) =>
  entry.suggested_tags.map(({ tag, layer }) =>
    button(tag, () => changeEntry(entry, { tags: [...entry.tags, tag] }), {
      small: true,
      icon: "plus",
      kind: "suggestion",
      title: LAYERS[layer],
      "aria-label": `Add the tag ${tag}`,
    }),
  );

/** A to-do with its checkbox, or an idea. */
export function itemRow(item, { linked = false } = {}) {
  const set = (state) => api.patch(`/api/journal/items/${item.id}`, { state });
  const box =
    item.kind === "todo" &&
    h("input", {
      type: "checkbox",
      checked: item.state === "done",
      onchange: () => set(box.checked ? "done" : "open").catch(showError),
    });
  async function dismiss() {
    await set("dismissed");
    toast("Taken off the list.");
  }
  return h(
    "li",
    { class: item.state },
    h(box ? "label.item-text.grow" : "span.item-text.grow", box, h("span", item.text)),
    linked && h("a.small.nowrap", { href: `#journal/entry/${item.entry}` }, day(item.at)),
    iconButton("close", `Take “${item.text}” off the list`, dismiss),
  );
}

/** The meals and workouts that an entry mentions, each a click away from being logged. */
export function offerRows(entry, offers) {
  const settle = ({ kind, text }) => api.post(`/api/entries/${entry.id}/offers`, { kind, text });
  async function log(offer) {
    await api.post(offer.path, { text: offer.text, at: entry.at });
    await settle(offer);
    toast(`Logged the ${offer.kind}.`);
  }
  return offers.map((offer) =>
    h(
      ".row.entry-offer",
      h("span.grow", `“${offer.text}”`),
      button(`Log this ${offer.kind}`, () => log(offer), { small: true }),
      iconButton("close", `Do not log this ${offer.kind}`, () => settle(offer)),
    ),
  );
}
