// #kitchen/recipes is the book, and #kitchen/recipes/lentil-soup one recipe, which /for/6 scales and /cook/6 cooks.
import { fill, h } from "../../dom.js";
import { dropzone, importReport } from "../../dropzone.js";
import { capital, count } from "../../format.js";
import { dialog } from "../../forms.js";
import { api } from "../../net.js";
import { badge, button, empty, live, mainAction, searchBox, section, showError } from "../../ui.js";
import { cookPage } from "./cook.js";
import { plateOf, recipeFacts, recipeLink } from "./parts.js";
import { editRecipe, recipePage } from "./recipe.js";

const PAGE = 24;
const kindName = (kind) =>
  kind === "own" ? "My own" : capital(kind.endsWith("-free") ? kind : kind.replaceAll("-", " "));

const tile = (recipe) =>
  h(
    "li.item.recipe-tile",
    plateOf(recipe),
    h(
      ".item-head",
      h("strong.grow", recipeLink(recipe)),
      recipe.ruled_out ? badge("Ruled out", "bad") : recipe.kind === "own" && badge("Yours"),
    ),
    h("p.muted.small", recipe.ruled_out ?? recipeFacts(recipe)),
  );

const importDialog = () =>
  dialog("Import recipes", () =>
    dropzone({
      path: "/upload/recipes",
      label: "Choose a file",
      hint: "A recipe page saved from your browser (.html), schema.org JSON, or an export of Mealie, Paprika, Nextcloud or Tandoor.",
      accept: ".html,.htm,.json,.jsonld,.zip,.paprikarecipes,.paprikarecipe",
      done: (result) => importReport(result, "recipe"),
    }),
  );

function bookPage(root, view) {
  let limit = PAGE;
  const search = searchBox("Search the recipes", () => list.refresh(), {
    placeholder: "A dish, a cuisine or an ingredient",
  });
  const kind = h("select", { "aria-label": "Kind of recipe", onchange: () => list.refresh().catch(showError) });
  const list = live(view, ["kitchen", "profile"], async () => {
    const chosen = kind.value;
    const { recipes, total, kinds } = await api.get(
      "/api/recipes",
      { q: search.value.trim(), kind: chosen, limit },
      view.signal,
    );
    if (kind.length !== kinds.length + 1) {
      fill(
        kind,
        ["", ...kinds].map((value) =>
          h("option", { value, selected: value === chosen }, kindName(value) || "All kinds"),
        ),
      );
    }
    if (!total) return empty("No recipe matches", "Try other words, or add the recipe yourself.");
    const more = () => {
      limit += 2 * PAGE;
      return list.refresh();
    };
    return [
      h("p.muted.small", { role: "status" }, count(total, "recipe")),
      h("ul.items.recipe-tiles", recipes.map(tile)),
      total > limit && h("div", button("Show more", more, { small: true })),
    ];
  });
  const actions = [button("Import", importDialog, { icon: "upload" }), mainAction("New recipe", () => editRecipe())];
  fill(root, section(["Recipes", ...actions], h(".fields", search, kind), list));
}

export function recipesPage(root, view) {
  const [, id, mode, servings] = view.path;
  if (!id) return bookPage(root, view);
  return (mode === "cook" ? cookPage : recipePage)(root, view, id, servings);
}
