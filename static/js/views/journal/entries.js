// The recent weeks, the composer, and the entries: all of them, or those of a search, a tag, a day or a pattern.
import { fill, h } from "../../dom.js";
import { count, day } from "../../format.js";
import { api } from "../../net.js";
import { button, empty, live, searchBox } from "../../ui.js";
import { composer } from "./composer.js";
import { lately } from "./lately.js";
import { entryRow } from "./parts.js";
import { prompts } from "./prompts.js";

const PAGE = 20;
const FILTERS = {
  tag: (tag) => `Tagged #${tag}`,
  day: (date) => day(date, { weekday: "long" }),
  pattern: () => "Behind this pattern",
};

function top(view) {
  const writing = composer(view);
  return h(".journal-top", lately(view), h(".journal-writing", writing.element, prompts(view, writing.start)));
}

export function entriesPage(root, view) {
  const [, by, value] = view.path;
  const filtered = Object.hasOwn(FILTERS, by) && value;
  let limit = PAGE;
  const search = searchBox(
    "Search the journal",
    () => {
      limit = PAGE;
      return list.refresh();
    },
    { class: "search" },
  );

  const list = live(view, ["journal"], async () => {
    const q = search.value.trim();
    const { entries, total, related } = await api.get(
      "/api/entries",
      { limit, q, ...(filtered && { [by]: value }) },
      view.signal,
    );
    if (!total && (q || filtered)) return empty("No entry matches", "Try other words, or look through all entries.");
    if (!total) {
      return empty(
        "No entries yet",
        "Write a line, add a photo or press the microphone. You can also bring your old journal along.",
        h("a.button", { href: "#journal/import" }, "Import a journal"),
      );
    }
    return [
      h(
        "p.muted.small",
        related ? "No entry has all those words. These are close in meaning." : count(total, "entry", "entries"),
      ),
      h(".entry-feed", entries.map(entryRow)),
      total > entries.length &&
        h(
          "div",
          button("Show more", () => {
            limit += 2 * PAGE;
            return list.refresh();
          }),
        ),
    ];
  });

  fill(
    root,
    !filtered && top(view),
    h(
      "section.stack.entry-list",
      h(
        ".row.spread",
        h("h2", filtered ? FILTERS[by](value) : "Entries"),
        h(".row", search, filtered && h("a.button", { href: "#journal/entries" }, "All entries")),
      ),
      list,
    ),
  );
}
