// The list of transactions: search, filters and export.
import { categoryMark } from "../../categories.js";
import { fill, h } from "../../dom.js";
import { day } from "../../format.js";
import { api } from "../../net.js";
import { badge, button, empty, iconButton, live, section, showError } from "../../ui.js";
import { addEntry, editTransaction } from "./editor.js";
import { nothingYet, signed, titled, transactionsAddress } from "./parts.js";

const PAGE = 50;

function row(transaction, categories) {
  const { splits, merchant } = transaction;
  const single = transaction.guessed ? `${transaction.category} (a guess)` : transaction.category;
  const category = splits.length ? splits.map((part) => part.category).join(" + ") : single;
  return h(
    "li",
    categoryMark(splits[0]?.category ?? transaction.category),
    titled(merchant, `${category} · ${transaction.account}`, transaction.pending && badge("Pending", "warn")),
    h("span.muted.small.money-wording", transaction.description),
    h("span.num.money-amount", signed(transaction.amount, transaction.currency)),
    iconButton("edit", `Edit ${merchant}, ${day(transaction.date)}`, () => editTransaction(transaction, categories)),
  );
}

const dayOf = (date, transactions, categories) =>
  h(
    ".money-day",
    h("h3", day(date, { weekday: "long" })),
    h(
      "ul.list",
      transactions.map((one) => row(one, categories)),
    ),
  );

export async function transactionsPage(root, view) {
  const filters = Object.fromEntries(new URLSearchParams(view.path[1]));
  const [{ categories }, { accounts }] = await Promise.all([
    api.get("/api/money/categories", {}, view.signal),
    api.get("/api/money/accounts", {}, view.signal),
  ]);
  let limit = PAGE;
  const given = () => Object.entries(filters).filter(([, value]) => value);

  const list = live(view, ["money"], async () => {
    const { transactions, more } = await api.get("/api/transactions", { ...filters, limit }, view.signal);
    if (!transactions.length)
      return given().length
        ? empty("Nothing matches", "Try fewer words, or other dates.")
        : nothingYet("No transactions yet");
    const showMore = () => {
      limit += 4 * PAGE;
      return list.refresh();
    };
    return [
      [...Map.groupBy(transactions, (one) => one.date)].map(([date, some]) => dayOf(date, some, categories)),
      more && h("div", button("Show more", showMore, { small: true })),
    ];
  });

  function filter(name, value) {
    filters[name] = value;
    history.replaceState(null, "", transactionsAddress(given()));
    limit = PAGE;
    list.refresh().catch(showError);
  }
  const control = (tag, name, label, props, ...children) =>
    h(
      "label.field",
      h("span.muted.small", label),
      h(tag, { value: filters[name] ?? "", oninput: (event) => filter(name, event.target.value), ...props }, children),
    );
  const options = (all, pairs) => [["", all], ...pairs].map(([value, text]) => h("option", { value }, text));
  const merchant =
    filters.merchant &&
    button(
      `Only ${filters.merchant}`,
      () => {
        merchant.remove();
        filter("merchant", "");
      },
      { small: true, icon: "close" },
    );
  const save = () => api.download(`/api/transactions.csv?${new URLSearchParams(given())}`, "transactions.csv");

  fill(
    root,
    section(
      [
        "Transactions",
        merchant,
        button("Add cash", () => addEntry(categories), { small: true, icon: "plus" }),
        button("Export CSV", save, { small: true, icon: "download" }),
      ],
      h(
        ".money-filters",
        control("input", "q", "Search", { type: "search", placeholder: "A name or an amount" }),
        control(
          "select",
          "category",
          "Category",
          {},
          options(
            "All",
            categories.map((name) => [name, name]),
          ),
        ),
        control(
          "select",
          "account",
          "Account",
          {},
          options(
            "All",
            accounts.map(({ id, name }) => [id, name]),
          ),
        ),
        control("input", "start", "From", { type: "date" }),
        control("input", "end", "To", { type: "date" }),
      ),
      list,
    ),
  );
}
