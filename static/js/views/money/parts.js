// What the Money pages share.
import { categoryMark } from "../../categories.js";
import { h } from "../../dom.js";
import { addDays, day, money } from "../../format.js";
import { empty } from "../../ui.js";

export const SUBJECTS = ["money", "profile"];

/** An amount without its sign. */
export const size = (amount, currency, options) => money(Math.abs(amount), currency, options);
export const whole = (amount, currency) => money(amount, currency, { maximumFractionDigits: 0 });

export const percent = (share) => `${Math.floor(share * 100)}%`;

/** Money in is green, with a plus. */
export const signed = (amount, currency) =>
  h("span", { class: amount > 0 ? "money-in" : null }, money(amount, currency, { signDisplay: "exceptZero" }));

/** One figure for each currency, since currencies are never added together. */
export function totals(rows, amountOf, format = size) {
  const sums = new Map();
  for (const row of rows) sums.set(row.currency, (sums.get(row.currency) ?? 0) + Math.abs(amountOf(row)));
  return [...sums].map(([currency, sum]) => format(sum, currency)).join(" + ") || format(0);
}

/** Two lines of a list: a title, and small print. */
export const titled = (title, detail, ...beside) =>
  h(".grow", h(".row", h("strong", title), beside), detail && h("p.muted.small", detail));

export const nothingYet = (title) =>
  empty(
    title,
    "Import a statement from your bank, and this page fills itself.",
    h("a.button.primary", { href: "#money/import" }, "Import a statement"),
  );

export const transactionsAddress = (filters) =>
  `#money/transactions/${encodeURIComponent(new URLSearchParams(filters).toString())}`;
export const transactionsLink = (filters, text) => h("a.plain-link", { href: transactionsAddress(filters) }, text);

export const nextMonth = (first) => `${addDays(first, 32).slice(0, 7)}-01`;
export const monthPeriod = (first) => ({ start: first, end: addDays(nextMonth(first), -1) });

/** A payment that is to come, in a `ul.money-bills`. */
export const dueRow = ({ date, merchant, category, kind }, amount) =>
  h(
    "li",
    categoryMark(category),
    h(".grow", merchant, h("p.muted.small", day(date, { weekday: "short" }), kind === "transfer" && " · transfer")),
    h("span.num", amount),
  );
