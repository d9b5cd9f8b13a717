// Opens the view that the address names: #money/transactions is views/money/index.js with the path ["transactions"].
import { fill, h } from "./dom.js";
import { capital } from "./format.js";
import { icon } from "./icons.js";
import { on, session } from "./session.js";
import { empty, showError } from "./ui.js";

/** On a phone, an `extra` view is in the top bar and the rest are in the bottom one. The first is the one that opens by default. */
const VIEWS = [
  { name: "today", icon: "today" },
  { name: "chat", icon: "chat" },
  { name: "kitchen", icon: "kitchen" },
  { name: "health", icon: "health" },
  { name: "money", icon: "money" },
  { name: "journal", icon: "journal" },
  { name: "timeline", icon: "timeline", extra: true },
  { name: "schedule", icon: "schedule", extra: true },
  { name: "memory", icon: "memory", extra: true },
  { name: "settings", icon: "settings", extra: true },
];
let leave;

const loadView = (name) => import(`./views/${name}/index.js`);

function drawNav(open) {
  const link = ({ name, icon: picture }) =>
    h(
      "a",
      {
        href: `#${name}`,
        "aria-current": name === open ? "page" : null,
        // A view's code is on its way before the click.
        onpointerenter: () => session.offline || loadView(name).catch(() => {}),
      },
      icon(picture),
      capital(name),
    );
  const main = VIEWS.filter((view) => !view.extra);
  const extras = VIEWS.filter((view) => view.extra);
  fill(document.querySelector("#nav"), h(".nav-main", main.map(link)), h(".nav-extra", extras.map(link)));
}

/** What a view is handed. All that it watches ends when the user leaves it. */
function viewContext(name, path, signal) {
  function watch(subjects, load) {
    const run = () => (async () => signal.aborted || load())().catch(showError);
    let timer;
    on(
      "changed",
      (event) => {
        if (!event.all && !event.subjects.some((subject) => subjects.includes(subject))) return;
        // A burst of changes, as in an import, makes one load.
        if (timer) return;
        timer = setTimeout(() => {
          timer = null;
          run();
        }, 60);
      },
      signal,
    );
    return run();
  }
  return { name, path, signal, watch, on: (type, handle) => on(type, handle, signal) };
}

async function open(event) {
  const [wanted, ...path] = location.hash.slice(1).split("/");
  const { name } = VIEWS.find((view) => view.name === wanted) ?? VIEWS[0];
  leave?.abort();
  leave = new AbortController();
  const { signal } = leave;
  const root = h(".stack");
  try {
    const { default: draw } = await loadView(name);
    if (signal.aborted) return;
    const moved = document.body.dataset.view !== name;
    document.body.dataset.view = name;
    document.title = `${capital(name)} · LifeOS`;
    if (moved) drawNav(name);
    fill(document.querySelector("#view"), root);
    await draw(root, viewContext(name, path.map(decodeURIComponent), signal));
    if (event && !root.contains(document.activeElement)) {
      const tab = !moved && root.querySelector(".tabs [aria-current]");
      (tab || document.querySelector("#main")).focus({ preventScroll: true });
    }
    if (moved) scrollTo(0, 0);
  } catch (error) {
    if (signal.aborted) return;
    if (!document.body.dataset.view) drawNav(name);
    fill(document.querySelector("#view"), empty("This view could not be opened", error.message));
    showError(error);
  }
}

export function startRouter() {
  addEventListener("hashchange", open);
  return open();
}
