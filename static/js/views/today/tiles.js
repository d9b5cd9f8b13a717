// The parts of a card as tiles, each in the colour of the panel that it comes from.
import { renderCard } from "../../cards.js";
import { categoryMark } from "../../categories.js";
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { api } from "../../net.js";
import { badge, tickBox, toast } from "../../ui.js";

/** For the parts that bring no link of their own. */
const PAGES = {
  Training: "#health",
  Money: "#money/spending",
  Meals: "#kitchen/meals",
  Journal: "#journal",
  Mood: "#journal/insights",
};
const FIRST_STEPS = [
  ["money", "Drop in a bank export", "See every subscription, and which to cancel."],
  ["kitchen", "Add this week's flyer", "Get dinners that use its deals."],
  ["health", "Log or import workouts", "Get a session that fits your week."],
  ["journal", "Write or speak a note", "LifeOS files it and can find it again."],
];

const emblem = (name) => h("span.mark", icon(name));
const linkOf = ({ actions }) => actions.find(({ href }) => href.startsWith("#"));

function titled(item, note) {
  const link = linkOf(item);
  return h(".grow", link ? h("a", { href: link.href }, item.title) : item.title, note && h("p.muted.small", note));
}

function todoRow(item) {
  const { method, href, body } = item.actions[0];
  async function tick() {
    await api.call(method, href, body ?? undefined);
    toast(`Done: ${item.title}`);
  }
  return h("li", tickBox(`Finish ${item.title}`, tick), titled(item, item.detail));
}

const figureRow = (item) =>
  h(
    "li",
    item.data.category && categoryMark(item.data.category),
    titled(item, item.detail),
    item.value && h("strong.num", item.value),
  );
const entryRow = (item) => h("li", titled(item, item.value), item.badge && badge(item.badge, item.tone));
const ROWS = { "To-dos": todoRow, Journal: entryRow, "Notes to review": (item) => h("li", titled(item)) };

/** Lists are drawn closer than a card would draw them. */
function content(part) {
  const plain = part.items.every((item) => !item.badge && !item.reasons.length && !item.actions.length);
  const row = part.items.length > 0 && (ROWS[part.data.title] ?? (plain && figureRow));
  if (!row) return renderCard({ ...part, actions: [] });
  return renderCard({ ...part, items: [], actions: [] }, { after: h("ul.list", part.items.map(row)) });
}

export function tile(part) {
  const { title } = part.data;
  const { label = "Open", href = PAGES[title] } = linkOf(part) ?? {};
  const panel = href?.slice(1).split("/")[0];
  return h(
    "section.section",
    { "data-view": panel },
    h(
      ".row",
      emblem(panel ?? "spark"),
      h("h2.grow", title),
      href &&
        h(
          "a.button.small.quiet",
          { href, "aria-label": `${label}: ${title}` },
          label !== "Open" && label,
          icon("right"),
        ),
    ),
    content(part),
  );
}

export const firstSteps = () =>
  h(
    "section.stack.tight",
    h("h2", "Start anywhere"),
    h(
      ".first-steps",
      FIRST_STEPS.map(([panel, title, text]) =>
        h(
          "a.section",
          { href: `#${panel}`, "data-view": panel },
          emblem(panel),
          h("strong", title),
          h("span.muted.small", text),
        ),
      ),
    ),
  );
