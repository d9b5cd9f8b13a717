// Every workout, newest first.
import { activityMark } from "../../activities.js";
import { fill, h } from "../../dom.js";
import { count, day, time } from "../../format.js";
import { confirmDialog } from "../../forms.js";
import { api } from "../../net.js";
import { onlyDay } from "../../only_day.js";
import { badge, button, empty, iconButton, live, section } from "../../ui.js";
import { editWorkout } from "./editor.js";
import { quickLog } from "./quick.js";
import { TYPES, typeName } from "./units.js";

const PAGE = 30;

function row(workout) {
  const name = `${typeName(workout.type)} on ${day(workout.date)}`;
  const remove = async () =>
    (await confirmDialog("Delete this workout?", name)) && api.delete(`/api/workouts/${workout.id}`);
  return h(
    "li.workout",
    activityMark(workout.type),
    h(
      ".when.small",
      h("strong", day(workout.date, { weekday: "short" })),
      h("span.muted", workout.time && time(`${workout.date}T${workout.time}`)),
    ),
    h(
      ".grow",
      h(
        ".row",
        h("strong", typeName(workout.type)),
        workout.title && h("span", workout.title),
        workout.figures && h("span.muted", workout.figures),
        workout.effort && badge(`Effort ${workout.effort}`),
        workout.source && badge(workout.source),
        workout.needs_unit.length > 0 && h("a.small", { href: "#health/import" }, "Needs a unit"),
      ),
      workout.details.length > 0 && h("p.muted.small", workout.details.join(" · ")),
      workout.note && h("p.small.prose", workout.note),
    ),
    iconButton("edit", `Edit ${name}`, () => editWorkout(workout)),
    iconButton("trash", `Delete ${name}`, remove),
  );
}

export function logPage(root, view) {
  let limit = PAGE;
  const only = onlyDay(view);
  const filter = h(
    "select.compact",
    { "aria-label": "Show", onchange: () => list.refresh() },
    h("option", { value: "" }, "All types"),
    TYPES.map((type) => h("option", { value: type }, typeName(type))),
  );
  const more = () => {
    limit += 3 * PAGE;
    return list.refresh();
  };
  const list = live(view, ["workouts", "profile"], async () => {
    const { workouts, total } = await api.get("/api/workouts", {
      limit,
      type: filter.value,
      ...(only && { on: view.path[1] }),
    });
    if (!total)
      return empty(
        "Nothing here yet",
        "Type a workout above, or import your history.",
        h("a.button", { href: "#health/import" }, "Import"),
      );
    return [
      h("ul.list", workouts.map(row)),
      h(
        ".row",
        total > limit && button("Show more", more, { small: true }),
        h("span.muted.small", count(total, "workout")),
      ),
    ];
  });
  fill(root, quickLog(), section(["Workouts", only, filter], list));
}
