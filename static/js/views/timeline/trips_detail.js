// One trip: what it cost, what was booked beforehand, and its days.
import { categoryMark } from "../../categories.js";
import { h } from "../../dom.js";
import { addDays, count, day, dayRange, money, number } from "../../format.js";
import { icon } from "../../icons.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { button, empty, iconButton, section, stats } from "../../ui.js";
import { addPayments, dismissTrip, editTrip, mergeTrip, movePayment } from "./trips_editing.js";
import { categoryBar, costText, countriesOf, LIST, paymentRow } from "./trips_parts.js";

const KM_A_MILE = 1.609;
const distance = (km) =>
  session.profile.units === "imperial" ? `${number(km / KM_A_MILE, 0)} miles` : `${number(km, 0)} km`;

function head(trip) {
  const far = trip.km_from_home && `${distance(trip.km_from_home)} from ${trip.home.name}`;
  return h(
    "section.section.trip-head",
    h("a.trip-back.small", { href: LIST }, icon("left"), "All trips"),
    h(
      "div",
      h("h2", trip.name),
      h("p.muted", [dayRange(trip.start, trip.end), ...countriesOf(trip), far].filter(Boolean).join(" · ")),
    ),
    h(
      ".row",
      button("Edit", () => editTrip(trip), { small: true, icon: "edit" }),
      trip.neighbours.length > 0 && button("Merge", () => mergeTrip(trip), { small: true }),
      button("Not a trip", () => dismissTrip(trip), { small: true }),
    ),
  );
}

function figures(trip) {
  const daily = trip.costs.map(({ currency, amount }) => ({ currency, amount: amount / trip.days }));
  return stats(
    trip.costs.length > 0 && ["In all", costText(trip.costs)],
    ["Away for", count(trip.days, "day")],
    trip.costs.length > 0 && ["A day", costText(daily, { whole: true })],
    trip.booked.length > 0 && ["Booked beforehand", costText(trip.booked)],
  );
}

function categories(trip) {
  const row = ({ category, amount, currency }) =>
    h("li", categoryMark(category), h(".grow", category), h("span.num", money(-amount, currency)));
  return section("By category", categoryBar(trip), h("ul.list.trip-payments", trip.categories.map(row)));
}

function paymentList(trip, payments, options) {
  const takeOut = (payment) =>
    iconButton("close", `Take ${payment.merchant} out of the trip`, () => movePayment(trip, payment, false));
  return h(
    "ul.list.trip-payments",
    payments.map((payment) => paymentRow(payment, takeOut(payment), options)),
  );
}

function days(trip) {
  function oneDay(_, index) {
    const date = addDays(trip.start, index);
    const paid = trip.payments.filter((payment) => payment.date === date);
    const link = h("a", { href: `#timeline/days/day/${date}` }, day(date, { weekday: "long", year: undefined }));
    return h(
      "li",
      h(".row.spread", h("h3", link), h("strong.small", costText(paid))),
      paid.length > 0 && paymentList(trip, paid),
    );
  }
  return section(
    ["Day by day", button("Add a payment", () => addPayments(trip), { small: true, icon: "plus" })],
    h("ol.trip-days", Array.from({ length: trip.days }, oneDay)),
  );
}

export async function tripDetail(date) {
  const trip = await api.get(`/api/trips/${date}`).catch((error) => {
    if (error.status !== 404) throw error;
  });
  if (!trip) {
    const back = h("a.button", { href: LIST }, "All trips");
    return empty("No trip on that day", "It may have been dismissed, or given other days.", back);
  }
  const apart = (title, payments) =>
    payments.length > 0 && section(title, paymentList(trip, payments, { dated: true }));
  const booked = trip.payments.filter((payment) => payment.booked);
  const later = trip.payments.filter((payment) => payment.date > trip.end);
  return [
    head(trip),
    figures(trip),
    h(
      ".columns",
      trip.payments.length > 0 &&
        h(".stack", categories(trip), apart("Booked beforehand", booked), apart("Afterwards", later)),
      days(trip),
    ),
    trip.reasons.length > 0 && h("p.muted.small", `What shows that you were away: ${trip.reasons.join(", ")}.`),
  ];
}
