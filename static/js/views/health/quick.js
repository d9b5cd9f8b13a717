// Logs a workout from one typed line.
import { renderCard } from "../../cards.js";
import { fill, h } from "../../dom.js";
import { api } from "../../net.js";
import { button } from "../../ui.js";

export function quickLog() {
  const input = h("input.grow", { "aria-label": "Log in one line", placeholder: "ran 5k in 28 min, knee sore  ·  bench 3x8 at 60kg", required: true, autocomplete: "off", maxlength: 2000 });
  const outcome = h(".quick-outcome", { role: "status" });
  const send = button("Log", null, { kind: "primary", type: "submit" });
  async function onsubmit(event) {
    event.preventDefault();
    if (send.ariaBusy) return;
    send.ariaBusy = "true";
    try {
      fill(outcome, renderCard((await api.post("/api/workouts/line", { text: input.value })).card));
      input.value = "";
    } catch (error) {
      fill(outcome, h("p.error", error.message));
    }
    send.ariaBusy = null;
  }
  return h(".stack.tight", h("form.row", { onsubmit }, input, send), outcome);
}
