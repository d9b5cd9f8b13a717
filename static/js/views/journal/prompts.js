// What the day's records give to write about.
import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { api } from "../../net.js";
import { button, live } from "../../ui.js";
import { SUBJECTS } from "../timeline/subjects.js";

/** `start` puts lines into the composer. */
export function prompts(view, start) {
  const offer = ({ area, fact, question, basis, line }) =>
    h(
      "button.prompt",
      { type: "button", "data-view": area, onclick: () => start([line]) },
      icon(area),
      h("span.grow", h("strong", fact), h("span.small", [basis, question].filter(Boolean).join(" "))),
    );
  return live(view, SUBJECTS, async () => {
    const { prompts: offered, draft, draft_of: day } = await api.get("/api/prompts", {}, view.signal);
    const fromFacts = button(`Start from ${day}'s facts`, () => start(draft), {
      icon: "spark",
      kind: "quiet",
      small: true,
    });
    return (
      offered.length + draft.length > 0 &&
      h("section.prompts", { "aria-label": "To write about" }, offered.map(offer), draft.length > 0 && fromFacts)
    );
  });
}
