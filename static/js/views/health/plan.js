// Training goals, and the sessions of the next four weeks.
import { activityMark } from "../../activities.js";
import { meter } from "../../charts.js";
import { fill, h } from "../../dom.js";
import { capital, day, number } from "../../format.js";
import { editDialog } from "../../forms.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { badge, button, empty, iconButton, live, section } from "../../ui.js";
import { distanceUnit, weightUnit } from "./units.js";

const DAYS = 28;
const SUBJECTS = ["workouts", "goals", "profile"];

/** Each kind's title, the fields of its form, and the one figure that is stored in another unit than it is shown in. */
function kinds() {
  const date = { name: "date", type: "date", min: session.today };
  const figure = (name, label, unit) => ({
    name,
    label: `${label} (${unit.name})`,
    type: "number",
    min: 0,
    required: true,
  });
  return {
    race: {
      title: "Race",
      fields: [figure("distance_km", "Distance", distanceUnit()), { ...date, label: "Race day", required: true }],
      converted: { name: "distance_km", unit: distanceUnit() },
    },
    lift: {
      title: "Lift",
      fields: [
        { name: "exercise", label: "Exercise", required: true, maxlength: 200 },
        figure("weight_kg", "Weight", weightUnit()),
        { ...date, label: "By" },
      ],
      converted: { name: "weight_kg", unit: weightUnit() },
    },
    fitness: {
      title: "Keep fit",
      fields: [
        {
          name: "workouts_per_week",
          label: "Workouts a week",
          type: "number",
          min: 1,
          max: 14,
          step: 1,
          required: true,
        },
      ],
    },
  };
}

function editGoal(goal) {
  const { title, fields, converted } = kinds()[goal.kind];
  const convert = (values, way) =>
    converted ? { ...values, [converted.name]: converted.unit[way](values[converted.name]) } : values;
  const path = `/api/goals/${goal.id}`;
  const save = (values) =>
    goal.id
      ? api.patch(path, convert(values, "store"))
      : api.post("/api/goals", { kind: goal.kind, ...convert(values, "store") });
  return editDialog(title, fields, convert(goal, "show"), save, {
    remove: goal.id ? () => api.delete(path) : undefined,
  });
}

async function goalList() {
  const goals = (await api.get("/api/goals")).goals.filter((goal) => goal.kind in kinds());
  if (!goals.length) return empty("No goal yet", "With none, the plan keeps up what you do now.");
  return h(
    "ul.list",
    goals.map((goal) =>
      h(
        "li",
        h(
          ".grow.stack.tight",
          h("span", goal.progress.headline),
          goal.progress.share != null && meter(goal.progress.share, 1),
        ),
        goal.progress.on_track === false && badge("Behind", "warn"),
        iconButton("edit", "Edit this goal", () => editGoal(goal)),
      ),
    ),
  );
}

function week(days) {
  const sessions = days.filter(({ type }) => type !== "rest");
  const km = sessions.reduce((sum, one) => sum + (one.type === "run" ? one.distance_km : 0), 0);
  const distance = distanceUnit();
  return h(
    ".stack.tight",
    h(
      ".row.spread",
      h("h3", `From ${day(days[0].date)}`),
      km > 0 && h("span.muted.small", `${number(distance.show(km))} ${distance.name} of running`),
    ),
    sessions.length
      ? h(
          "ul.list",
          sessions.map((one) =>
            h(
              "li",
              activityMark(one.type),
              h("span.muted.plan-day", day(one.date, { weekday: "short" })),
              h("span.grow", capital(one.summary)),
            ),
          ),
        )
      : h("p.muted", `Rest. ${days[0].reasons[0]}`),
  );
}

async function weeks() {
  const { days } = await api.get("/api/training/plan", { days: DAYS });
  const groups = [];
  for (const one of days) {
    if (!groups.length || new Date(`${one.date}T12:00Z`).getUTCDay() === 1) groups.push([]);
    groups.at(-1).push(one);
  }
  return groups.map(week);
}

export function planPage(root, view) {
  const adding = Object.entries(kinds()).map(([kind, { title }]) =>
    button(title, () => editGoal({ kind }), { small: true, icon: "plus" }),
  );
  fill(
    root,
    section(["Goals", ...adding], live(view, SUBJECTS, goalList)),
    section(
      "The next four weeks",
      h("p.muted.small", "It is worked out again after each workout. A missed day is not made up."),
      live(view, [...SUBJECTS, "notes", "training_limits", "routines", "schedule"], weeks),
    ),
  );
}
