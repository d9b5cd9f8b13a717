// A month as a grid of days. On a phone each plan is a dot, and a day opens its week.
import { inColourOf } from "../../categories.js";
import { h } from "../../dom.js";
import { addDays, count, day, time, weekday } from "../../format.js";
import { session } from "../../session.js";

const SHOWN = 3;

/** A plan's colour follows from its title, so that each turn of a repeating one looks alike. */
export const inPlanColour = (plan, element) => inColourOf(plan.title, element);

export const onDay = (date, occurrences) => {
  const [from, to] = [`${date}T00:00:00`, `${addDays(date, 1)}T00:00:00`];
  return occurrences.filter(({ start, end }) => start < to && (end > from || start >= from));
};

/** The first day of the month that is `months` from that of `date`. */
export function monthStart(date, months = 0) {
  const first = new Date(`${date.slice(0, 7)}-01T12:00Z`);
  first.setUTCMonth(first.getUTCMonth() + months);
  return first.toISOString().slice(0, 10);
}

/** The whole weeks, from Monday, that hold the month of `date`. */
export function monthDays(date) {
  const first = monthStart(date);
  const monday = addDays(first, -((new Date(`${first}T12:00Z`).getUTCDay() + 6) % 7));
  const weeks = Math.ceil((Date.parse(monthStart(date, 1)) - Date.parse(monday)) / 604_800_000);
  return Array.from({ length: weeks * 7 }, (_, n) => addDays(monday, n));
}

export function monthGrid(date, occurrences, openDay) {
  const days = monthDays(date);
  const chip = ({ plan, start }) =>
    inPlanColour(plan, h("span.month-plan", h("span", plan.all_day ? "" : `${time(start)} `, plan.title)));
  function cell(one) {
    const plans = onDay(one, occurrences);
    return h(
      "button.month-day",
      {
        type: "button",
        class: one === session.today ? "current" : one.slice(0, 7) === date.slice(0, 7) ? null : "outside",
        onclick: () => openDay(one),
      },
      h("span.sr-only", `${day(one)}, ${count(plans.length, "plan")}`),
      h("strong", { "aria-hidden": true }, String(Number(one.slice(8)))),
      h("span.month-plans", plans.slice(0, SHOWN).map(chip)),
      plans.length > SHOWN && h("span.muted.small", `+${plans.length - SHOWN}`),
    );
  }
  const heads = days.slice(0, 7).map((one) => h("span.muted.small", { "aria-hidden": true }, weekday(one)));
  return h(".month-grid", heads, days.map(cell));
}
