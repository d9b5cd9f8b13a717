// The picture at the head of Health: a stack of sessions for each week, done and then planned.
import { activityIcon, activityMark } from "../../activities.js";
import { h, svg } from "../../dom.js";
import { addDays, capital, count, day, number } from "../../format.js";
import { api } from "../../net.js";
import { typeName } from "./units.js";

const WEEKS_BEHIND = 8;
const WEEKS_AHEAD = 3;
/** The height of a session whose length is not known. */
const USUAL_MINUTES = 30;

const length = (session) => session.minutes || USUAL_MINUTES;
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The plan starts tomorrow, so today's session comes from the card. */
export async function plannedSessions(view) {
  const [{ days }, { card }] = await Promise.all([
    api.get("/api/training/plan", { days: 7 * (WEEKS_AHEAD + 1) }, view.signal),
    api.get("/api/cards/health_recommend", {}, view.signal),
  ]);
  const { session, day: date } = card.data;
  const today = session && date < days[0].date ? [{ ...session, date }] : [];
  return [...today, ...days].filter(({ type }) => type !== "rest").map((one) => ({ ...one, planned: true }));
}

function goalRing({ workouts, goal, sessions }) {
  const parts = Math.max(goal, workouts, 1);
  const arcs = Array.from({ length: parts }, (_, n) =>
    svg("circle", {
      r: 43,
      pathLength: parts,
      "data-activity": sessions[n]?.type,
      "stroke-dasharray": `${1 - Math.min(0.9, 0.055 * parts)} ${parts}`,
      transform: `rotate(${(360 * n) / parts - 80})`,
    }),
  );
  return h(
    ".goal-ring",
    svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, arcs),
    h("p", h("strong", `${workouts} of ${goal}`), h("span.muted", "this week")),
  );
}

function standing({ covers, week, streak }) {
  if (!covers) return ["No workouts yet", "Log your first, and the plan grows from it."];
  const left = week.goal - week.workouts;
  const run = streak.weeks > 0 ? `${count(streak.weeks, "week")} in a row at your goal. ` : "";
  const best = streak.best_weeks > streak.weeks ? `Your best is ${count(streak.best_weeks, "week")} in a row.` : "";
  return [left > 0 ? `${count(left, "workout")} to go` : "Goal met", run + best];
}

const brickTitle = (session) =>
  [
    day(session.date, { weekday: "short" }),
    typeName(session.type),
    session.minutes && `${number(session.minutes, 0)} min`,
  ]
    .filter(Boolean)
    .join(" · ");

function stack({ start, sessions }, tallest, thisWeek) {
  const bricks = sessions.map((session) => {
    const props = { "data-activity": session.type, class: session.planned && "planned", title: brickTitle(session) };
    const brick = h("span.brick", props, activityIcon(session.type));
    brick.style.height = `${(100 * length(session)) / tallest}%`;
    return brick;
  });
  const said = sessions.map(({ type, planned }) => (planned ? `${type} planned` : type)).join(", ");
  return h(
    "li",
    { class: start === thisWeek && "now" },
    h(".bricks", { role: "img", "aria-label": capital(said || "nothing") }, bricks),
    h("span", start === thisWeek ? "Now" : day(start, { year: undefined })),
  );
}

function legend(weeks) {
  const sessions = weeks.flatMap((week) => week.sessions);
  const types = [...new Set(sessions.map(({ type }) => type))];
  return h(
    ".row.block-legend.small",
    types.map((type) => h("span", { "data-activity": type }, activityIcon(type), typeName(type))),
    sessions.some(({ planned }) => planned) && h("span.muted", h("i"), "Planned"),
  );
}

const nextUp = (session, today) =>
  h(
    "a.next-up",
    { href: session.sets.length ? "#health/gym" : "#health/plan" },
    activityMark(session.type),
    h(
      "span",
      h("span.muted.small", session.date === today ? "Today" : `Next, on ${day(session.date, { weekday: "short" })}`),
      h("strong", typeName(session.type), session.minutes ? `, ${number(session.minutes, 0)} min` : ""),
    ),
  );

export function trainingBlock(pattern, planned) {
  const thisWeek = pattern.week.start;
  const done = pattern.weeks.flatMap((week) => week.sessions);
  const span = Array.from({ length: WEEKS_BEHIND + 1 + WEEKS_AHEAD }, (_, n) => {
    const start = addDays(thisWeek, 7 * (n - WEEKS_BEHIND));
    const end = addDays(start, 7);
    return { start, sessions: [...done, ...planned].filter(({ date }) => date >= start && date < end) };
  });
  const weeks = span.slice(span.findIndex(({ start, sessions }) => sessions.length > 0 || start === thisWeek));
  const tallest = Math.max(...weeks.map(({ sessions }) => sum(sessions.map(length))), 4 * USUAL_MINUTES);
  const [headline, note] = standing(pattern);
  return h(
    "section.section.training-block",
    h(
      ".block-head",
      goalRing({ ...pattern.week, sessions: done.filter(({ date }) => date >= thisWeek) }),
      h(".grow", h("h2", headline), h("p.muted", note)),
      planned.length > 0 && nextUp(planned[0], pattern.today),
    ),
    h(
      "ol.block-weeks",
      { "aria-label": "Sessions by week, done and planned" },
      weeks.map((week) => stack(week, tallest, thisWeek)),
    ),
    legend(weeks),
  );
}
