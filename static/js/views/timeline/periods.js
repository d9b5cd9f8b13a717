// The periods that the page shows, and their addresses: #timeline/days/month/2026-03-14.
import { addDays, day, dayRange, month } from "../../format.js";

export const ZOOMS = ["day", "week", "month", "year"];

export const address = (zoom, date) => `#timeline/days/${zoom}/${date}`;

/** Monday is 0. */
export const weekday = (date) => (new Date(`${date}T12:00Z`).getUTCDay() + 6) % 7;
export const monday = (date) => addDays(date, -weekday(date));
export const firstOfMonth = (date) => `${date.slice(0, 8)}01`;
export const lastOfMonth = (date) => addDays(firstOfMonth(addDays(firstOfMonth(date), 31)), -1);
export const daysApart = (first, last) => (Date.parse(last) - Date.parse(first)) / 86_400_000;

/** Both ends are included. */
export const datesOf = (first, last) => Array.from({ length: daysApart(first, last) + 1 }, (_, n) => addDays(first, n));

/** The period of a zoom that holds a date. `end` is its last day. */
export function periodAt(zoom, date) {
  const year = date.slice(0, 4);
  const [start, end] = {
    day: [date, date],
    week: [monday(date), addDays(monday(date), 6)],
    month: [firstOfMonth(date), lastOfMonth(date)],
    year: [`${year}-01-01`, `${year}-12-31`],
  }[zoom];
  const title = {
    day: day(date, { weekday: "long", month: "long" }),
    week: dayRange(start, end),
    month: month(date, { month: "long", year: "numeric" }),
    year,
  }[zoom];
  return { zoom, date, start, end, title };
}

export const tripOn = (trips, date) => trips.find((trip) => trip.start <= date && date <= trip.end);
