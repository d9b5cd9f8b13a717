// The picture at the head of the Kitchen: tonight's dinner, and a plate for each day of the week.
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { api } from "../../net.js";
import { badge, button } from "../../ui.js";
import { cookedButton, plateOf, recipeFacts, safeRecipe, weekday } from "./parts.js";

/** The week's plan comes before the best pick. */
function tonight(dinner, pick) {
  const recipe = safeRecipe(dinner);
  if (recipe && dinner.meal) return { recipe, label: "Cooked tonight" };
  if (recipe && dinner.leftovers_of)
    return { recipe, label: `Tonight, left over from ${weekday(dinner.leftovers_of)}` };
  if (recipe) return { recipe, label: "Tonight, from your week", cook: `/for/${dinner.servings}`, deals: dinner.deals };
  if (dinner.out) return { label: "Tonight", title: dinner.event ? `Out: ${dinner.event}` : "A night out" };
  return pick ? { recipe: pick, label: "Tonight's pick", cook: "" } : { label: "Tonight", title: "Nothing picked yet" };
}

function dinnerHead(dinner, pick) {
  const { recipe, label, title, cook, deals = [] } = tonight(dinner, pick);
  return h(
    ".dish-head",
    plateOf(recipe),
    h(
      ".dish-words",
      h("p.dish-label", label),
      h("h2.dish-name", recipe?.name ?? title),
      recipe && h("p.muted", recipeFacts(recipe)),
    ),
    h(
      ".row.dish-actions",
      cook !== undefined && [
        h(
          "a.button.primary.main-action",
          { href: `#kitchen/recipes/${recipe.id}${cook}` },
          icon("kitchen"),
          "Cook this",
        ),
        cookedButton(recipe),
      ],
      deals.length > 0 && badge(`On offer: ${deals.slice(0, 2).join(", ")}`, "good"),
    ),
  );
}

function place(dinner, index) {
  const recipe = safeRecipe(dinner);
  const href = recipe ? `#kitchen/recipes/${recipe.id}/for/${dinner.servings}` : "#kitchen/week";
  const instead = dinner.recipe ? "Ruled out" : dinner.out && "Out";
  const name = recipe?.name || instead || "Nothing planned";
  return h(
    "li",
    h(
      "a",
      { href, title: name },
      h("strong", index ? weekday(dinner.day, "short") : "Today"),
      plateOf(recipe),
      h("span.place-name", name),
    ),
  );
}

export function dinnerTable(days, pick) {
  const isPlanned = days.some(({ recipe }) => recipe);
  return h(
    "section.section.dinner-table",
    dinnerHead(days[0], pick),
    h("ol.places", { "aria-label": "The week's dinners" }, days.map(place)),
    !isPlanned &&
      h(
        ".row.places-advice",
        button("Fill the week", () => api.post("/api/week", { leftovers: false }), { small: true, icon: "spark" }),
      ),
  );
}
