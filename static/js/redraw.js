// Draws an element again without disturbing the person who is using it. A background job can cause that at any moment.
import { fill } from "./dom.js";

/** A native menu swallows the release, so no press is waited for longer than this. */
const LONGEST_PRESS_MS = 1000;
/** On a touch screen, the click comes a moment after the release. */
const CLICK_DELAY_MS = 50;

let press = Promise.resolve();

function onPress() {
  press = new Promise((done) => {
    const release = () => setTimeout(done, CLICK_DELAY_MS);
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { once: true, capture: true });
    setTimeout(done, LONGEST_PRESS_MS);
  });
}
addEventListener("pointerdown", onPress, { capture: true });

/** Wait for this first: a control that is replaced between its press and its release gets no click. */
export const pressEnded = () => press;

/** Each `details`, under its summary's words. Those with the same words are numbered. */
function folds(element) {
  const all = [...element.querySelectorAll("details")];
  const alike = Map.groupBy(all, (fold) => fold.querySelector("summary")?.textContent);
  return new Map([...alike].flatMap(([words, group]) => group.map((fold, n) => [`${n} ${words}`, fold])));
}

const controls = (element) => [...element.querySelectorAll("button, a, input, select, summary")];

/** Like `fill`, but what was unfolded stays so, and the focus keeps its place. */
export function redraw(element, content) {
  const before = folds(element);
  const focused = controls(element).indexOf(document.activeElement);
  fill(element, content);
  for (const [name, fold] of folds(element)) fold.open ||= before.get(name)?.open ?? false;
  const after = controls(element);
  after[Math.min(focused, after.length - 1)]?.focus({ preventScroll: true });
}
