// The next seven days side by side: plans, training, dinners and bills.
import { activityIcon } from "../../activities.js";
import { categoryMark } from "../../categories.js";
import { h } from "../../dom.js";
import { addDays, capital, day, money, time, weekday } from "../../format.js";
import { icon } from "../../icons.js";
import { api } from "../../net.js";
import { platePicture } from "../../plates/index.js";
import { session } from "../../session.js";
import { onDay } from "../schedule/month.js";

const DAYS = 7;
const SHOWN = 4;

export async function loadWeek(signal) {
  const get = (path, query) => api.get(path, query, signal);
  const [{ occurrences }, { workouts }, plan, dinners, { bills }] = await Promise.all([
    get("/api/schedule", { start: session.today, days: DAYS }),
    get("/api/workouts", { limit: 1 }),
    get("/api/training/plan", { days: DAYS - 1 }),
    get("/api/week", {}),
    get("/api/money/bills", { days: DAYS - 1 }),
  ]);
  // Everyone has a training plan, but it is no plan of someone who has never logged a workout.
  const sessions = workouts.length ? plan.days.filter((one) => one.type !== "rest") : [];
  const planned = dinners.days.filter(({ recipe }) => recipe && !recipe.ruled_out);
  return { occurrences, sessions, dinners: planned, bills };
}

const mark = (name) => h("span.mark", icon(name));

function entry(href, picture, title, note) {
  const words = h("span.ahead-words", h("strong", title), " ", h("span", note));
  return h("li", h("a", { href, title, "data-view": href.slice(1).split("/")[0] }, picture, words));
}

function entriesOn(date, { occurrences, sessions, dinners, bills }) {
  return [
    ...onDay(date, occurrences).map(({ plan, start }) =>
      entry(
        `#schedule/${date}`,
        mark(plan.kind === "event" ? "schedule" : "bell"),
        plan.title,
        !plan.all_day && time(start),
      ),
    ),
    ...sessions
      .filter((one) => one.date === date)
      .map((one) =>
        entry(
          "#health/plan",
          h("span.mark", activityIcon(one.type)),
          capital(one.type),
          one.minutes && `${one.minutes} min`,
        ),
      ),
    ...bills
      .filter((one) => one.date === date && one.kind !== "transfer")
      .map((one) =>
        entry("#money", categoryMark(one.category), one.merchant, money(Math.abs(one.amount), one.currency)),
      ),
    ...dinners
      .filter((one) => one.day === date)
      .map((one) => entry("#kitchen/week", platePicture(one.recipe.name, one.recipe.plate), one.recipe.name, "Dinner")),
  ];
}

/** Nothing, for a week that holds nothing. */
export function weekAhead(week) {
  const dates = Array.from({ length: DAYS }, (_, n) => addDays(session.today, n));
  const entries = dates.map((date) => entriesOn(date, week));
  const column = (date, n) =>
    h(
      "li",
      h("p.ahead-date", { title: day(date) }, h("span", weekday(date)), " ", h("strong", Number(date.slice(8)))),
      h("ul", entries[n].slice(0, SHOWN)),
      entries[n].length > SHOWN && h("p.muted.small", `+${entries[n].length - SHOWN}`),
    );
  return entries.flat().length > 0 && h("ol.ahead-days", { "aria-label": "The next seven days" }, dates.map(column));
}
