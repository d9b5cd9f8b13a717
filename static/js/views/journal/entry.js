// One entry: its raw, enhanced and structured versions side by side, each of which can be corrected.
import { fill, h } from "../../dom.js";
import { confirmDialog, dialog, editDialog } from "../../forms.js";
import { icon } from "../../icons.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { badge, button, empty, iconButton, live, section, viewHead } from "../../ui.js";
import { changeEntry, itemRow, offerRows, suggestions, tagLink, toneOf, when } from "./parts.js";
import { addPhotos, gallery, photoButtons } from "./photos.js";

const MAKERS = { user: "Corrected by you", model: "By the model, checked against your words", rules: "By rules" };
const RESET = "Leave it empty to have LifeOS work it out again.";
const MAX_MOODS = 5;

/** Sends only what was edited, so that opening a form does not turn a field into a correction. */
function edit(entry, title, fields) {
  const shown = { ...entry, at: entry.at.slice(0, 16) };
  return editDialog(title, fields, shown, (values) =>
    changeEntry(
      entry,
      Object.fromEntries(Object.entries(values).filter(([name, value]) => String(value) !== String(shown[name]))),
    ),
  );
}

function version(entry, name, title, note, hint) {
  const correct = () =>
    edit(entry, `Edit the ${title.toLowerCase()} text`, [{ name, label: title, type: "textarea", rows: 12, hint }]);
  return section(
    [title, iconButton("edit", `Edit the ${title.toLowerCase()} text`, correct)],
    h("p.prose.grow", entry[name] || h("span.muted", "No words yet.")),
    h("p.muted.small", note),
  );
}

async function chooseMoods(entry) {
  const chosen = new Set(entry.mood_score == null ? [] : entry.moods);
  const { moods } = await api.get("/api/journal");
  const chip = (mood) =>
    h(
      "button.chip",
      {
        type: "button",
        "aria-pressed": chosen.has(mood),
        onclick({ target }) {
          if (!chosen.delete(mood) && chosen.size < MAX_MOODS) chosen.add(mood);
          target.ariaPressed = String(chosen.has(mood));
        },
      },
      mood,
    );
  await dialog("Choose up to five moods", (close) => [
    h(".row", Object.keys(moods).map(chip)),
    h(
      ".row",
      button("Save", async () => close(await changeEntry(entry, { moods: [...chosen] })), { kind: "primary" }),
    ),
  ]);
}

function modelState(entry, progress) {
  const failed = entry.jobs.find((job) => job.error);
  const on = ["ready", "loading"].includes(session.status.models.chat.state);
  if (failed) {
    return h(
      ".row.entry-offer",
      h("span.grow.error", `The model could not work on this entry. ${failed.error}`),
      button("Retry", () => api.post(`/api/jobs/${failed.id}/retry`), { small: true }),
    );
  }
  if (on && entry.jobs.length) return progress;
  return (
    on &&
    !entry.read_by_model &&
    h(
      "div",
      button("Have the model read it", () => api.post("/api/entries/enrich", { id: entry.id }), {
        icon: "spark",
        small: true,
      }),
    )
  );
}

function draw(entry, offers, progress, adders) {
  const made = (name) => MAKERS[entry.made_by[name] ?? "rules"];
  const items = entry.items.filter((item) => item.state !== "dismissed");
  const details = () =>
    edit(entry, "Title, date and tags", [
      { name: "title", label: "Title", maxlength: 200, wide: true, hint: RESET },
      { name: "at", label: "Date and time", type: "datetime-local", required: true },
      { name: "tags", label: "Tags", type: "list", hint: "With commas between" },
    ]);
  async function remove() {
    if (
      !(await confirmDialog(
        "Delete this entry?",
        "Its photos, to-dos and ideas go with it, and so does what LifeOS learned from it.",
      ))
    )
      return;
    await api.delete(`/api/entries/${entry.id}`);
    location.hash = "#journal";
  }
  return [
    viewHead(
      entry.title,
      when(entry.at),
      button("Edit", details, { icon: "edit" }),
      adders,
      button("Delete", remove, { icon: "trash", kind: "danger" }),
    ),
    gallery(entry),
    h(".row", entry.tags.map(tagLink), suggestions(entry)),
    h(
      ".row",
      h("span.muted.small", "Mood"),
      entry.moods.map((mood) => badge(mood, toneOf(entry.mood_score))),
      button("Change", () => chooseMoods(entry), { small: true, kind: "quiet" }),
      button("Analyse again", () => api.post("/api/entries/analyze-mood", { id: entry.id }), {
        small: true,
        kind: "quiet",
      }),
    ),
    modelState(entry, progress),
    offerRows(entry, offers),
    h(
      ".entry-versions",
      version(entry, "text", "Raw", "As you wrote or said it"),
      entry.text && version(entry, "enhanced", "Enhanced", made("enhanced"), RESET),
      entry.text && version(entry, "summary", "Structured", made("summary"), RESET),
    ),
    items.length > 0 &&
      section(
        "To-dos and ideas",
        h(
          "ul.list",
          items.map((item) => itemRow(item)),
        ),
      ),
  ];
}

export function entryPage(root, view, id) {
  const path = `/api/entries/${Number(id)}`;
  const progress = h("p.muted.small.waiting", { role: "status" }, "Waiting for the model…");
  const adders = photoButtons((files) => addPhotos(Number(id), files));
  view.on("progress", ({ task, words }) => {
    if (task === `entry:${id}`) progress.textContent = `${words}…`;
  });
  fill(
    root,
    h("a.back", { href: "#journal" }, icon("left"), "Journal"),
    live(view, ["journal", "jobs"], async () => {
      try {
        const [entry, { offers }] = await Promise.all(
          [path, `${path}/offers`].map((each) => api.get(each, {}, view.signal)),
        );
        return draw(entry, offers, progress, adders);
      } catch (error) {
        if (![404, 422].includes(error.status)) throw error;
        return empty("This entry is gone", "It may have been deleted.");
      }
    }),
  );
}
