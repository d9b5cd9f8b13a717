// #kitchen/flyers lists the flyers, and #kitchen/flyers/7 opens one.
import { stylesheet } from "../../../dom.js";
import { flyerPage } from "./flyer.js";
import { listPage } from "./list.js";

export { dealChips } from "./chips.js";

await stylesheet("flyers");

export function flyersPage(root, view) {
  const id = Number(view.path[1]);
  return id > 0 ? flyerPage(root, view, id) : listPage(root, view);
}
