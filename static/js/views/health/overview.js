// The training block, the next session, and the pattern of the last weeks.
import { activityMark } from "../../activities.js";
import { panelAnswer } from "../../answer.js";
import { barChart, heatMap, meter } from "../../charts.js";
import { fill, h } from "../../dom.js";
import { day, number } from "../../format.js";
import { api } from "../../net.js";
import { button, empty, live, section, stats } from "../../ui.js";
import { plannedSessions, trainingBlock } from "./block.js";
import { editWorkout } from "./editor.js";
import { openUnitQuestions } from "./importing.js";
import { quickLog } from "./quick.js";
import { distanceUnit, typeName } from "./units.js";

const TRENDS = {
  unknown: "Needs three weeks of log",
  low: "Lighter than usual",
  steady: "Steady",
  rising: "Rising",
  spike: "A sharp rise",
};

const PLAN_SUBJECTS = ["workouts", "notes", "training_limits", "goals", "routines", "schedule"];

function figures({ streak, load, rest_days: restDays }) {
  return stats(
    ["Load, 7 days against 28", load.ratio == null ? "–" : `${Math.round(load.ratio * 100)}%`, TRENDS[load.trend]],
    ["Rest days in the last 7", restDays, streak.days > 1 ? `${streak.days} training days in a row` : ""],
  );
}

function weeklyBars({ weeks, week }, choice) {
  const distance = distanceUnit();
  const measures = {
    Workouts: (one) => [one.workouts, `${one.workouts}`],
    Minutes: (one) => {
      const minutes = Object.values(one.by_type).reduce((sum, total) => sum + total.minutes, 0);
      return [minutes, number(minutes, 0)];
    },
  };
  for (const type of new Set(weeks.flatMap((one) => Object.keys(one.by_type).filter((name) => one.by_type[name].km)))) {
    measures[`${typeName(type)} ${distance.name}`] = (one) => {
      const far = distance.show(one.by_type[type]?.km ?? 0);
      return [far, number(far)];
    };
  }
  const chart = h("div");
  const picker = h(
    "select.compact",
    { "aria-label": "Measure", value: choice.name in measures ? choice.name : "Minutes", onchange: draw },
    Object.keys(measures).map((name) => h("option", name)),
  );
  function draw() {
    choice.name = picker.value;
    const points = weeks.map((one) => {
      const [value, text] = measures[choice.name](one);
      return { label: `Week of ${day(one.start)}`, short: day(one.start, { year: undefined }), value, text };
    });
    fill(chart, barChart(`${choice.name} each week`, points, { goal: choice.name === "Workouts" ? week.goal : 0 }));
  }
  draw();
  return section(["Week by week", picker], chart);
}

function byType(title, totals) {
  return h(
    ".stack.tight",
    h("h3", title),
    totals.length
      ? h(
          "ul.list",
          totals.map(({ type, sessions, figures: text }) =>
            h("li", activityMark(type), h("span.grow", `${typeName(type)} × ${sessions}`), h("span.muted", text)),
          ),
        )
      : h("p.muted", "Nothing yet."),
  );
}

function muscles(sets) {
  const most = Math.max(10, ...Object.values(sets));
  return h(
    ".muscles",
    Object.entries(sets).map(([name, n]) => [h("span", typeName(name)), meter(n, most), h("span.num", n)]),
  );
}

async function pattern(choice) {
  const found = await api.get("/api/training/pattern");
  if (!found.covers) {
    return section(
      "Your pattern",
      empty(
        "Your weeks will show here",
        "Type your last workout above, or bring your history from Strava, Garmin, Runkeeper, Fitbit, Apple Health, Strong, Hevy or FitNotes.",
        h("a.button", { href: "#health/import" }, "Import your history"),
      ),
    );
  }
  const days = found.days.map(({ date, load, types }) => ({ date, value: load, text: types.map(typeName).join(", ") }));
  return [
    figures(found),
    h(
      ".columns.even",
      section("Calendar", heatMap("Training load by day", days, found.today)),
      weeklyBars(found, choice),
      section("By type", byType("This week", found.by_type.week), byType("Last 28 days", found.by_type.last_28)),
      section(
        "Sets per muscle group",
        h("p.muted.small", "Working sets in the last 7 days."),
        muscles(found.sets_per_muscle),
      ),
    ),
  ];
}

async function logAsPlanned() {
  const { session } = (await api.get("/api/cards/health_recommend")).card.data;
  if (!session?.sets.length) return editWorkout(session ?? undefined);
  location.hash = "#health/gym";
}

export function overviewPage(root, view) {
  const { box, ask } = panelAnswer(view, "health_recommend", PLAN_SUBJECTS);
  const block = live(view, [...PLAN_SUBJECTS, "profile"], async () => {
    const [done, planned] = await Promise.all([
      api.get("/api/training/pattern", {}, view.signal),
      plannedSessions(view),
    ]);
    return trainingBlock(done, planned);
  });
  const choice = {};
  fill(
    root,
    block,
    quickLog(),
    openUnitQuestions(view),
    section(
      ["Next session", button("Log from this plan", logAsPlanned, { small: true, kind: "quiet", icon: "check" }), ask],
      box,
    ),
    live(view, ["workouts", "profile"], () => pattern(choice)),
  );
}
