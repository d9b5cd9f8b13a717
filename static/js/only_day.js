import { h } from "./dom.js";
import { day, isDate } from "./format.js";
import { icon } from "./icons.js";

/** For a list that the address has narrowed to one day, as in #health/log/2026-03-14: the way back to all of it. */
export const onlyDay = (view) =>
  isDate(view.path[1]) &&
  h("a.button.small", { href: `#${view.name}/${view.path[0]}` }, icon("close"), `Only ${day(view.path[1])}`);
