import { fill } from "../../dom.js";
import { empty } from "../../ui.js";

export function daysPage(root, _view) {
  fill(root, empty("Nothing here yet", "Import a bank file, a calendar or a journal."));
}
