// Seven dinners, each of which can be swapped, locked, cleared or cooked.
import { renderCard } from "../../cards.js";
import { fill, h } from "../../dom.js";
import { day } from "../../format.js";
import { chooseDialog } from "../../forms.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { badge, button, empty, iconButton, live, section } from "../../ui.js";
import {
  cookedButton,
  notEstimated,
  nutrientStats,
  plateOf,
  recipeFacts,
  recipeLink,
  safeRecipe,
  weekday,
} from "./parts.js";

async function otherWays(path, name, isPlanned) {
  const options = [
    { value: "out", label: "A night out" },
    { value: "leftovers", label: "Leftovers of the dinner before" },
    ...(isPlanned ? [{ value: "clear", label: "Nothing planned" }] : []),
  ];
  const chosen = await chooseDialog(name, "What is it to be instead?", options);
  if (chosen) await (chosen === "clear" ? api.delete(path) : api.patch(path, { [chosen]: true }));
}

function controls({ day: iso, recipe, locked, meal, out, event }, isToday) {
  const [path, name] = [`/api/week/${iso}`, weekday(iso)];
  const swap = () => api.post(`${path}/swap`);
  if (meal) return badge("Cooked", "good");
  const more = iconButton("more", `More for ${name}`, () => otherWays(path, name, recipe || (out && !event)));
  if (!recipe)
    return [button("Add dinner", swap, { small: true, icon: "plus", "aria-label": `Add dinner on ${name}` }), more];
  if (recipe.ruled_out)
    return [button("Swap", swap, { small: true, kind: "primary", icon: "swap", "aria-label": `Swap ${name}` }), more];
  const quiet = { small: true, kind: "quiet", iconOnly: true };
  return [
    isToday && cookedButton(recipe, { small: true }),
    button(`Swap ${name}`, swap, { ...quiet, icon: "swap", disabled: locked }),
    button(`Lock ${name}`, () => api.patch(path, { locked: !locked }), {
      ...quiet,
      icon: "lock",
      "aria-pressed": locked,
    }),
    more,
  ];
}

function dish({ recipe, deals, shares, meal, out, event, servings, leftovers_of: source }) {
  if (!recipe) return h("span.muted", out ? `Out${event && `: ${event}`}` : "Nothing planned");
  if (recipe.ruled_out && !meal)
    return [h("s", recipe.name), h("p.error.small", `${recipe.ruled_out}. It is off the shopping list.`)];
  if (source) return [h("strong", recipeLink(recipe)), h("p.muted.small", `Left over from ${weekday(source)}`)];
  return [
    h(
      ".row",
      h("strong", h("a", { href: `#kitchen/recipes/${recipe.id}/for/${servings}` }, recipe.name)),
      deals.length > 0 && badge(`On offer: ${deals.slice(0, 2).join(", ")}`, "good"),
      servings > session.profile.household_size && badge(`Cook for ${servings}`),
      event && !meal && badge(`That evening: ${event}`, "warn"),
    ),
    h("p.muted.small", recipeFacts(recipe), shares.length > 0 && ` · Shares ${shares.slice(0, 3).join(", ")}`),
  ];
}

const row = (dinner, index) =>
  h(
    "li",
    plateOf(safeRecipe(dinner)),
    h(".week-day", h("strong", index ? weekday(dinner.day) : "Today"), h("span.muted.small", day(dinner.day))),
    h(".grow.week-dish", dish(dinner)),
    h(".row", controls(dinner, !index)),
  );

export function weekPage(root, view) {
  fill(
    root,
    live(view, ["kitchen", "meals", "flyers", "profile", "schedule"], async () => {
      const week = await api.get("/api/week", {}, view.signal);
      const { days, cautions, nutrition } = week;
      const planned = days.some(({ recipe, out, event }) => recipe || (out && !event));
      const twice = h("input", { type: "checkbox", checked: days.some((dinner) => dinner.leftovers_of) });
      const plan = button(
        planned ? "Plan again" : "Plan the week",
        () => api.post("/api/week", { leftovers: twice.checked }),
        {
          kind: planned ? "" : "primary main-action",
          icon: "spark",
        },
      );
      const list = h("a.button.primary.main-action", { href: "#kitchen/shopping" }, "Shopping list");
      const advice =
        "One click gives seven different dinners that use your deals and pantry and share fresh ingredients.";
      return section(
        ["The week's dinners", planned && [plan, list]].flat(),
        cautions.map((card) => renderCard(card)),
        h("label.row.small.twice", twice, "Cook once and eat twice, where a dish reheats well"),
        planned
          ? [
              h("ul.list.week", days.map(row)),
              h("p.muted.small", "Planning again keeps the days that are locked, cooked or out."),
              nutrition && [h("h3", "In an average serving"), nutrientStats(nutrition), notEstimated(week)],
            ]
          : [
              h(
                ".bare-plates",
                days.map(() => plateOf(null)),
              ),
              empty("Nothing planned yet", advice, plan),
            ],
      );
    }),
  );
}
