// The models' state in the sidebar, and the banners above every view.
import { fill, h } from "./dom.js";
import { api } from "./net.js";
import { loadStatus, on, session, useSample } from "./session.js";
import { button } from "./ui.js";
import { keepShopping } from "./views/kitchen/kept.js";

const WORDS = { ready: "Model ready", loading: "Model loading", off: "Model off", failed: "Model failed" };
const banner = (text, ...actions) => h(".banner", h("span", text), actions);

export const retryButton = () =>
  button("Try again", () => api.post("/api/models/retry").then(() => loadStatus()), { small: true });

export const sampleButton = () =>
  !session.sample &&
  !session.status.demo &&
  !session.offline &&
  button("Try the sample", () => useSample(true), { small: true });

const progressBanner = ({ note, progress }, label) =>
  banner(
    `${note.replace(/\.$/, "")}. Every card works meanwhile.`,
    h("progress", { value: progress, "aria-label": label }),
  );

function runtimeBanner(runtime) {
  if (runtime.state === "failed")
    return banner(`${runtime.note} Every card still works.`, !session.status.demo && retryButton());
  return runtime.note && progressBanner(runtime, "Installation");
}

function modelBanner({ runtime, ...byRole }) {
  // The runtime's own banner speaks for the models that have failed for want of it.
  const blocked = runtime.state === "failed" ? [byRole.chat, byRole.embedding] : [];
  const models = Object.values(byRole).filter((model) => model.state !== "failed" || !blocked.includes(model));
  const noted = models.filter((model) => model.note);
  const text = noted.map((model) => model.note).join(" ");
  const loading = noted.filter((model) => model.state === "loading");
  const shown = loading.find((model) => model.progress !== null) ?? (!runtime.note && loading[0]);
  if (loading.length > 0) return shown && progressBanner(shown, "Download");
  const down = [byRole.chat, byRole.embedding].some((model) => model.state === "failed" && models.includes(model));
  if (down) return banner(`${text} Every card still works.`, !session.status.demo && retryButton());
  if (!text || localStorage.getItem("seen") === text) return null;
  const dismiss = () => {
    localStorage.setItem("seen", text);
    draw();
  };
  return banner(
    text,
    !session.status.demo && models.some((model) => model.can_retry) && retryButton(),
    button("Dismiss", dismiss, { small: true, kind: "quiet" }),
  );
}

function leavingBanner(hosts = {}) {
  const uses = Object.entries(hosts).map(([use, host]) => `to ${host} for ${use}`);
  return uses.length > 0 && banner(`Your data leaves this machine: it goes ${new Intl.ListFormat("en").format(uses)}.`);
}

function placeBanner({ demo, idle_minutes: minutes }) {
  const again = (label) => button(label, () => location.reload(), { small: true });
  if (session.ended)
    return demo
      ? banner("This visit has ended, and its data was erased.", again("Start again"))
      : banner("You are logged out.", again("Log in"));
  if (session.offline)
    return banner(
      "LifeOS is out of reach. Your shopping list still works.",
      h("a", { href: "#kitchen/shopping" }, "Open it"),
    );
  if (demo) {
    const idle = minutes === 60 ? "an idle hour" : `${minutes} idle minutes`;
    return banner(
      `This is a public demo with made-up data. What you upload or type goes to a public server, and is erased after ${idle}.`,
    );
  }
  return (
    session.sample &&
    banner(
      "Made-up sample data. Changes are temporary.",
      button("Back to my data", () => useSample(false), { small: true }),
    )
  );
}

let drawn;
function draw() {
  const { models, empty, text_leaves_for: hosts } = session.status;
  const state = JSON.stringify([models, hosts, empty, session.offline, session.ended, localStorage.getItem("seen")]);
  if (state === drawn) return;
  drawn = state;
  fill(
    document.querySelector("#status"),
    empty && sampleButton(),
    h(
      "a",
      { href: "#settings/models" },
      h("span.dot", { class: models.chat.state }),
      h("span", session.offline ? "Out of reach" : WORDS[models.chat.state]),
    ),
  );
  fill(
    document.querySelector("#banners"),
    placeBanner(session.status),
    leavingBanner(hosts),
    runtimeBanner(models.runtime),
    modelBanner(models),
  );
}

export function startStatus() {
  keepShopping();
  on("status", draw);
  on("changed", () => session.status.empty && loadStatus().catch(() => {}));
  draw();
}
