// One note as a row, and what can be done to it.
import { h } from "../../dom.js";
import { capital, count, day } from "../../format.js";
import { confirmDialog, dialog, editDialog } from "../../forms.js";
import { icon } from "../../icons.js";
import { api } from "../../net.js";
import { badge, iconButton, showError, toast } from "../../ui.js";

const SHOWN_CHARS = 280;
const KIND_ICONS = {
  fact: "check",
  preference: "heart",
  habit: "swap",
  event: "schedule",
  entry: "journal",
  chat: "chat",
};
const RATINGS = [
  [3, "+3 Vital"],
  [2, "+2"],
  [1, "+1"],
  [0, "Rate"],
  [-1, "−1"],
  [-2, "−2"],
  [-3, "−3 Useless"],
];

export const shorten = (text, chars = SHOWN_CHARS) => (text.length > chars ? `${text.slice(0, chars)}…` : text);
const percent = (share) => `${Math.round(share * 100)}%`;

export function origin(note) {
  const { words, link } = note.origin;
  return [link ? h("a", { href: link }, words) : words, ` · ${day(note.at)}`];
}

async function purge() {
  if (
    await confirmDialog(
      "Delete all backups?",
      "They may still hold what you forgot. Your current data stays.",
      "Delete backups",
    )
  ) {
    await api.delete("/api/backups");
    toast("The backups were deleted.");
  }
}

async function forget(note) {
  const { card } = await api.post(`/api/notes/${note.id}/forget`);
  const [undo, offer] = card.actions;
  const { seconds } = card.data;
  toast(`Forgot “${shorten(note.text, 60)}”.`, {
    seconds,
    action: { label: "Undo", run: () => api.delete(undo.href) },
  });
  if (offer) toast("Backups may still hold it.", { seconds, action: { label: "Delete backups", run: purge } });
}

const edit = (note) =>
  editDialog("Edit", [{ name: "text", label: "Text", type: "textarea", required: true }], note, (changes) =>
    api.patch(`/api/notes/${note.id}`, changes),
  );

function rating(note) {
  const save = (event) => api.patch(`/api/notes/${note.id}`, { rating: Number(event.target.value) }).catch(showError);
  return h(
    "select.rating",
    { "aria-label": "Rating", title: "Higher ratings rank higher", value: note.rating, onchange: save },
    RATINGS.map(([value, label]) => h("option", { value }, label)),
  );
}

function brief(title, notes, mark) {
  return (
    notes.length > 0 &&
    h(
      ".stack.tight",
      h("h3", title),
      h(
        "ul.list",
        notes.map((note) =>
          h("li", h(".grow", h("p", shorten(note.text)), h("p.muted.small", origin(note))), mark?.(note)),
        ),
      ),
    )
  );
}

async function details({ id }) {
  const note = await api.get(`/api/notes/${id}`);
  const repeats = note.earlier.filter((old) => old.repeat).length;
  const figures = [
    note.quote && `${percent(note.confidence)} sure`,
    `importance ${note.importance} of 10`,
    repeats > 0 && `said ${count(repeats + 1, "time")}`,
  ];
  dialog(capital(note.kind), (close) =>
    h(
      ".stack",
      { onclick: (event) => event.target.closest("a") && close() },
      h("p.prose", note.text),
      note.quote && h("blockquote.quote", note.quote),
      h("p.muted.small", origin(note), ` · ${figures.filter(Boolean).join(" · ")}`),
      brief(
        "Earlier",
        note.earlier.filter((old) => !old.repeat),
        (old) => iconButton("trash", "Forget", () => forget(old).then(close)),
      ),
      brief("Related", note.related, (other) => badge(`${percent(other.likeness)} alike`)),
    ),
  );
}

export function noteRow(note) {
  const text = note.snippet?.map(([piece, marked]) => (marked ? h("mark", piece) : piece)) ?? shorten(note.text);
  return h(
    "li.note",
    { "data-kind": note.kind },
    h("span.note-mark", icon(KIND_ICONS[note.kind] ?? "edit")),
    h(
      ".grow",
      h(
        "button.note-text",
        { type: "button", title: "Show details", onclick: () => details(note).catch(showError) },
        text,
      ),
      h("p.muted.small.note-origin", note.replaced && badge("Replaced", "warn"), h("span", origin(note))),
    ),
    h(
      ".note-tools",
      h("strong.small.grow", capital(note.kind)),
      rating(note),
      note.standalone && iconButton("edit", "Edit", () => edit(note)),
      (note.standalone || note.kind === "chat") && iconButton("trash", "Forget", () => forget(note)),
    ),
  );
}

export const noteList = (notes) => h("ul.notes", notes.map(noteRow));
