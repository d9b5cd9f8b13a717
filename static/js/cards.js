// Draws any card, so that the panels, Chat and Today show an answer the same way.
import { categoryMark } from "./categories.js";
import { barChart, rankChart } from "./charts.js";
import { h } from "./dom.js";
import { dayRange } from "./format.js";
import { confirmDialog } from "./forms.js";
import { api } from "./net.js";
import { platePicture } from "./plates/index.js";
import { badge, button, table, toast } from "./ui.js";

const FIRST_ITEMS = 6;
/** In characters. A longer headline is a paragraph, and is not set in bold. */
const LONG_HEADLINE = 170;

function actionButton({ label, method, href, body, message, confirm }, say) {
  if (label === "Undone") return badge(label, "good");
  if (href.startsWith("#")) return h("a.button.small", { href }, label);
  const element = button(
    label,
    async () => {
      if (message) return say(message);
      if (confirm && !(await confirmDialog(`${label}?`, confirm, label))) return;
      const result = await api.call(method, href, body ?? undefined);
      // Outside a chat the card is drawn again after a write, which would take Undo with it.
      if (!say && result?.card?.actions.some((action) => action.label === "Undo")) return toast(result.card.headline);
      element.replaceWith(
        result?.card ? renderCard(result.card, { say }) : badge(label === "Undo" ? "Undone" : "Done", "good"),
      );
    },
    { small: true },
  );
  return element;
}

function renderItem(item, say) {
  return h(
    "li.item",
    { "data-tone": item.tone },
    item.data?.plate && platePicture(item.title, item.data.plate),
    h(
      ".item-head",
      item.data?.category && categoryMark(item.data.category),
      h("strong.grow", item.title),
      item.badge && badge(item.badge, item.tone),
    ),
    (item.value || item.detail) &&
      h("p.small", item.value && h("strong", item.value), item.value && item.detail && " · ", item.detail),
    item.reasons.length > 0 &&
      h(
        "ul.reasons",
        item.reasons.map((reason) => h("li", reason)),
      ),
    item.actions.length > 0 &&
      h(
        ".row.item-actions",
        item.actions.map((action) => actionButton(action, say)),
      ),
  );
}

function renderItems(items, say) {
  const list = h(
    "ul.items",
    items.slice(0, FIRST_ITEMS).map((item) => renderItem(item, say)),
  );
  const more = button(
    `Show all ${items.length}`,
    () => {
      list.append(...items.slice(FIRST_ITEMS).map((item) => renderItem(item, say)));
      Object.assign(list.children[FIRST_ITEMS], { tabIndex: -1 }).focus({ preventScroll: true });
      more.remove();
    },
    { small: true, kind: "quiet" },
  );
  return [list, items.length > FIRST_ITEMS && h("div", more)];
}

function renderChart({ title, labels, values, texts, ranks }) {
  const points = labels.map((label, i) => ({ label, value: values[i], text: texts[i] }));
  return ranks ? rankChart(title, points, { categories: ranks === "category" }) : barChart(title, points);
}

/**
 * `say(message)` serves the buttons that speak in chat. `after` goes under the headline.
 * @param {any} card
 * @param {{ say?: Function, after?: Node }} [options]
 */
export function renderCard(card, { say, after } = {}) {
  const { chart, covers } = card;
  return h(
    ".card",
    { "data-kind": card.kind },
    card.headline && h("p.headline", { class: card.headline.length > LONG_HEADLINE ? "long" : null }, card.headline),
    after,
    card.items.length > 0 && renderItems(card.items, say),
    chart && renderChart(chart),
    card.table?.rows.length > 0 &&
      h("details", h("summary", card.table.title), table(card.table.title, card.table.columns, card.table.rows)),
    card.parts.map((part) => renderCard(part, { say })),
    card.actions.length > 0 &&
      h(
        ".row",
        card.actions.map((action) => actionButton(action, say)),
      ),
    covers && h("p.muted.small", `Covers ${dayRange(covers.start, covers.end)}`),
  );
}
