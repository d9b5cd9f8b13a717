// The small widgets that every view uses.
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { api, writes } from "./net.js";
import { pressEnded, redraw } from "./redraw.js";

const EFFECTS = { deleted: "Deleted.", edited: "Saved.", imported: "Imported." };

/** The Undo of the write that has just been answered, until a toast takes it. */
let freshUndo = null;

// Every edit and delete is offered an Undo here. A view that calls `toast` straight after its write supplies the words.
writes.addEventListener("change", (/** @type {CustomEvent} */ { detail: { id, effect, remains, result } }) => {
  const run = () => api.post(`/api/changes/${id}/undo`).then(() => toast("Undone."));
  const inBackups = remains === "backups-remain";
  const erase = (erased) => writes.dispatchEvent(new CustomEvent("erase", { detail: { id, inBackups, erased } }));
  const undo = { label: "Undo", run, erase: remains && erase, warning: inBackups && "Backups may still hold it." };
  freshUndo = undo;
  const onCard = result?.card?.actions.some((action) => action.label === "Undo");
  setTimeout(() => {
    if (freshUndo !== undo) return;
    if (EFFECTS[effect] && !onCard) toast(EFFECTS[effect]);
    freshUndo = null;
  });
});

/** `action` is `{ label, run }`. Straight after a write, it is that write's Undo. */
export function toast(message, { tone = "", action = freshUndo, seconds = action || tone ? 10 : 4 } = {}) {
  const undoes = action !== null && action === freshUndo;
  if (undoes) freshUndo = null;
  const note = h(".toast", { class: tone }, h("span.grow", message, action?.warning && ` ${action.warning}`));
  const close = () => note.remove();
  if (action) note.append(button(action.label, () => Promise.resolve(action.run()).then(close), { small: true }));
  if (action?.erase) note.append(button("Erase…", () => action.erase(close), { small: true }));
  note.append(button("Dismiss", close, { icon: "close", iconOnly: true, small: true, kind: "quiet" }));
  const shown = document.querySelector("#toasts");
  // Of two buttons that both read Undo, nobody could tell which takes back what.
  if (action?.label === "Undo") shown.querySelector(".undoes")?.remove();
  shown.append(note);
  note.classList.toggle("undoes", undoes);
  setTimeout(close, seconds * 1000);
}

export function showError(error) {
  if (error.name === "AbortError") return;
  if (error.status === undefined) console.error(error);
  toast(error.message, { tone: "bad" });
}

/**
 * Ignores clicks while `run` is under way, and shows its failure. `kind` is primary, quiet or danger.
 * @param {string | number} label
 * @param {Function | null} run
 * @param {{ kind?: string, small?: boolean, icon?: string, iconOnly?: boolean, [attribute: string]: any }} [options]
 */
export function button(label, run, { kind = "", small = false, icon: name, iconOnly = false, ...props } = {}) {
  const element = h(
    "button.button",
    {
      type: "button",
      class: [kind, small && "small", iconOnly && "icon-only"].filter(Boolean).join(" "),
      ...(iconOnly && { "aria-label": label, title: label }),
      ...props,
      async onclick(event) {
        if (!run || element.ariaBusy === "true") return;
        element.ariaBusy = "true";
        await (async () => run(event))().catch(showError);
        element.ariaBusy = null;
      },
    },
    name && icon(name),
    !iconOnly && label,
  );
  return element;
}

export const iconButton = (name, label, run) =>
  button(label, run, { icon: name, iconOnly: true, small: true, kind: "quiet" });
/** The one thing that a view is most often opened to do. On a phone it floats under the thumb. */
export const mainAction = (label, run, name = "plus") =>
  button(label, run, { icon: name, kind: "primary main-action" });
export const badge = (text, tone = "") => h("span.badge", { class: tone }, text);

/** A checkbox that finishes something. It clears again if `run` fails. */
export function tickBox(label, run) {
  const box = h("input", { type: "checkbox", "aria-label": label });
  box.addEventListener(
    "change",
    () =>
      box.checked &&
      run().catch((error) => {
        box.checked = false;
        showError(error);
      }),
  );
  return box;
}

/** Calls `search` once the typing pauses. */
export function searchBox(label, search, props = {}) {
  let typing;
  function oninput() {
    clearTimeout(typing);
    typing = setTimeout(() => search().catch(showError), 150);
  }
  return h("input", { type: "search", "aria-label": label, placeholder: "Search", maxlength: 500, oninput, ...props });
}

/** `heading` is a title, or `[title, ...buttons]`. */
export function section(heading, ...children) {
  const [title, ...actions] = [heading].flat();
  return h("section.section", h(".row.spread", h("h2", title), h(".row", actions)), children);
}

export const viewHead = (title, subtitle, ...actions) =>
  h(".view-head", h("div", h("h1", title), h("p.muted", subtitle)), h(".row", actions));

/** Says what is missing, and what to do next. */
export const empty = (title, advice, ...actions) => h(".empty", h("strong", title), h("p", advice), h(".row", actions));

/** Each is `[label, value, note]`. */
export const stats = (...figures) =>
  h(
    ".stats",
    figures
      .filter(Boolean)
      .map(([label, value, note]) =>
        h(".stat", h("span.muted.small", label), h("strong", value), note && h("span.muted.small", note)),
      ),
  );

/** A column is a title, or `{ title, num: true }` to align right, or `{ title, hidden: true }` for buttons. */
export function table(label, columns, rows) {
  const heads = columns.map((column) => (typeof column === "string" ? { title: column } : column));
  const align = (index) => ({ class: heads[index].num || heads[index].hidden ? "num" : null });
  return h(
    ".scroll",
    { tabindex: 0, role: "group", "aria-label": label },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          heads.map(({ title, hidden }, index) => h("th", align(index), hidden ? h("span.sr-only", title) : title)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            row.map((cell, index) => h("td", align(index), cell)),
          ),
        ),
      ),
    ),
  );
}

/** Links to a view's pages, and the open one. `pages` maps a path segment to `[label, (root, view) => ...]`. */
export function tabs(view, pages) {
  const open = Object.hasOwn(pages, view.path[0]) ? view.path[0] : Object.keys(pages)[0];
  const links = Object.entries(pages).map(([name, [label]]) =>
    h("a", { href: `#${view.name}/${name}`, "aria-current": name === open ? "page" : null }, label),
  );
  const body = h(".stack");
  (async () => pages[open][1](body, view))().catch(showError);
  return [h("nav.tabs", { "aria-label": "Pages" }, links), body];
}

/** An element that `render` fills now, and again whenever one of the server's `subjects` changes. */
export function live(view, subjects, render) {
  const element = h(".stack");
  let newest = 0;
  element.refresh = async () => {
    const turn = ++newest;
    const content = await render();
    if (element.hasChildNodes()) await pressEnded();
    if (turn === newest) redraw(element, content);
  };
  view.watch(subjects, element.refresh);
  return element;
}
