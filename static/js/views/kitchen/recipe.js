// One recipe, scaled to the household, and the form that edits one.
import { fill, h } from "../../dom.js";
import { capital, count, day } from "../../format.js";
import { chooseDialog, confirmDialog, editDialog } from "../../forms.js";
import { api } from "../../net.js";
import { badge, button, empty, live, section, showError, toast } from "../../ui.js";
import { cookedButton, notEstimated, nutrientStats, plateOf, recipeFacts } from "./parts.js";

const BOOK = "#kitchen/recipes";
const FIELDS = [
  { name: "name", label: "Name", required: true, maxlength: 150 },
  { name: "cuisine", label: "Cuisine", maxlength: 60 },
  { name: "minutes", label: "Minutes", type: "number", min: 1, step: 1 },
  { name: "servings", label: "Servings", type: "number", min: 1, max: 200, step: 1, required: true },
  {
    name: "ingredients",
    label: "Ingredients",
    type: "lines",
    rows: 7,
    required: true,
    hint: "One a line, as in: 200 g red lentils",
  },
  { name: "steps", label: "Steps", type: "lines", rows: 6, hint: "One a line" },
  { name: "dinner", label: "A dinner, to be picked and planned", type: "checkbox", wide: true },
];

/** With no `id`, it saves a new recipe. */
export function editRecipe(draft = { servings: 4, dinner: true }, id = null) {
  return editDialog(id ? "Edit recipe" : "New recipe", FIELDS, draft, async (values) => {
    const saved = await (id ? api.put(`/api/recipes/${id}`, values) : api.post("/api/recipes", values));
    location.hash = `${BOOK}/${saved.id}`;
  });
}

async function addToWeek(recipe) {
  const { days } = await api.get("/api/week");
  const options = days
    .filter(({ meal }) => !meal)
    .map(({ day: value, recipe: planned }) => ({
      value,
      label: `${day(value, { weekday: "long" })}${planned ? `, in place of ${planned.name}` : ""}`,
    }));
  const chosen = await chooseDialog("Add to the week", `Which day is for ${recipe.name}?`, options);
  if (!chosen) return;
  await api.patch(`/api/week/${chosen}`, { recipe: recipe.id });
  toast(`Planned for ${day(chosen, { weekday: "long" })}.`);
}

async function remove(recipe) {
  if (!(await confirmDialog("Delete this recipe?", `${recipe.name} also leaves your plans. Logged meals stay.`)))
    return;
  await api.delete(`/api/recipes/${recipe.id}`);
  location.hash = BOOK;
}

function rating({ id, stars }) {
  const star = (n) =>
    button(n <= stars ? "★" : "☆", () => api.put(`/api/recipes/${id}/rating`, { stars: n === stars ? null : n }), {
      kind: "quiet",
      "aria-label": count(n, "star"),
      "aria-pressed": n === stars,
    });
  return h(".stars", { role: "group", "aria-label": "Your rating" }, [1, 2, 3, 4, 5].map(star));
}

function explain({ wording, taught }) {
  const field = { name: "means", label: "It is, or is made of", hint: "As in: sesame seeds and salt", wide: true };
  return editDialog(`What is “${wording}”?`, [field], { means: taught }, ({ means }) =>
    api.put("/api/food-meanings", { kind: "ingredient", wording, means }),
  );
}

const ingredient = (line) =>
  h(
    "li",
    h("span.grow", line.text),
    !line.known && badge("Unknown", "warn"),
    (!line.known || line.taught) &&
      button(line.taught ?? "Say what it is", () => explain(line), {
        small: true,
        "aria-label": `Say what ${line.wording} is`,
      }),
  );

function head(recipe) {
  const own = recipe.kind === "own";
  const unknown = recipe.lines.some(({ known }) => !known);
  return h(
    "section.section.dinner-table",
    h(
      ".dish-head",
      plateOf(recipe),
      h(".dish-words", h("h2.dish-name", recipe.name), h("p.muted", recipeFacts(recipe))),
      h(".dish-actions", rating(recipe)),
    ),
    recipe.ruled_out && h("p.error", { role: "alert" }, `${recipe.ruled_out}. It is never picked or planned for you.`),
    recipe.diets.length > 0 &&
      h(
        ".row",
        recipe.diets.map((diet) => badge(capital(diet), "good")),
      ),
    h(
      "p.muted.small",
      recipe.allergens.length > 0 && `Contains or may contain: ${recipe.allergens.join(", ")}. `,
      unknown && "It has ingredients that LifeOS does not know. ",
      "Check the labels of what you buy.",
    ),
    h(
      ".row",
      recipe.steps.length > 0 &&
        h("a.button.primary.main-action", { href: `${BOOK}/${recipe.id}/cook/${recipe.servings}` }, "Start cooking"),
      cookedButton(recipe),
      !recipe.ruled_out && button("Add to the week", () => addToWeek(recipe), { icon: "plus" }),
      button(own ? "Edit" : "Edit a copy", () => editRecipe(recipe.draft, own ? recipe.id : null), { icon: "edit" }),
      own && button("Delete", () => remove(recipe), { kind: "danger" }),
    ),
  );
}

export function recipePage(root, view, id, servings) {
  const scale = ({ target }) => {
    if (!target.reportValidity()) return;
    servings = target.value;
    page.refresh().catch(showError);
  };
  const page = live(view, ["kitchen", "profile"], async () => {
    let recipe;
    try {
      recipe = await api.get(`/api/recipes/${encodeURIComponent(id)}`, { servings }, view.signal);
    } catch (error) {
      if (error.status !== 404) throw error;
      return empty("This recipe is not in the book", "It may have been deleted.");
    }
    const serves = h(
      "label.row.small.serves",
      "Serves",
      h("input", { type: "number", min: 1, max: 200, required: true, value: recipe.servings, onchange: scale }),
    );
    const scaled = recipe.servings !== recipe.draft.servings;
    const unscaled = recipe.kind === "own" ? "Amounts" : "Counts of pieces and pan sizes";
    return [
      head(recipe),
      h(
        ".recipe-body",
        section(
          ["Ingredients", serves],
          h("ul.list.ingredients", recipe.lines.map(ingredient)),
          recipe.kind !== "own" &&
            recipe.lines.some(({ text }) => / cans? /.test(text)) &&
            h("p.muted.small", "A can is 400 g (14 oz)."),
        ),
        section(
          "Steps",
          recipe.steps.length
            ? h(
                "ol.method",
                recipe.steps.map((step) => h("li", step)),
              )
            : h("p.muted", "None were given."),
          scaled && h("p.muted.small", `${unscaled} in the steps are for ${recipe.draft.servings} servings.`),
        ),
      ),
      section("In one serving", recipe.nutrition && nutrientStats(recipe.nutrition), notEstimated(recipe)),
    ];
  });
  fill(root, h("div", h("a.button.small.quiet", { href: BOOK }, "← All recipes")), page);
}
