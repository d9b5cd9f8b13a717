// Erasing the workspace.
import { fill, h } from "../../dom.js";
import { confirmDialog } from "../../forms.js";
import { api } from "../../net.js";
import { button, section, toast } from "../../ui.js";

async function erase() {
  if (!(await confirmDialog("Erase everything?", "All of your data and its backups go for good.", "Erase everything"))) return;
  await api.delete("/api/data", { confirm: "erase" });
  toast("Everything was erased.");
}

export function dataPage(root) {
  fill(root, section("Erase", h("p.muted", "Start again with nothing."), h("div", button("Erase everything", erase, { kind: "danger" }))));
}
