// How a question was read, as chips. Changing or removing one asks again with that change.
import { h } from "../../dom.js";
import { showError } from "../../ui.js";

function chip({ label, options, removal }, change) {
  const choose = ({ target }) => {
    const chosen = options[target.selectedIndex - 1];
    target.selectedIndex = 0;
    change(chosen.changes);
  };
  const words = options.length
    ? h(
        "select",
        { "aria-label": `Change “${label}”`, onchange: choose },
        h("option", label),
        options.map((option) => h("option", option.label)),
      )
    : label;
  const remove = { type: "button", "aria-label": `Remove “${label}”`, onclick: () => change(removal) };
  return h("span.chip", words, removal && h("button", remove, "×"));
}

const chips = (data, requery) =>
  h(
    ".row.reading",
    { role: "group", "aria-label": "Read as" },
    h("span.muted.small", "Read as"),
    data.chips.map((one) => chip(one, (changes) => requery({ ...data.query, ...changes }).catch(showError))),
  );

const setAside = (stretches) => h("p.muted.small", `Set aside: ${stretches.map((words) => `“${words}”`).join(", ")}`);

/** `requery(query)` answers the changed reading. A card with several parts has a row for each. */
export const readings = (card, requery) =>
  [card, ...card.parts].map(({ data }) => [
    data.chips && chips(data, requery),
    data.set_aside && setAside(data.set_aside),
  ]);
