// What the list of trips and a trip's own page share.
import { categoryMark, inColourOf } from "../../categories.js";
import { h, svg } from "../../dom.js";
import { day, money } from "../../format.js";

export const LIST = "#timeline/trips";
export const tripAddress = (trip) => `${LIST}/${trip.start}`;
export const tripPath = (trip) => `/api/trips/${trip.start}`;

/** What was spent, with a figure for each currency. Empty if there are no costs. */
export function costText(costs, { whole = false } = {}) {
  const sums = new Map();
  for (const { currency, amount } of costs) sums.set(currency, (sums.get(currency) ?? 0) - Number(amount));
  const options = whole ? { maximumFractionDigits: 0 } : {};
  return [...sums].map(([currency, sum]) => money(sum, currency, options)).join(" + ");
}

/** Those that are abroad, and that the trip's name does not give. */
export const countriesOf = (trip) =>
  trip.countries
    .filter((place) => place.country !== trip.home?.country && !trip.name.includes(place.name))
    .map((place) => place.name);

/** The shares of a trip's cost, in its main currency. */
export function categoryBar(trip) {
  const sums = new Map();
  for (const { category, currency, amount } of trip.categories) {
    if (currency === trip.currency && amount < 0) sums.set(category, (sums.get(category) ?? 0) - amount);
  }
  const total = [...sums.values()].reduce((sum, part) => sum + part, 0);
  let start = 0;
  const parts = [...sums].map(([category, sum]) => {
    const x = start;
    start += (100 * sum) / total;
    return inColourOf(category, svg("rect", { x: `${x}%`, width: `${start - x}%`, height: "100%" }));
  });
  return total > 0 && svg("svg.trip-bar", { "aria-hidden": true }, parts);
}

export const paymentRow = (payment, control, { dated = false } = {}) =>
  h(
    "li",
    categoryMark(payment.category),
    h(
      ".grow",
      h("div", payment.merchant),
      h("p.muted.small", [dated && day(payment.date), payment.category, payment.town].filter(Boolean).join(" · ")),
    ),
    h("span.num", payment.amount > 0 && "Refund of ", money(Math.abs(payment.amount), payment.currency)),
    control,
  );
