// Import and export.
import { fill, h } from "../../dom.js";
import { dropzone, importReport } from "../../dropzone.js";
import { count } from "../../format.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { button, live, section, toast } from "../../ui.js";

export function transferPage(root, view) {
  const zone = dropzone({
    path: "/upload/journal",
    task: "journal",
    label: "Choose an export",
    hint: "Day One, Apple Journal, Journey, Daylio, Google Keep, jrnl or Markdown, as single files or their zip.",
    accept: ".zip,.json,.csv,.html,.md,.markdown,.txt,.journal,.jrnl",
    done: (result) => importReport(result, "entry", "entries"),
  });
  const unread = live(view, ["journal"], async () => {
    const { unread: waiting } = await api.get("/api/journal", {}, view.signal);
    const enrich = async () =>
      toast(
        `The model will read ${count((await api.post("/api/entries/enrich")).queued, "entry", "entries")} in the background.`,
      );
    return (
      waiting > 0 &&
      session.status.models.chat.state === "ready" &&
      section(
        "Go further",
        h(
          "p",
          "Imported entries get their tags, titles, summaries and moods at once. The model can go over them too. It is slow, and steps aside whenever you ask something.",
        ),
        h("div", button(`Have the model read ${count(waiting, "entry", "entries")}`, enrich, { icon: "spark" })),
      )
    );
  });
  fill(
    root,
    h(
      ".columns",
      section(
        "Import",
        zone,
        h(
          "p.muted.small",
          "Entries keep their dates, and the same file never adds them twice. Photos come along from a zip, also to entries that are here already. Videos and recordings stay behind.",
        ),
      ),
      h(
        ".stack",
        section(
          "Export",
          h(
            "p",
            "A zip with one Markdown file for each entry, and the photos. Other apps can open it, and LifeOS takes it back with your edits.",
          ),
          h(
            "div",
            button("Export as Markdown", () => api.download("/api/journal/export", `journal-${session.today}.zip`), {
              icon: "download",
            }),
          ),
        ),
        unread,
      ),
    ),
  );
}
