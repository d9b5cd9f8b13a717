import { fill, stylesheet } from "../../dom.js";
import { mainAction, tabs, viewHead } from "../../ui.js";
import { aheadPage } from "./ahead.js";
import { importPage } from "./importing.js";
import { recurringPage } from "./recurring.js";
import { reviewPage } from "./review.js";
import { sortingPage } from "./sorting.js";
import { spendingPage } from "./spending.js";
import { transactionsPage } from "./transactions.js";

export default async function money(root, view) {
  await stylesheet("money");
  const onReview = (view.path[0] ?? "review") === "review";
  const add = onReview && mainAction("Add a statement", () => location.assign("#money/import"), "upload");
  fill(
    root,
    viewHead("Money", "What keeps charging you, where the rest goes, and what is ahead.", add),
    tabs(view, {
      review: ["Review", reviewPage],
      spending: ["Spending", spendingPage],
      ahead: ["Ahead", aheadPage],
      recurring: ["Recurring", recurringPage],
      transactions: ["Transactions", transactionsPage],
      sort: ["Sort", sortingPage],
      import: ["Import", importPage],
    }),
  );
}
