// What binds the plan, and how LifeOS understood each limit.
import { fill, h } from "../../dom.js";
import { count } from "../../format.js";
import { lineForm } from "../../forms.js";
import { api } from "../../net.js";
import { loadProfile, saveProfile, session } from "../../session.js";
import { empty, live, section } from "../../ui.js";
import { limitRow } from "./noticed.js";

/** Starts from the stored list, so that a limit added in chat meanwhile stays. */
async function changeLimits(change) {
  await loadProfile();
  await saveProfile({ injury_limits: change(session.profile.injury_limits) });
}

export function limitsPage(root, view) {
  const add = (text) => changeLimits((all) => [...all, text]);
  fill(
    root,
    h(
      ".columns",
      section(
        "Limits",
        live(view, ["profile", "workouts", "notes", "training_limits"], async () => {
          const { limits } = await api.get("/api/training/limits");
          return limits.length
            ? h("ul.list", limits.map(limitRow))
            : empty(
                "No limits",
                "Add one such as “my knee needs a rest day between runs”, and every session will keep to it.",
              );
        }),
        lineForm("A limit, in your own words", "No overhead pressing", "Add", add),
        h("p.muted.small", "LifeOS gives no medical advice."),
      ),
      section(
        ["Goals", h("a.button.small", { href: "#settings" }, "Change")],
        live(view, ["profile"], () =>
          h(
            "ul.list",
            [weeklyGoal(session.profile.workouts_per_week), ...session.profile.goals].map((goal) => h("li", goal)),
          ),
        ),
      ),
    ),
  );
}

function weeklyGoal(workouts) {
  return workouts ? `${count(workouts, "workout")} a week` : "As many workouts as in your usual week";
}
