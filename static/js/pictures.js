// Stored pictures. An <img> cannot send the headers that pick the workspace, so each is fetched once it is near view.
import { h } from "./dom.js";
import { api, headers } from "./net.js";
import { on } from "./session.js";

const MOST_KEPT = 200;
/** Object URLs, the newest last, so that a view that is drawn again does not flicker. */
const kept = new Map();
const keyOf = (path) => `${JSON.stringify(headers)} ${path}`;

function drop(key) {
  URL.revokeObjectURL(kept.get(key));
  kept.delete(key);
}

// After an erase, the same address means another picture.
on("reset", () => [...kept.keys()].forEach(drop));

async function load(image) {
  const key = keyOf(image.dataset.path);
  const blob = await api.blob(image.dataset.path);
  if (!kept.has(key)) kept.set(key, URL.createObjectURL(blob));
  if (kept.size > MOST_KEPT) drop(kept.keys().next().value);
  image.src = kept.get(key);
}

const nearView = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      if (!isIntersecting) continue;
      nearView.unobserve(target);
      load(target).catch(() => target.classList.add("missing"));
    }
  },
  { rootMargin: "600px" },
);

/** An <img> of an address of the API, such as one of a dataset row's `pictures`. Give it a size in CSS. */
export function picture(path, alt, props = {}) {
  const image = h("img.picture", { alt, "data-path": path, src: kept.get(keyOf(path)), ...props });
  if (!image.src) nearView.observe(image);
  return image;
}
