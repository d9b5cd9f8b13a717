import { fill, stylesheet } from "../../dom.js";
import { mainAction, tabs, viewHead } from "../../ui.js";
import { bodyPage } from "./body.js";
import { editWorkout } from "./editor.js";
import { gymPage } from "./gym.js";
import { importPage } from "./importing.js";
import { limitsPage } from "./limits.js";
import { logPage } from "./log.js";
import { overviewPage } from "./overview.js";
import { planPage } from "./plan.js";
import { progressPage } from "./progress.js";

export default async function health(root, view) {
  await Promise.all([stylesheet("health"), stylesheet("activities")]);
  fill(
    root,
    viewHead(
      "Health",
      "Your training, its pattern, and what to do next.",
      mainAction("Log a workout", () => editWorkout()),
    ),
    tabs(view, {
      overview: ["Overview", overviewPage],
      plan: ["Plan", planPage],
      gym: ["Gym", gymPage],
      log: ["Log", logPage],
      progress: ["Progress", progressPage],
      body: ["Body", bodyPage],
      limits: ["Limits", limitsPage],
      import: ["Import", importPage],
    }),
  );
}
