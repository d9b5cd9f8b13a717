// Numbers, money and dates for the page. Dates from the server are local, with no zone.
import { session } from "./session.js";

const parse = (iso) => new Date(iso.length === 10 ? `${iso}T12:00` : iso);

// Making a formatter takes a hundred times longer than using one.
const formatters = new Map();
function format(Kind, value, options) {
  const key = JSON.stringify(options);
  if (!formatters.has(key)) formatters.set(key, new Kind(undefined, options));
  return formatters.get(key).format(value);
}

export const money = (amount, currency = session.profile.currency, options = {}) =>
  format(Intl.NumberFormat, amount, { style: "currency", currency, ...options });
export const number = (value, digits = 1) => format(Intl.NumberFormat, value, { maximumFractionDigits: digits });
export const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "Mar 3", with the year unless it is this one. `options` are Intl's. */
export function day(iso, options = {}) {
  const year = iso.slice(0, 4) === session.today.slice(0, 4) ? undefined : "numeric";
  return format(Intl.DateTimeFormat, parse(iso), { month: "short", day: "numeric", year, ...options });
}
/** Both ends have their year, or neither has. */
export function dayRange(first, last) {
  const dated = [first, last].some((iso) => iso.slice(0, 4) !== session.today.slice(0, 4));
  return [first, last].map((iso) => day(iso, dated ? { year: "numeric" } : {})).join(" to ");
}
export const time = (iso, options = {}) =>
  format(Intl.DateTimeFormat, parse(iso), { hour: "numeric", minute: "2-digit", ...options });
export const weekday = (iso) => format(Intl.DateTimeFormat, parse(iso), { weekday: "short" });
/** Since midnight. */
export const minutesOf = (iso) => 60 * Number(iso.slice(11, 13)) + Number(iso.slice(14, 16));
export const month = (iso, options = {}) =>
  day(`${iso.slice(0, 7)}-01`, { day: undefined, year: undefined, ...options });

export const isDate = (text = "") => /^\d{4}-\d\d-\d\d$/.test(text) && !!+parse(text) && addDays(text, 0) === text;

export function addDays(iso, days) {
  const moved = new Date(`${iso.slice(0, 10)}T12:00Z`);
  moved.setUTCDate(moved.getUTCDate() + days);
  return moved.toISOString().slice(0, 10);
}
