// The Connections tab: each finding in plain figures, as two bars, and with the records behind it.
import { renderCard } from "../../cards.js";
import { fill, h, stylesheet } from "../../dom.js";
import { dayRange } from "../../format.js";
import { api } from "../../net.js";
import { badge, button, empty, live } from "../../ui.js";
import { gauge } from "./review_pictures.js";
import { SUBJECTS } from "./subjects.js";

/** Bars start at zero, or below the lower figure where that is negative. */
function bars({ labels, values, texts }) {
  const [low, high] = [Math.min(...values), Math.max(0, ...values)];
  const floor = low < 0 ? low - 0.25 * (high - low) : 0;
  const row = (label, index) =>
    h(
      "li",
      { class: index ? "other" : null },
      h("span.grow.small", label),
      h("strong.num", texts[index]),
      gauge((values[index] - floor) / (high - floor || 1)),
    );
  return h("ul.bars", labels.map(row));
}

/** The button that gives way to a finding's records. */
function records(rows) {
  const behind = h("div");
  async function show() {
    const { card } = await api.post(rows.href, rows.body);
    fill(behind, renderCard({ ...card, chart: null }));
    behind.querySelector("details")?.setAttribute("open", "");
    behind.querySelector("summary")?.focus();
  }
  return fill(behind, button(rows.label, show, { small: true }));
}

/** `kept` holds each finding's records by its words, so that they stay open when a background job redraws the page. */
function finding({ data, chart, covers, actions: [rows] }, kept) {
  if (!kept.has(data.finding)) kept.set(data.finding, records(rows));
  return h(
    "section.section.connection",
    { "data-view": data.areas[1] },
    h(".row.spread", h("h2", data.title), data.next_day && badge("next day")),
    h("p", data.finding),
    bars(chart),
    h("p.muted.small", `${data.check} Covers ${dayRange(covers.start, covers.end)}.`),
    kept.get(data.finding),
  );
}

export async function connectionsPage(root, view) {
  await stylesheet("review");
  const kept = new Map();
  root.append(
    live(view, SUBJECTS, async () => {
      const { card } = await api.get("/api/cards/cross_insights", {}, view.signal);
      if (!card.parts.length) return h(".section", empty("No connections yet", card.headline));
      return [
        h("p.muted", card.headline),
        h(
          ".columns",
          card.parts.map((part) => finding(part, kept)),
        ),
      ];
    }),
  );
}
