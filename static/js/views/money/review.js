// How things stand, the verdicts, and the bills of the next 30 days.

import { panelAnswer } from "../../answer.js";
import { categoryMark } from "../../categories.js";
import { fill, h } from "../../dom.js";
import { count } from "../../format.js";
import { api } from "../../net.js";
import { saveProfile, session } from "../../session.js";
import { button, live, section, stats, toast } from "../../ui.js";
import { statementZone } from "./importing.js";
import { dueRow, percent, SUBJECTS, size, totals, whole } from "./parts.js";
import { balanceHero, monthSection } from "./standing.js";

const PARADE = ["Rent", "Groceries", "Coffee", "Streaming", "Travel", "Shopping", "Utilities"];

function figures(recurring, bills) {
  const running = (kind) => recurring.filter((series) => series.next_date && series.kind === kind);
  const monthly = (list) => totals(list, (series) => series.yearly / 12, whole);
  const cancel = recurring.filter((series) => series.verdict === "cancel");
  return stats(
    ["Subscriptions a month", monthly(running("subscription")), `${running("subscription").length} running`],
    ["Bills a month", monthly(running("bill")), count(running("bill").length, "bill")],
    ["Due in 30 days", totals(bills, (bill) => bill.amount, whole), count(bills.length, "payment")],
    ["To save a year", totals(cancel, (series) => series.yearly_saving, whole), `${cancel.length} to cancel`],
  );
}

function incomeOffer(pay) {
  if (!pay || session.profile.monthly_income) return null;
  async function accept() {
    await saveProfile({ monthly_income: pay });
    toast("Saved as your income.");
  }
  return h(
    ".section.money-offer",
    h("p.grow", `Your pay comes to about ${whole(pay)} a month.`),
    button("Use as my income", accept, { small: true }),
  );
}

function sortOffer({ left, sorted_share: share }) {
  if (!left || share >= 0.95) return null;
  return h(
    ".section.money-offer",
    h("p.grow", `${percent(1 - share)} of your money out is unknown or guessed.`),
    h("a.button.small", { href: "#money/sort" }, "Sort it"),
  );
}

function billList(bills) {
  if (!bills.length) return h("p.muted", "No recurring payment falls in the next 30 days.");
  return h(
    "ul.money-bills",
    bills.slice(0, 120).map((bill) => dueRow(bill, size(bill.amount, bill.currency))),
  );
}

export function reviewPage(root, view) {
  const { box, ask } = panelAnswer(view, "money_review", ["money", "notes", "workouts"]);
  const verdicts = section(["Verdicts", ask], box);
  const due = h("div");
  const dueSection = section("Due in the next 30 days", due);
  const start = section(
    "Start with a bank statement",
    h(".money-parade", PARADE.map(categoryMark)),
    h(
      "p.muted",
      "LifeOS finds your subscriptions and bills, and says which to cancel, watch or keep. A year or more works best.",
    ),
    statementZone({ onImported: () => (imported = true) }),
  );
  start.classList.add("hero");
  let imported = false;
  start.hidden = verdicts.hidden = dueSection.hidden = true;

  const top = live(view, [...SUBJECTS, "notes", "workouts"], async () => {
    const [{ recurring, monthly_income: pay }, { bills }, { accounts }, queue, forecast, summary] = await Promise.all([
      api.get("/api/recurring", { charges: false }, view.signal),
      api.get("/api/money/bills", {}, view.signal),
      api.get("/api/money/accounts", {}, view.signal),
      api.get("/api/money/unsorted", { limit: 1 }, view.signal),
      api.get("/api/money/forecast", {}, view.signal),
      api.get("/api/money/spending", {}, view.signal),
    ]);
    const any = accounts.length + recurring.length > 0;
    // What a first import understood stays in sight, under the verdicts.
    start.hidden = any && !imported && !start.querySelector("progress");
    start.querySelector("h2").textContent = any ? "Add another statement" : "Start with a bank statement";
    verdicts.hidden = dueSection.hidden = top.hidden = !any;
    fill(due, billList(bills));
    return (
      any && [
        h(".money-standing", balanceHero(forecast, summary), monthSection(summary)),
        figures(
          recurring,
          bills.filter((bill) => bill.kind !== "transfer"),
        ),
        incomeOffer(pay),
        sortOffer(queue),
      ]
    );
  });
  fill(root, top, verdicts, start, dueSection);
}
