// Where an entry is written or dictated. Its draft is saved as it is typed.
import { fill, h } from "../../dom.js";
import { count } from "../../format.js";
import { api } from "../../net.js";
import { button, iconButton, live, showError } from "../../ui.js";
import { micButton } from "../../voice/microphone.js";
import { noticedIn } from "../health/noticed.js";
import { allDrafts, draftOf } from "./drafts.js";
import { MARK, offerRows, suggestions, tagLink, when } from "./parts.js";
import { draftPhotos, photoButtons, takePastedPhotos } from "./photos.js";

const AUDIO = "audio/*,.wav,.mp3,.m4a,.aac,.ogg,.flac,.webm,.opus";

function failedRecordings(view, microphone) {
  return live(view, ["journal"], async () => {
    const { recordings } = await api.get("/api/audio/recordings", {}, view.signal);
    return recordings.map(({ id, at, name, reason }) => {
      const path = `/api/audio/recordings/${id}`;
      return h(
        ".row.entry-offer",
        h("span.grow", `The recording of ${when(at)} was not transcribed. ${reason}`),
        button("Transcribe", async () => microphone.transcribe(new File([await api.blob(path)], name)), {
          small: true,
        }),
        button("Download", () => api.download(path, name), { small: true }),
        button("Delete", () => api.delete(path), { small: true, kind: "danger" }),
      );
    });
  });
}

/** Gives its `element`, and `start`, which puts in a prompt or the day's facts. */
export function composer(view) {
  const input = h("textarea.entry-input", {
    rows: 1,
    "aria-label": "New entry",
    placeholder: "What's on your mind?",
  });
  const note = h("span.muted.small");
  const others = h(".row");
  const draft = draftOf(input, note, view.signal);
  const photos = draftPhotos(view);
  const hint = h(
    "p.muted.small",
    { hidden: true },
    `Lines with ${MARK}are in your records, so they are not logged again.`,
  );
  let lastSaved;
  /** The stored draft that is only being shown here. It stays another tab's until it is typed in. */
  let shown;

  function append(text) {
    input.value = [input.value.trim() && input.value, text].filter(Boolean).join("\n\n");
    draft.save();
  }

  /** They become a stored draft only once the user types. */
  function start(lines) {
    const fresh = lines.filter((line) => !input.value.includes(line));
    const typed = input.value.trim() && `${input.value.trimEnd()}\n`;
    if (fresh.length > 0) input.value = `${typed}${fresh.join("\n")}\n`;
    hint.hidden = false;
    input.focus();
    input.setSelectionRange(input.value.length, input.value.length);
    input.scrollTop = input.scrollHeight;
  }

  function putAway() {
    lastSaved = null;
    return receipt.refresh();
  }

  const microphone = micButton((text, { confidence }) => {
    append(text);
    input.focus();
    fill(
      others,
      h(
        "span.muted.small",
        confidence < 0.6 ? "That was hard to hear. Check the words before you save." : "Check the words, then save.",
      ),
    );
  }, view.signal);
  const picker = h("input", { type: "file", accept: AUDIO, hidden: true, "aria-label": "Recording to transcribe" });
  picker.addEventListener("change", () => {
    if (picker.files[0]) microphone.transcribe(picker.files[0]);
    picker.value = "";
  });

  const receipt = live(view, ["journal"], async () => {
    if (!lastSaved) return null;
    const path = `/api/entries/${lastSaved}`;
    const [entry, { offers }] = await Promise.all([api.get(path), api.get(`${path}/offers`)]).catch(() => [null, {}]);
    return (
      entry &&
      h(
        ".stack.tight.entry-receipt",
        { role: "status" },
        h(
          ".row",
          h("strong", "Saved."),
          entry.tags.map(tagLink),
          suggestions(entry),
          h("a.small", { href: `#journal/entry/${entry.id}` }, "Open"),
          h("span.grow"),
          iconButton("close", "Put this away", putAway),
        ),
        offerRows(entry, offers),
        noticedIn(view, `entry:${entry.id}`),
      )
    );
  });

  const savedElsewhere = live(view, ["journal"], async () => {
    if (input.value !== shown?.text) return null;
    const { drafts } = await api.get("/api/drafts", {}, view.signal);
    if (input.value === shown.text && !input.readOnly && !drafts.some(({ key }) => key === shown.key)) input.value = "";
    return null;
  });

  const save = button(
    "Save entry",
    async () => {
      input.readOnly = true;
      try {
        await draft.save();
        const entry = { text: input.value, drafts: draft.keys(), photos: await photos.ids() };
        lastSaved = await api.post("/api/entries/create-and-process", entry).then(
          ({ id }) => id,
          (error) => (error.saved ? null : Promise.reject(error)),
        );
        input.value = "";
        hint.hidden = true;
        element.classList.remove("open");
        fill(others);
        draft.save();
      } finally {
        input.readOnly = false;
      }
      await Promise.all([receipt.refresh(), photos.refresh()]);
    },
    { kind: "primary", title: "Ctrl+Enter" },
  );

  async function restore() {
    const drafts = await allDrafts(view.signal);
    if (view.signal.aborted) return;
    const adopt = (other) => {
      draft.take(other);
      append(other.text);
    };
    if (drafts.length && !input.value) {
      const newest = drafts.shift();
      if (newest.saved_at) {
        shown = newest;
        draft.take(newest);
        input.value = newest.text;
      } else adopt(newest);
    }
    const more = button(
      `Bring in ${count(drafts.length, "other draft")}`,
      () => {
        drafts.forEach(adopt);
        more.remove();
      },
      { small: true },
    );
    fill(others, drafts.length > 0 && more);
  }

  input.addEventListener("input", () => {
    note.textContent = "";
    draft.save();
  });
  input.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && save.click(),
  );
  addEventListener("beforeunload", (event) => draft.unsaved() && event.preventDefault(), { signal: view.signal });
  restore().catch(showError);

  const upload = button("Transcribe an audio file", () => picker.click(), { icon: "upload", iconOnly: true });
  const [camera, library] = photoButtons(photos.add);
  const element = h(
    "section.section.entry-composer",
    h("h2", "New entry"),
    h(
      ".entry-writing",
      input,
      h(".entry-extras.stack.tight", hint, photos.element, others),
      h(".row.entry-tools", camera, library, microphone, h("span.when-open", upload, picker)),
      h(".row.entry-save.when-open", note, save),
    ),
    receipt,
    savedElsewhere,
    failedRecordings(view, microphone),
  );
  takePastedPhotos(element, photos.add);
  input.addEventListener("focus", () => element.classList.add("open"));
  input.addEventListener("input", () => element.classList.add("open"));
  for (const type of ["pointerdown", "focusin"]) {
    const fold = ({ target }) => element.contains(target) || element.classList.remove("open");
    addEventListener(type, fold, { signal: view.signal });
  }
  return { element, start };
}
