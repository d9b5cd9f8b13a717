// Every recurring payment, with its history and what can be said about it.
import { categoryMark } from "../../categories.js";
import { lineChart } from "../../charts.js";
import { fill, h } from "../../dom.js";
import { capital, count, day } from "../../format.js";
import { dialog, editDialog, form } from "../../forms.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { badge, button, iconButton, live, section, stats } from "../../ui.js";
import { nothingYet, SUBJECTS, size, titled, totals, whole } from "./parts.js";

const CADENCES = [
  "weekly",
  "biweekly",
  "semimonthly",
  "four-weekly",
  "monthly",
  "bimonthly",
  "quarterly",
  "half-yearly",
  "yearly",
];
const PLAIN = {
  biweekly: "Every two weeks",
  semimonthly: "Twice a month",
  "four-weekly": "Every four weeks",
  bimonthly: "Every two months",
};
const TONES = { cancel: "bad", watch: "warn", keep: "good" };
const GROUPS = [
  ["subscription", "Subscriptions"],
  ["bill", "Bills"],
  ["transfer", "Transfers"],
];
const cadenceName = (cadence) => PLAIN[cadence] ?? capital(cadence);
const NAME = { name: "merchant", label: "Name", required: true, maxlength: 60 };
const CANCELLED_ON = {
  name: "cancelled_on",
  label: "Cancelled on",
  type: "date",
  hint: "Any later charge is flagged.",
};
const SCHEDULE = [
  { name: "amount", label: "Amount", type: "money", min: 0, required: true },
  { name: "cadence", label: "How often", options: CADENCES.map((cadence) => [cadence, cadenceName(cadence)]) },
  { name: "next_date", label: "Next date", type: "date", required: true },
];

const add = () =>
  editDialog(
    "Add a recurring payment",
    [NAME, ...SCHEDULE],
    { cadence: "monthly", next_date: session.today },
    (values) => api.post("/api/recurring", values),
    { label: "Add" },
  );

async function details(id) {
  const path = `/api/recurring/${id}`;
  const series = await api.get(path);
  const { currency, charges, prices } = series;
  const points = charges.map(({ date, amount }) => ({
    date,
    label: day(date),
    value: Math.abs(amount),
    text: size(amount, currency),
  }));
  return dialog(series.merchant, (close) => {
    const say = (label, change, options) => button(label, async () => close(await api.patch(path, change)), options);
    const actions = [
      !series.confirmed && say("Confirm", { confirmed: true }),
      series.kind !== "income" &&
        (series.cancelled_on ? say("Not cancelled", { cancelled: false }) : say("I cancelled it", { cancelled: true })),
      button(series.added ? "Delete" : "Not recurring", async () => close(await api.delete(path)), { kind: "danger" }),
    ];
    const values = { ...series, amount: series.amount.replace("-", "") };
    return [
      stats(
        [cadenceName(series.cadence), size(series.amount, currency)],
        ["A year", whole(Math.abs(series.yearly), currency)],
        series.next_date && ["Next", day(series.next_date)],
      ),
      series.evidence.length > 0 &&
        h(
          "ul.reasons",
          series.evidence.map((reason) => h("li", reason)),
        ),
      points.length > 1 && lineChart(count(points.length, "charge"), points),
      !series.variable &&
        prices.length > 1 &&
        h(
          "p.small",
          "Prices: ",
          prices.map(({ date, amount }) => `${size(amount, currency)} from ${day(date)}`).join(", "),
        ),
      form(
        [NAME, ...(series.added ? SCHEDULE : []), ...(series.kind === "income" ? [] : [CANCELLED_ON])],
        values,
        async (changes) => close(await api.patch(path, { ...changes, cancelled: Boolean(changes.cancelled_on) })),
        { actions },
      ),
    ];
  });
}

function state(series) {
  if (series.cancelled_on) return `cancelled ${day(series.cancelled_on)}`;
  return series.next_date ? `next ${day(series.next_date)}` : series.last_date && `last ${day(series.last_date)}`;
}

function row(series) {
  const restore = () => api.patch(`/api/recurring/${series.id}`, { dismissed: false });
  return h(
    "li",
    categoryMark(series.category),
    titled(
      series.merchant,
      [cadenceName(series.cadence), state(series), series.confirmed && "confirmed"].filter(Boolean).join(" · "),
      series.verdict && badge(series.verdict.toUpperCase(), TONES[series.verdict]),
    ),
    h(
      ".num",
      h("div", series.variable && "≈ ", size(series.amount, series.currency)),
      h(".muted.small", `${whole(Math.abs(series.yearly), series.currency)} a year`),
    ),
    series.dismissed
      ? iconButton("undo", `Bring back ${series.merchant}`, restore)
      : iconButton("right", `Details of ${series.merchant}`, () => details(series.id)),
  );
}

function group(title, list, running = true) {
  const sum = running && h("span.muted.small", `${totals(list, (series) => series.yearly, whole)} a year`);
  return list.length > 0 && section([title, sum], h("ul.list", list.slice(0, 300).map(row)));
}

export function recurringPage(root, view) {
  const lists = live(view, [...SUBJECTS, "notes", "workouts"], async () => {
    const { recurring, income, dismissed } = await api.get("/api/recurring", { charges: false }, view.signal);
    if (!recurring.length && !income.length && !dismissed.length)
      return h(".section", nothingYet("No recurring payments yet"));
    const [first, ...rest] = GROUPS.map(([kind, title]) =>
      group(
        title,
        recurring.filter((series) => series.next_date && series.kind === kind),
      ),
    );
    const stopped = [...recurring, ...income].filter((series) => !series.next_date);
    return h(
      ".columns",
      h(".stack", first, group("Stopped", stopped, false), group("Dismissed", dismissed, false)),
      h(
        ".stack",
        rest,
        group(
          "Pay",
          income.filter((series) => series.next_date),
        ),
      ),
    );
  });
  fill(
    root,
    h(
      ".row.spread",
      h("p.muted", "Found in your statements. Open one for its history, or to correct it."),
      button("Add a payment", add, { icon: "plus" }),
    ),
    lists,
  );
}
