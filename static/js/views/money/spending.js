// A month's spending by category, against the budgets.
import { categoryMark, inColourOf } from "../../categories.js";
import { meter } from "../../charts.js";
import { fill, h } from "../../dom.js";
import { addDays, count, day, dayRange, money, month } from "../../format.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { button, iconButton, live, section, stats, table } from "../../ui.js";
import { addBudget, editBudget, suggestBudgets } from "./budgets.js";
import { monthPeriod, nextMonth, nothingYet, percent, SUBJECTS, titled, transactionsLink, whole } from "./parts.js";
import { categoryRing, monthBars } from "./standing.js";

function categoryRow(row, summary, period) {
  const { currency } = summary;
  const over = row.budget && row.spent - row.budget;
  const bar = inColourOf(row.category, meter(Number(row.spent), Number(row.budget ?? summary.categories[0].spent)));
  return h(
    "li",
    categoryMark(row.category),
    h(
      ".grow.stack.money-share",
      { class: row.budget ? null : "unbudgeted" },
      h(
        ".row.spread",
        transactionsLink({ category: row.category, ...period }, row.category),
        h(
          "span.num",
          money(row.spent, currency),
          row.budget && h("span.muted.small", ` of ${whole(row.budget, currency)}`),
          over > 0 && h("span.error.small", `, ${whole(Math.ceil(over), currency)} over`),
        ),
      ),
      bar,
      row.usual > 0 && h("span.muted.small", `Usually ${whole(row.usual, currency)}`),
    ),
    currency === session.profile.currency && iconButton("edit", `Budget for ${row.category}`, () => editBudget(row)),
  );
}

function differencesSection({ differences, currency }, period) {
  const row = (one) =>
    h(
      "li",
      categoryMark(one.category),
      titled(
        transactionsLink({ merchant: one.merchant, ...period }, one.merchant),
        [
          one.category,
          one.payments > 1 ? count(one.payments, "payment") : day(one.date),
          one.usual > 0 && `usually ${whole(one.usual, currency)}`,
        ]
          .filter(Boolean)
          .join(" · "),
      ),
      h("span.num", money(one.spent, currency)),
    );
  return differences.length > 0 && section("More than usual", h("ul.list", differences.map(row)));
}

function incomeTable({ months, currency }) {
  const columns = ["Month", ...["Income", "Spent", "Left"].map((title) => ({ title, num: true }))];
  const row = (one) => [
    month(one.month, { year: "numeric" }),
    ...[one.income, one.spent, one.income - one.spent].map((amount) => whole(amount, currency)),
  ];
  return section("Income against spending", table("Income against spending", columns, months.map(row).reverse()));
}

function budgetButtons({ categories, currency }) {
  const open = categories.filter((row) => row.suggested_budget && row.budget === null);
  if (currency !== session.profile.currency) return [];
  return [
    open.length > 0 && button("Suggest budgets", () => suggestBudgets(open), { small: true }),
    button("Add a budget", addBudget, { small: true, icon: "plus" }),
  ];
}

function draw(summary, show) {
  const { currency, budget, covers } = summary;
  const period = monthPeriod(summary.month);
  const step = (name, label, to, allowed) =>
    button(label, () => show({ month: to }), { icon: name, iconOnly: true, small: true, disabled: !allowed });
  const left = budget - summary.spent;
  return [
    h(
      ".row.spread",
      h(
        ".row",
        step("left", "Earlier month", addDays(summary.month, -1), summary.month > summary.first_month),
        step("right", "Later month", nextMonth(summary.month), summary.month < summary.last_month),
        h("h2", month(summary.month, { month: "long", year: "numeric" })),
        h(
          "span.muted.small",
          covers ? `Covers ${dayRange(covers.start, covers.end)}` : "No statement covers this month",
        ),
      ),
      h(
        ".row",
        summary.currencies.length > 1 &&
          summary.currencies.map((code) =>
            h(
              "button.chip",
              { type: "button", "aria-pressed": code === currency, onclick: () => show({ currency: code }) },
              code,
            ),
          ),
        button("Monthly budget", () => editBudget({ budget: session.profile.monthly_budget }), {
          small: true,
          icon: "edit",
        }),
      ),
    ),
    covers && h(".section.hero.money-month", categoryRing(summary, 0), h("p.headline", summary.explanation)),
    (covers || summary.merchants.length > 0) &&
      stats(
        ["Spent", money(summary.spent, currency), "Less refunds, without savings or transfers"],
        ["Income", money(summary.income, currency)],
        summary.savings_rate !== null && [
          "Savings rate",
          percent(summary.savings_rate),
          summary.put_aside > 0 ? `${whole(summary.put_aside, currency)} went to savings` : "Of income, not spent",
        ],
        budget && [
          left < 0 ? "Over budget" : "Left in the budget",
          money(Math.abs(left), currency),
          `of ${whole(budget, currency)}`,
        ],
      ),
    h(
      ".columns",
      section(
        ["By category", ...budgetButtons(summary)],
        summary.categories.length
          ? h(
              "ul.list",
              summary.categories.map((row) => categoryRow(row, summary, period)),
            )
          : h("p.muted", "No spending is on record for this month."),
      ),
      h(
        ".stack",
        differencesSection(summary, period),
        summary.months.length > 0 && section("By month", monthBars(summary)),
        summary.months.some((one) => one.income > 0) && incomeTable(summary),
        summary.merchants.length > 0 &&
          section(
            "Top merchants",
            h(
              "ul.list",
              summary.merchants.map(({ merchant, spent }) =>
                h(
                  "li",
                  h("span.grow", transactionsLink({ merchant, ...period }, merchant)),
                  h("span.num", money(spent, currency)),
                ),
              ),
            ),
          ),
      ),
    ),
  ];
}

/** The month and currency are in the address, so that Back and a reload keep them. */
export function spendingPage(root, view) {
  const [, shownMonth, shownCurrency] = view.path;
  const wanted = { ...(shownMonth && { month: shownMonth }), ...(shownCurrency && { currency: shownCurrency }) };
  const page = live(view, SUBJECTS, async () => {
    const summary = await api.get("/api/money/spending", wanted, view.signal);
    return summary.month ? draw(summary, show) : h(".section", nothingYet("No spending yet"));
  });
  function show(change) {
    Object.assign(wanted, change);
    history.replaceState(null, "", `#money/spending/${wanted.month ?? ""}/${wanted.currency ?? ""}`);
    return page.refresh();
  }
  fill(root, page);
}
