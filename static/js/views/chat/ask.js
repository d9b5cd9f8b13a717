// The one box, with its answer in place.
import { fill, h, stylesheet } from "../../dom.js";
import { composer, suggestions } from "./composer.js";
import { keptTurns } from "./index.js";
import { conversation } from "./turn.js";

await stylesheet("chat");

const EXAMPLES = [
  "How much did I spend last month?",
  "What should I cook tonight?",
  "Ran 5k, remind me to stretch at 8pm",
];

/** Messages share one chat while the view is open, so follow-ups work. */
export function askBox(view) {
  const below = h(".stack.tight");
  const link = h("a.small", { hidden: true }, "Continue in Chat");
  const say = conversation(view, {
    place: (exchange) => fill(below, exchange).scrollIntoView({ block: "nearest" }),
    redraw: (messages) => fill(below, keptTurns(messages, say).at(-1)),
    started: (id) => Object.assign(link, { href: `#chat/${id}`, hidden: false }),
  });
  const field = composer(view, say);
  field.input.addEventListener("focus", say.prepare, { once: true });
  fill(below, suggestions(field, EXAMPLES));
  return h(".ask.stack.tight", h(".dock", field), below, link);
}
