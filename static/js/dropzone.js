// Takes files by drop or by picker and uploads them, with progress, Cancel, and the server's questions.
import { fill, h } from "./dom.js";
import { count } from "./format.js";
import { chooseDialog } from "./forms.js";
import { icon } from "./icons.js";
import { api } from "./net.js";
import { on } from "./session.js";
import { button } from "./ui.js";

/** Resolves to null if the user leaves a question unanswered. */
export async function uploadAsking(path, file, fields, signal) {
  try {
    return await api.upload(path, file, fields, signal);
  } catch (error) {
    if (!error.question) throw error;
    const answer = await chooseDialog("One question", error.message, error.question.options);
    return answer === undefined
      ? null
      : uploadAsking(path, file, { ...fields, [error.question.field]: answer }, signal);
  }
}

/** What an import did, with each skipped line. */
export function importReport({ imported, duplicates, skipped, photos = 0 }, noun, plural) {
  return [
    h("p", h("strong", `Imported ${count(imported, noun, plural)}.`), duplicates > 0 && ` ${duplicates} already here.`),
    photos > 0 && h("p", `Added ${count(photos, "photo")}.`),
    skipped.length > 0 &&
      h(
        "details",
        { open: !imported && !duplicates },
        h("summary", `${skipped.length} skipped`),
        h(
          "ul.reasons",
          skipped.slice(0, 200).map(({ line, reason }) => h("li", line ? `Line ${line}: ${reason}` : reason)),
        ),
      ),
  ];
}

/**
 * `task` names the server's progress events. `fields()` gives extra form fields.
 * Where these and `path` depend on the file, `locate(file, signal)` resolves to all three, or to null to leave it out.
 * `done(result, file, target)` may return nodes to show under the zone.
 */
export function dropzone({
  path = null,
  label,
  hint,
  accept = null,
  task = null,
  fields = () => ({}),
  locate = null,
  done,
}) {
  const state = h(".stack.tight", { role: "status" });
  const outcome = h(".stack.tight", { role: "status" });
  const picker = h("input", {
    type: "file",
    accept,
    multiple: true,
    hidden: true,
    onchange: () => take([...picker.files]),
  });

  async function take(files) {
    picker.value = "";
    fill(outcome);
    for (const file of files) {
      const upload = new AbortController();
      let target = { path, task, fields: fields() };
      const words = h("span.small", `Reading ${file.name}…`);
      const bar = h("progress", { "aria-label": "Progress" });
      fill(
        state,
        words,
        bar,
        h(
          "div",
          button("Cancel", () => upload.abort(), { small: true }),
        ),
      );
      on(
        "progress",
        (event) => {
          if (event.task !== target?.task) return;
          words.textContent = event.words;
          bar.value = event.share;
        },
        upload.signal,
      );
      try {
        if (locate) target = await locate(file, upload.signal);
        const result = target && (await uploadAsking(target.path, file, target.fields, upload.signal));
        if (result)
          outcome.append(
            h(".stack.tight", files.length > 1 && h("p.muted.small", file.name), await done(result, file, target)),
          );
      } catch (error) {
        if (error.name === "AbortError") return fill(state);
        outcome.append(h("p.error", `${file.name}: ${error.message}`));
      }
      upload.abort();
    }
    fill(state);
  }

  const hover = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  const zone = h(
    ".dropzone",
    { ondragover: hover(true), ondragleave: hover(false), ondrop: hover(false) },
    icon("upload"),
    button(label, () => picker.click()),
    h("p.muted.small", hint),
    picker,
    state,
  );
  return h(".stack.tight", zone, outcome);
}
