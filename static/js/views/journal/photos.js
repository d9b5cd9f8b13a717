// Photos: choosing them, the ones that wait in the composer, and those of an entry.
import { fill, h } from "../../dom.js";
import { dialog } from "../../forms.js";
import { api } from "../../net.js";
import { picture } from "../../pictures.js";
import { button, iconButton, live, showError, toast } from "../../ui.js";

const ACCEPTED = "image/*,.heic,.heif";
const IN_COLLAGE = 3;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

const describe = (photo, index, all) =>
  photo.caption || (all.length > 1 ? `Photo ${index + 1} of ${all.length}` : "Photo");
const sized = (photo, size, alt) =>
  picture(`/api/photos/${photo.id}/${size}`, alt, { width: photo.width, height: photo.height });

/** One for the camera, which only a touch screen shows, and one for files. */
export function photoButtons(add) {
  function chooser(label, icon, props) {
    const input = h("input", { type: "file", hidden: true, "aria-label": label, ...props });
    input.addEventListener("change", () => {
      add([...input.files]);
      input.value = "";
    });
    return h(
      "span",
      { class: `from-${icon}` },
      button(label, () => input.click(), { icon, iconOnly: true }),
      input,
    );
  }
  return [
    chooser("Take a photo", "camera", { accept: "image/*", capture: "environment" }),
    chooser("Add photos", "photo", { accept: ACCEPTED, multiple: true }),
  ];
}

/** Those that are pasted into the element or dropped on it. */
export function takePastedPhotos(element, add) {
  function take(event, { files }) {
    if (files.length === 0) return;
    event.preventDefault();
    add([...files]);
  }
  // A spreadsheet's cells are copied both as text and as a picture.
  element.addEventListener(
    "paste",
    (event) => event.clipboardData.getData("text/plain") || take(event, event.clipboardData),
  );
  element.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  element.addEventListener("drop", (event) => take(event, event.dataTransfer));
}

/** Whether it arrived. A file that is refused is named, and holds up no other. */
function send(path, file) {
  return api.upload(path, file).then(
    () => true,
    (error) => {
      showError(Object.assign(error, { message: `${file.name}: ${error.message}` }));
      return false;
    },
  );
}

export async function addPhotos(entryId, files) {
  for (const file of files) if (await send(`/upload/entries/${entryId}/photos`, file)) toast("Photo added.");
}

/** They wait on the server, so they outlast a phone that closes the page for its camera. */
export function draftPhotos(view) {
  let shown = [];
  let underWay = 0;
  let sending = Promise.resolve();

  function thumbnail(photo, index, all) {
    const [path, name] = [`/api/drafts/photos/${photo.id}`, describe(photo, index, all)];
    const remove = () => api.delete(path).then(element.refresh);
    return h("li", picture(`${path}/thumbnail`, name), iconButton("close", `Remove: ${name}`, remove));
  }

  const element = live(view, ["journal"], async () => {
    shown = (await api.get("/api/drafts/photos", {}, view.signal)).photos;
    const blanks = Array.from({ length: underWay }, () => h("li.on-its-way", h("span.sr-only", "Adding a photo")));
    return shown.length + underWay > 0 && h("ul.draft-photos", shown.map(thumbnail), blanks);
  });

  async function sendAll(files) {
    for (const file of files) {
      await send("/upload/drafts/photos", file);
      underWay -= 1;
      await element.refresh().catch(showError);
    }
  }

  return {
    element,
    refresh: element.refresh,
    add(files) {
      underWay += files.length;
      element.refresh().catch(showError);
      sending = sending.then(() => sendAll(files));
    },
    /** Once those that are on their way have arrived. */
    ids: () => sending.then(() => shown.map(({ id }) => id)),
  };
}

/** The first few, for an entry in a list. */
export function collage(photos) {
  const more = photos.length - IN_COLLAGE;
  return (
    photos.length > 0 &&
    h(
      ".collage",
      photos.slice(0, IN_COLLAGE).map((photo, index) => sized(photo, "thumbnail", describe(photo, index, photos))),
      more > 0 && h("span.collage-more", `+${more}`),
    )
  );
}

function enlarge(entry, first) {
  const { photos } = entry;
  let index = first;
  const frame = h("figure.photo-frame", { "aria-live": "polite" });
  function move(step) {
    index = (index + step + photos.length) % photos.length;
    const name = describe(photos[index], index, photos);
    fill(frame, sized(photos[index], "picture", ""), h("figcaption.muted.small", name));
  }
  move(0);
  return dialog(
    entry.title,
    (close) => {
      async function remove() {
        await api.delete(`/api/photos/${photos[index].id}`);
        close();
        if (!entry.text && photos.length === 1) location.hash = "#journal";
      }
      const save = () =>
        api.download(`/api/photos/${photos[index].id}/picture`, `${entry.at.slice(0, 10)}-${index + 1}.jpg`);
      const onkeydown = ({ key }) => key in ARROWS && move(ARROWS[key]);
      queueMicrotask(() => frame.closest("dialog").addEventListener("keydown", onkeydown));
      return [
        frame,
        h(
          ".row.spread",
          h(
            ".row",
            photos.length > 1 && [
              button("Previous photo", () => move(-1), { icon: "left", iconOnly: true }),
              button("Next photo", () => move(1), { icon: "right", iconOnly: true }),
            ],
          ),
          h(
            ".row",
            button("Download", save, { icon: "download", iconOnly: true }),
            button("Delete photo", remove, { icon: "trash", kind: "danger" }),
          ),
        ),
      ];
    },
    { wide: true },
  );
}

export const gallery = (entry) =>
  entry.photos.length > 0 &&
  h(
    ".gallery",
    entry.photos.map((photo, index, all) =>
      h(
        "button",
        { type: "button", onclick: () => enlarge(entry, index) },
        sized(photo, index === 0 ? "picture" : "thumbnail", describe(photo, index, all)),
      ),
    ),
  );
