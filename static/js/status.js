// The models' state in the sidebar, and the banners above every view.
import { fill, h } from "./dom.js";
import { api } from "./net.js";
import { loadStatus, on, session, useSample } from "./session.js";
import { button } from "./ui.js";

const WORDS = { ready: "Model ready", loading: "Model loading", off: "Model off", failed: "Model failed" };
const banner = (text, ...actions) => h(".banner", h("span", text), actions);

export const retryButton = () => button("Try again", () => api.post("/api/models/retry").then(loadStatus), { small: true });

function modelBanner(models) {
  const noted = models.filter((model) => model.note);
  const text = noted.map((model) => model.note).join(" ");
  const loading = noted.find((model) => model.state === "loading");
  if (loading) {
    const bar = h("progress", { value: loading.progress, "aria-label": "Download" });
    return banner(`${loading.note.replace(/\.$/, "")}. Every card works meanwhile.`, bar);
  }
  if (!text || localStorage.getItem("seen") === text) return null;
  const dismiss = () => {
    localStorage.setItem("seen", text);
    draw();
  };
  return banner(text, models.some((model) => model.can_retry) && retryButton(), button("Dismiss", dismiss, { small: true, kind: "quiet" }));
}

let drawn;
function draw() {
  const { models, demo } = session.status;
  const state = JSON.stringify([models, localStorage.getItem("seen")]);
  if (state === drawn) return;
  drawn = state;
  fill(document.querySelector("#status"),
    !session.sample && !demo && button("Try the sample", () => useSample(true), { small: true }),
    h("a", { href: "#settings/models" }, h("span.dot", { class: models.chat.state }), h("span", WORDS[models.chat.state])));
  fill(document.querySelector("#banners"),
    session.sample && banner("This is made-up sample data. Changes here are temporary.", button("Back to my data", () => useSample(false), { small: true })),
    modelBanner(Object.values(models)));
}

export function startStatus() {
  on("status", draw);
  draw();
}
