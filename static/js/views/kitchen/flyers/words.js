// How prices, stores and dates are written.
import { day, dayRange, money } from "../../../format.js";
import { badge } from "../../../ui.js";

export const storeName = ({ store }) => store || "Unnamed store";

export function priceText({ price, quantity, unit, offer }) {
  if (price === null) return offer;
  if (quantity > 1) return `${quantity}${unit ? ` ${unit}` : ""} for ${money(price)}`;
  return unit ? `${money(price)}/${unit}` : money(price);
}

export function datesText({ starts, ends, last_day: last }) {
  if (!ends) return `No end date, so it counts until ${day(last)}`;
  return starts ? dayRange(starts, ends) : `Until ${day(ends)}`;
}

export const dealBadges = (deal) => [deal.doubtful && badge("Check", "warn"), deal.usual && badge("Usual price")];

export const flyerBadges = (flyer) => [
  flyer.status === "expired" && badge("Expired", "bad"),
  flyer.status === "upcoming" && badge("Not started", "warn"),
  flyer.drives_picks && badge("In picks", "good"),
  flyer.doubtful > 0 && badge(`${flyer.doubtful} to check`, "warn"),
];
