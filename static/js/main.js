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
  fill(document.querySelector("#view"), empty("LifeOS could not open", error.message, button("Try again", () => location.reload())));
}
