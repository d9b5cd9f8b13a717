import { fill, stylesheet } from "../../dom.js";
import { tabs, viewHead } from "../../ui.js";
import { entriesPage } from "./entries.js";
import { entryPage } from "./entry.js";
import { transferPage } from "./importing.js";
import { insightsPage } from "./insights.js";
import { listsPage } from "./lists.js";

export default async function journal(root, view) {
  await Promise.all([stylesheet("journal"), stylesheet("journal-home")]);
  if (view.path[0] === "entry") return entryPage(root, view, view.path[1]);
  fill(
    root,
    viewHead("Journal", "Write, speak or add a photo. LifeOS does the filing."),
    tabs(view, {
      entries: ["Entries", entriesPage],
      lists: ["Lists", listsPage],
      insights: ["Insights", insightsPage],
      import: ["Import", transferPage],
    }),
  );
}
