// The queue of unknown and guessed merchants, and the rules and merges that the user has made.
import { categoryIcon, inColourOf } from "../../categories.js";
import { meter } from "../../charts.js";
import { fill, h } from "../../dom.js";
import { count, day } from "../../format.js";
import { editDialog } from "../../forms.js";
import { api } from "../../net.js";
import { badge, button, empty, iconButton, live, section, toast } from "../../ui.js";
import { nothingYet, percent, size, titled, transactionsLink } from "./parts.js";

const SHOWN = 12;
const REASONS = {
  hint: "Guessed from its name",
  nearest: "Guessed from its name",
  schedule: "Guessed from its schedule",
  similar: "Guessed from your rule for a similar name",
};

async function sortInto(merchant, category) {
  await api.put(`/api/money/rules/${merchant.id}`, { category });
  toast(`${merchant.merchant} is ${category}.`);
}

const chooseCategory = (merchant, categories) =>
  editDialog(
    merchant.merchant,
    [{ name: "category", label: "Category", required: true, maxlength: 60, suggestions: categories }],
    {},
    ({ category }) => sortInto(merchant, category),
  );

const merge = (merchant) =>
  editDialog(
    `Merge ${merchant.merchant}`,
    [{ name: "into", label: "It is the same merchant as", required: true, maxlength: 60 }],
    {},
    (values) => api.put(`/api/money/merges/${merchant.id}`, values),
    { label: "Merge" },
  );

/** The first row's buttons show their keys. */
function row(merchant, first, categories, skip) {
  const keyed = (key, label, run, options) => {
    const element = button(label, run, { small: true, "aria-keyshortcuts": first ? key : null, ...options });
    if (first) element.prepend(h("kbd", { "aria-hidden": true }, key));
    return element;
  };
  function choice(name, index) {
    const element = keyed(String(index + 1), name, () => sortInto(merchant, name));
    element.lastChild.before(inColourOf(name, categoryIcon(name)));
    return element;
  }
  const guessed = REASONS[merchant.basis];
  return h(
    "li.money-unsorted",
    h(
      ".row.spread",
      titled(
        transactionsLink({ merchant: merchant.merchant }, merchant.merchant),
        `${count(merchant.payments, "payment")}, last on ${day(merchant.last_date)} · ${merchant.description}`,
        guessed && h("span", { title: guessed }, badge(`${merchant.category}?`, "warn")),
      ),
      h("span.num", size(merchant.amount, merchant.currency)),
    ),
    h(
      ".row",
      { role: "group", "aria-label": `Category of ${merchant.merchant}` },
      merchant.suggestions.map(choice),
      keyed("c", "Another…", () => chooseCategory(merchant, categories), { kind: "quiet" }),
      keyed("m", "Merge…", () => merge(merchant), { kind: "quiet" }),
      keyed("s", "Skip", () => skip(merchant), { kind: "quiet" }),
    ),
  );
}

const removable = (text, label, path) =>
  h(
    "li",
    h("span.grow", text),
    iconButton("trash", label, () => api.delete(path)),
  );

const ruleList = (rules, merges) =>
  h(
    "ul.list",
    merges.map(({ id, merchant, into }) =>
      removable(`${merchant} is merged into ${into}`, `Separate ${merchant} again`, `/api/money/merges/${id}`),
    ),
    rules.map(({ id, merchant, category }) =>
      removable(`${merchant} is ${category}`, `Delete the rule for ${merchant}`, `/api/money/rules/${id}`),
    ),
  );

export function sortingPage(root, view) {
  const skipped = new Set();
  function skip(merchant) {
    skipped.add(merchant.id);
    return page.refresh();
  }
  const page = live(view, ["money"], async () => {
    const [queue, { categories, rules, merges }] = await Promise.all([
      api.get("/api/money/unsorted", { limit: SHOWN + skipped.size }, view.signal),
      api.get("/api/money/categories", {}, view.signal),
    ]);
    const waiting = queue.merchants.filter((merchant) => !skipped.has(merchant.id));
    const progress = () => [
      h(
        "p.muted",
        `${percent(queue.sorted_share)} of your money out is sorted. ${count(queue.left, "merchant")} left.`,
      ),
      meter(queue.sorted_share, 1),
    ];
    return [
      queue.sorted_share === null
        ? h(".section", nothingYet("Nothing to sort yet"))
        : section(
            "Merchants to sort",
            progress(),
            waiting.length
              ? h(
                  "ul.list",
                  waiting.map((merchant, index) => row(merchant, index === 0, categories, skip)),
                )
              : empty(
                  queue.left ? "Only skipped merchants are left" : "All sorted",
                  "New ones come with new statements.",
                ),
          ),
      rules.length + merges.length > 0 && section("Your rules", ruleList(rules, merges)),
    ];
  });

  function pressKey(event) {
    const busy = document.querySelector("dialog[open]") || event.target.matches("input, textarea, select");
    if (busy || event.ctrlKey || event.metaKey || event.altKey || event.repeat || !/^\w$/.test(event.key)) return;
    const chosen = page.querySelector(`[aria-keyshortcuts="${event.key}"]`);
    if (!chosen) return;
    event.preventDefault();
    chosen.click();
  }
  addEventListener("keydown", pressKey, { signal: view.signal });
  fill(root, page);
}
