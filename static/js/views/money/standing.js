// The pictures that lead Money: the balance, and where a month's money went.
import { categoryMark, inColourOf } from "../../categories.js";
import { barChart } from "../../charts.js";
import { h, svg } from "../../dom.js";
import { day, money, month } from "../../format.js";
import { balanceLine } from "./balance.js";
import { monthPeriod, transactionsLink, whole } from "./parts.js";

const NAMED = 5;
/** Between two arcs of the ring, in hundredths of it. */
const GAP = 0.8;

const lead = (label, figure, link) => h("div", h(".row.spread.small", h("h2.hero-label", label), link), figure);

export function monthBars({ months, currency, budget }) {
  const points = months.map((one) => ({
    label: month(one.month, { year: "numeric" }),
    short: month(one.month),
    value: Number(one.spent),
    text: whole(one.spent, currency),
  }));
  return barChart("Spending by month", points, { goal: Number(budget) });
}

/** With no forecast, the months' spending stands in for the balance. */
export function balanceHero(forecast, summary) {
  if (!forecast.days.length) {
    return h(
      "section.section.hero",
      lead("Spending by month", null, h("a", { href: "#money/ahead" }, "Add a balance")),
      summary.months?.length > 0 && monthBars(summary),
      h("p.muted.small", forecast.headline),
    );
  }
  const known = forecast.past.at(-1);
  const figure = known ? money(known.balance, forecast.currency) : whole(forecast.days[0].balance, forecast.currency);
  return h(
    "section.section.hero",
    lead(
      known ? `Balance on ${day(known.date)}` : "Expected today",
      [h("p.hero-figure", figure), h("p.muted.small", forecast.accounts.join(" and "))],
      h("a", { href: "#money/ahead" }, "Look further"),
    ),
    balanceLine(forecast),
    h("p.small", forecast.headline),
  );
}

/** A month's categories as a ring around its total, with the `listed` largest named beside it. */
export function categoryRing(summary, listed = NAMED) {
  const { currency, budget } = summary;
  const rows = summary.categories.filter((row) => row.spent > 0).sort((one, other) => other.spent - one.spent);
  const total = rows.reduce((sum, row) => sum + Number(row.spent), 0);
  let start = 0;
  function arc({ category, spent }) {
    const share = (100 * spent) / total;
    const dash = { "stroke-dasharray": `${Math.max(share - GAP, share / 2)} 100`, "stroke-dashoffset": -start };
    start += share;
    const tip = svg("title", `${category}: ${whole(spent, currency)}`);
    return inColourOf(category, svg("circle", { r: 43, pathLength: 100, ...dash }, tip));
  }
  const named = ({ category, spent }) =>
    h(
      "li",
      categoryMark(category),
      h("span.grow", transactionsLink({ category, ...monthPeriod(summary.month) }, category)),
      h("span.num", whole(spent, currency)),
    );
  return h(
    ".money-ring",
    h(
      ".ring",
      svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, rows.map(arc)),
      h("p", h("strong", whole(summary.spent, currency)), budget ? `of ${whole(budget, currency)}` : "spent"),
    ),
    listed > 0 && h("ul", rows.slice(0, listed).map(named)),
  );
}

export const monthSection = (summary) =>
  summary.categories?.some((row) => row.spent > 0) &&
  h(
    "section.section",
    lead(`Spent in ${month(summary.month, { month: "long", year: "numeric" })}`, null, [
      h("a", { href: "#money/spending" }, "All of it"),
    ]),
    categoryRing(summary),
    summary.covers && h("p.small", summary.explanation),
  );
