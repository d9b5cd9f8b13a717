// The meal log.
import { fill, h } from "../../dom.js";
import { addDays, capital, day } from "../../format.js";
import { editDialog, lineForm } from "../../forms.js";
import { api } from "../../net.js";
import { onlyDay } from "../../only_day.js";
import { session } from "../../session.js";
import { button, empty, iconButton, live, searchBox, section, toast } from "../../ui.js";
import { recipeLink } from "./parts.js";

const FIELDS = [
  { name: "text", label: "What you ate", required: true, maxlength: 300, wide: true },
  {
    name: "kind",
    label: "Meal",
    options: ["breakfast", "lunch", "dinner", "snack"].map((kind) => [kind, capital(kind)]),
  },
  { name: "at", label: "When", type: "datetime-local", required: true },
];

export const mealBox = () =>
  lineForm("What did you eat?", "Lentil soup for lunch yesterday", "Log", async (text) => {
    const { card } = await api.post("/api/meals/line", { text });
    toast(card.headline);
  });

function edit(meal) {
  const path = `/api/meals/${meal.id}`;
  const shown = { ...meal, at: meal.at.slice(0, 16) };
  return editDialog("Edit meal", FIELDS, shown, (values) => api.patch(path, values), {
    remove: () => api.delete(path),
  });
}

function dayName(iso) {
  if (iso === session.today) return "Today";
  return iso === addDays(session.today, -1) ? "Yesterday" : day(iso, { weekday: "short" });
}

const row = (meal) =>
  h(
    "li",
    h("span.muted.small.meal-kind", capital(meal.kind)),
    h("span.grow", meal.recipe ? recipeLink({ id: meal.recipe, name: meal.text }) : capital(meal.text)),
    iconButton("edit", `Edit ${meal.text}`, () => edit(meal)),
  );

export function mealList(view, { first, more = true, search = () => "", on = "" }) {
  let limit = first;
  const element = live(view, ["meals"], async () => {
    const { meals, total } = await api.get("/api/meals", { limit, q: search(), ...(on && { on }) }, view.signal);
    if (!total && search()) return h("p.muted", "No meal matches that.");
    if (!total) return empty("No meals yet", "Log what you eat, and the picks steer clear of what you have just had.");
    const days = [...Map.groupBy(meals, ({ at }) => at.slice(0, 10))];
    const older = () => {
      limit += 2 * first;
      return element.refresh();
    };
    return [
      days.map(([iso, eaten]) => h("div", h("h3", dayName(iso)), h("ul.list.meals", eaten.map(row)))),
      more && total > limit && h("div", button("Show older", older, { small: true })),
    ];
  });
  return element;
}

export function mealsPage(root, view) {
  const search = searchBox("Search the meals", () => list.refresh());
  const only = onlyDay(view);
  const list = mealList(view, { first: 40, search: () => search.value.trim(), on: only ? view.path[1] : "" });
  fill(root, section("Log a meal", mealBox()), section(["Meals", only, search], list));
}
