// Balances, the next 60 days, whether a purchase fits, and saving goals.
import { fill, h } from "../../dom.js";
import { day } from "../../format.js";
import { form } from "../../forms.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { live, section, stats } from "../../ui.js";
import { accountsSection } from "./accounts.js";
import { balanceLine } from "./balance.js";
import { goalsSection } from "./goals.js";
import { dueRow, SUBJECTS, signed, whole } from "./parts.js";

function forecastSection(forecast) {
  const { days, headline, currency, lowest, payday, accounts, expected, usual_daily: daily, known_on } = forecast;
  if (!days.length) return section("The next 60 days", h("p.muted", headline));
  const range = ({ low, high }) => `${whole(low, currency)} to ${whole(high, currency)}`;
  const due = expected.map((one) => dueRow(one, signed(one.amount, currency)));
  return section(
    "The next 60 days",
    h("p", headline),
    balanceLine(forecast),
    stats(
      [payday ? "Lowest before payday" : "Lowest", whole(lowest.balance, currency), range(lowest)],
      ["In 30 days", whole(days[30].balance, currency), range(days[30])],
      ["In 60 days", whole(days[60].balance, currency), range(days[60])],
    ),
    h(
      "p.muted.small",
      `For ${accounts.join(" and ")}, as known on ${day(known_on)}. It counts your pay, your bills and about `,
      `${whole(Math.abs(daily), currency)} a day of other ${daily > 0 ? "income" : "spending"}. `,
      "The band should hold about four outcomes in five.",
    ),
    h("details", h("summary", "Expected payments"), h("ul.money-bills", due)),
  );
}

function affordSection() {
  const answer = h("p", { role: "status" });
  const fields = [
    { name: "amount", label: "Price", type: "money", min: 0.01, required: true },
    { name: "by", label: "Paid on", type: "date", min: session.today, required: true },
  ];
  async function ask(values) {
    answer.textContent = (await api.get("/api/money/afford", values)).card.headline;
  }
  return section("Can I afford it?", form(fields, { by: session.today }, ask, { label: "Check" }), answer);
}

export function aheadPage(root, view) {
  const afford = affordSection();
  afford.hidden = true;
  const forecast = live(view, SUBJECTS, async () => {
    const ahead = await api.get("/api/money/forecast", {}, view.signal);
    afford.hidden = !ahead.days.length;
    return forecastSection(ahead);
  });
  const accounts = live(view, SUBJECTS, async () =>
    accountsSection(await api.get("/api/money/accounts", {}, view.signal)),
  );
  const goals = live(view, [...SUBJECTS, "goals"], async () =>
    goalsSection((await api.get("/api/goals", { kind: "saving" }, view.signal)).goals),
  );
  fill(root, forecast, h(".columns", h(".stack", accounts, afford), goals));
}
