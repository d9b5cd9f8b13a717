// Saving goals, with their progress and what a cancellation would do for each.
import { meter } from "../../charts.js";
import { h } from "../../dom.js";
import { count, day, month } from "../../format.js";
import { editDialog } from "../../forms.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { badge, button, iconButton, section } from "../../ui.js";
import { size, titled } from "./parts.js";

function editGoal(goal) {
  const fields = [
    { name: "name", label: "What for", maxlength: 80 },
    { name: "amount", label: `Amount, in ${session.profile.currency}`, type: "money", min: 0.01, required: true },
    { name: "date", label: "By", type: "date" },
    {
      name: "saved",
      label: "Saved already",
      type: "money",
      min: 0,
      hint: "As of today. What your statements show going to savings from tomorrow is added.",
    },
  ];
  const path = goal && `/api/goals/${goal.id}`;
  const shown = goal && { ...goal, saved: goal.progress.data.saved };
  function save({ saved, ...rest }) {
    if (!goal) return api.post("/api/goals", { kind: "saving", ...rest, saved: saved ?? 0 });
    const isRestated = Number(saved ?? 0) !== Number(shown.saved);
    return api.patch(path, isRestated ? { ...rest, saved: saved ?? 0, saved_on: session.today } : rest);
  }
  return editDialog("Saving goal", fields, shown, save, { remove: goal && (() => api.delete(path)) });
}

function cancelling({ merchant, monthly, days_sooner: days, reached_on: reached }) {
  const adds = `Cancelling ${merchant} adds ${size(monthly)} a month`;
  if (days) return `${adds}: ${count(days, "day")} sooner.`;
  return reached && days === null ? `${adds}: there in ${month(reached, { year: "numeric" })}.` : `${adds}.`;
}

function goalRow(goal) {
  const { headline, share, on_track: onTrack, data } = goal.progress;
  const name = goal.name || "Saving goal";
  const state = onTrack !== null && badge(onTrack ? "On track" : "Behind", onTrack ? "good" : "warn");
  return h(
    "li",
    h(
      ".grow.stack.tight",
      titled(name, goal.date && `By ${day(goal.date)}`, share < 1 ? state : badge("Reached", "good")),
      meter(share, 1),
      h("p.small", headline),
      h(
        "ul.reasons",
        data.cancellations.map((one) => h("li", cancelling(one))),
      ),
    ),
    iconButton("edit", `Edit ${name}`, () => editGoal(goal)),
  );
}

export const goalsSection = (goals) =>
  section(
    ["Saving goals", button("Add a goal", () => editGoal(), { small: true, icon: "plus" })],
    goals.length ? h("ul.list", goals.map(goalRow)) : h("p.muted", "Name a sum, and see when you will have it."),
  );
