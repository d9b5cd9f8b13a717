// Small pieces that several Kitchen pages share.
import { h } from "../../dom.js";
import { day, number } from "../../format.js";
import { api } from "../../net.js";
import { emptyPlate, platePicture } from "../../plates/index.js";
import { button, stats, toast } from "../../ui.js";

export const weekday = (iso, length = "long") =>
  day(iso, { weekday: length, month: undefined, day: undefined, year: undefined });

export const plateOf = (recipe) => (recipe ? platePicture(recipe.name, recipe.plate) : emptyPlate());

/** A day's recipe, unless it has been ruled out since it was planned and is still to be cooked. */
export const safeRecipe = ({ recipe, meal }) => (recipe?.ruled_out && !meal ? null : recipe);

export const recipeLink = ({ id, name }) => h("a", { href: `#kitchen/recipes/${id}` }, name);

export const recipeFacts = ({ cuisine, minutes, kcal, protein }) =>
  [cuisine, minutes && `${minutes} min`, kcal && `${kcal} kcal`, protein && `${protein} g protein`]
    .filter(Boolean)
    .join(" · ")
    .replace(/(\d) /g, "$1\u00a0"); // a figure stays on the line of its unit

export const nutrientStats = ({ kcal, protein_g, fat_g, carbohydrate_g, fibre_g }) =>
  h(
    ".nutrients",
    stats(
      ["Calories", number(kcal, 0)],
      ["Protein", `${number(protein_g, 0)} g`],
      ["Fat", `${number(fat_g, 0)} g`],
      ["Carbs", `${number(carbohydrate_g, 0)} g`],
      ["Fibre", `${number(fibre_g, 0)} g`],
    ),
  );

export const notEstimated = ({ not_estimated: names }) =>
  names.length > 0 && h("p.muted.small", `Not estimated: ${names.join(", ")}.`);

export const cookedButton = (recipe, options) =>
  button(
    "Cooked it",
    async () => {
      const { card } = await api.post(`/api/recipes/${recipe.id}/cooked`, { servings: recipe.servings });
      toast(card.headline);
    },
    { icon: "check", ...options },
  );
