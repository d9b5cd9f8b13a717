// Wires the page together.
import { fill } from "./dom.js";
import { startRouter } from "./router.js";
import { connect, session } from "./session.js";
import { startStatus } from "./status.js";
import { button, empty } from "./ui.js";
import { startSpeaker } from "./voice/speaker.js";
import { startReminders } from "./views/schedule/reminders.js";

document.querySelector("#skip").addEventListener("click", () => document.querySelector("#main").focus());

try {
  await connect();
  startStatus();
  await startRouter();
  startReminders();
  startSpeaker();
  if (!session.profile.onboarded) (await import("./views/settings/welcome.js")).welcome();
} catch (error) {
  const view = document.querySelector("#view");
  // Out of reach of the server, as in the shop, the shopping list still works.
  const { offlineShopping } = error.status === 0 ? await import("./views/kitchen/shopping.js") : {};
  if (!(await offlineShopping?.(view))) fill(view, empty("LifeOS could not open", error.message, button("Try again", () => location.reload())));
}
