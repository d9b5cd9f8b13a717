// Small pieces that several Kitchen pages share.
import { h } from "../../dom.js";
import { api } from "../../net.js";
import { button, toast } from "../../ui.js";

export const recipeLink = ({ id, name }) => h("a", { href: `#kitchen/recipes/${id}` }, name);

export const recipeFacts = ({ cuisine, minutes, protein }) =>
  [cuisine, minutes && `${minutes} min`, protein && `${protein} g protein`].filter(Boolean).join(" · ");

/** Says what was logged, with Undo. */
export function loggedToast(headline, meals) {
  const run = () => Promise.all(meals.map(({ id }) => api.delete(`/api/meals/${id}`)));
  toast(headline, { action: { label: "Undo", run } });
}

export const cookedButton = (recipe, options) =>
  button("Cooked it", async () => {
    const { meal, card } = await api.post(`/api/recipes/${recipe.id}/cooked`);
    loggedToast(card.headline, [meal]);
  }, { icon: "check", ...options });

/** One box and a button. If `submit` fails, the reason shows and the text stays. */
export function lineForm(label, placeholder, action, submit) {
  const input = h("input", { "aria-label": label, placeholder, required: true, maxlength: 300, autocomplete: "off" });
  const error = h("p.error.small", { role: "alert" });
  const send = button(action, null, { type: "submit" });
  async function onsubmit(event) {
    event.preventDefault();
    if (send.ariaBusy) return;
    const typed = input.value;
    send.ariaBusy = "true";
    error.textContent = "";
    try {
      await submit(typed.trim());
      if (input.value === typed) input.value = "";
    } catch (failure) {
      error.textContent = failure.message;
    }
    send.ariaBusy = null;
  }
  return h("form.stack.tight.line-form", { onsubmit }, h(".row", h(".grow", input), send), error);
}
