// The balance as one line: the weeks behind, and those ahead with their range and their largest payments.
import { categoryMark } from "../../categories.js";
import { figure } from "../../charts.js";
import { h, styled, svg } from "../../dom.js";
import { day, money } from "../../format.js";
import { whole } from "./parts.js";

const MOST_MARKS = 4;
/** The least share of the width between two marks, so that they do not touch on a phone. */
const MARK_GAP = 0.085;

/** The largest payments that have room. */
function spaced(expected, x) {
  const kept = [];
  for (const one of expected.toSorted((a, b) => Math.abs(b.amount) - Math.abs(a.amount))) {
    if (kept.every((other) => Math.abs(x(other.date) - x(one.date)) >= MARK_GAP)) kept.push(one);
  }
  return kept.slice(0, MOST_MARKS);
}

/** Draws what `/api/money/forecast` returns. */
export function balanceLine({ past, days, lowest, payday, expected, currency }) {
  const all = [...past.filter(({ date }) => date < days[0].date), ...days];
  const [first, today, last] = [all[0], days[0], days.at(-1)];
  const reach = [...all.map((one) => one.balance), ...days.flatMap((one) => [one.low, one.high])].map(Number);
  const [bottom, top] = [Math.min(...reach), Math.max(...reach)];
  const x = (date) => (Date.parse(date) - Date.parse(first.date)) / (Date.parse(last.date) - Date.parse(first.date));
  const y = (amount) => 0.76 - 0.58 * (top === bottom ? 0.5 : (amount - bottom) / (top - bottom));
  const trace = (some, name = "balance") => some.map((one) => `${x(one.date)},${y(one[name])}`).join(" ");
  const at = (date, amount, element) => styled(element, { "--x": x(date), "--y": y(amount) });

  const drawing = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    svg("polygon.under", { points: `0,1 ${trace(all)} 1,1` }),
    svg("polygon.band", { points: `${trace(days, "low")} ${trace(days.toReversed(), "high")}` }),
    bottom < 0 && top > 0 && svg("line.zero", { x1: 0, x2: 1, y1: y(0), y2: y(0) }),
    svg("polyline.line", { points: trace(past) }),
    svg("polyline.line.ahead", { points: trace([...past.slice(-1), ...days]) }),
  );
  function mark({ date, merchant, amount, category }) {
    const near = days.filter((one) => Math.abs(x(one.date) - x(date)) < 0.03).map((one) => one.balance);
    const element = categoryMark(category);
    element.title = `${day(date)}: ${merchant}, ${money(amount, currency, { signDisplay: "exceptZero" })}`;
    element.classList.toggle("out", amount < 0);
    return at(date, amount < 0 ? Math.min(...near) : Math.max(...near), element);
  }
  const lowWords = `${whole(lowest.balance, currency)} ${payday ? "before payday" : "at the lowest"}`;
  const picture = h(
    ".balance-line",
    drawing,
    bottom < 0 && top > 0 && at(first.date, 0, h("span.balance-zero", whole(0, currency))),
    spaced(
      expected.filter((one) => one.amount > 0),
      x,
    ).map(mark),
    spaced(
      expected.filter((one) => one.amount < 0),
      x,
    ).map(mark),
    at(today.date, today.balance, h("span.balance-dot.now")),
    at(lowest.date, lowest.balance, h("span.balance-dot")),
    at(lowest.date, lowest.balance, h("span.balance-stem")),
    at(lowest.date, lowest.balance, h("span.balance-low", { class: lowest.balance < 0 ? "error" : null }, lowWords)),
    h(".balance-dates", h("span", x(today.date) > 0.22 && day(first.date)), h("span", day(last.date))),
    styled(h("span.balance-today", "Today"), { "--x": x(today.date) }),
  );
  const points = all.map((one) => ({ label: day(one.date), text: whole(one.balance, currency) }));
  return figure("Balance, and what is expected", points, picture);
}
