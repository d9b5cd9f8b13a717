// The circle of names, and the memories with search and a box to add one.
import { renderCard } from "../../cards.js";
import { fill, h } from "../../dom.js";
import { dialog, editDialog } from "../../forms.js";
import { api } from "../../net.js";
import { button, empty, live, mainAction, searchBox, showError, toast } from "../../ui.js";
import { circleHeadline, circleOfNames } from "./circle.js";
import { noteList } from "./note.js";

const PAGE = 50;
const KINDS = {
  "": "Memories",
  fact: "Facts",
  preference: "Preferences",
  habit: "Habits",
  note: "Notes",
  event: "Events",
  entry: "Journal",
  chat: "Chats",
};
const LIMITS = { allergies: "Allergy", diet: "Diet", injury_limits: "Injury limit" };

function remember({ project }) {
  const field = {
    name: "text",
    label: "What should LifeOS remember?",
    type: "textarea",
    required: true,
    placeholder: "My bike lock code is 4821",
  };
  return editDialog(
    "Remember",
    [field],
    {},
    async (told) => {
      const { card } = await api.post(`/api/remember${project && `?project=${project}`}`, told);
      if (card.kind === "clarify") throw new Error(card.headline);
      if (card.kind === "confirm") dialog("Please confirm", () => renderCard(card));
      else toast(card.headline);
    },
    { label: "Remember" },
  );
}

function limitChips(limits) {
  return (
    limits.length > 0 &&
    h(
      ".row.limits",
      h("span.muted.small", "Always heeded"),
      limits.map(({ field, value }) => h("span.chip", h("strong", LIMITS[field]), value)),
      h("a.small", { href: "#settings" }, "Change"),
    )
  );
}

function overview(view, heeded) {
  const headline = h("h2", "What LifeOS remembers");
  const circle = h(".name-circle");
  view.watch(["notes"], async () => {
    const { nodes } = await api.get("/api/graph", view.scope, view.signal);
    fill(headline, circleHeadline(nodes));
    fill(circle, circleOfNames(nodes));
  });
  return h("section.section.remembered", headline, circle, heeded);
}

export function knownPage(root, view) {
  let kind = "",
    limit = PAGE;
  const box = searchBox("Search memory", () => list.refresh(), {
    class: "grow",
    placeholder: 'Search: a question, a date, "a phrase" or #tag',
  });
  const heeded = h("div");

  async function found(q) {
    const { results, weak } = await api.get("/api/search", { q, kind, k: 20, ...view.scope }, view.signal);
    if (!weak) return noteList(results.filter((note) => note.good));
    return [
      empty("Nothing matches well", "Try other words, or a time such as “last week”."),
      results.length > 0 && h("details", h("summary", "The closest notes"), noteList(results.slice(0, 5))),
    ];
  }

  async function listed() {
    const { notes, limits } = await api.get("/api/notes", { kind, limit, ...view.scope }, view.signal);
    const more = () => {
      limit += PAGE;
      return list.refresh();
    };
    fill(heeded, limitChips(limits));
    return [
      notes.length
        ? noteList(notes)
        : empty(
            "Nothing here yet",
            "Say “Remember that …” in a chat, or write in your journal. What LifeOS learns shows up here, with its source.",
          ),
      notes.length === limit && h("div", button("Show more", more, { small: true })),
    ];
  }

  const list = live(view, ["notes", "profile"], () => (box.value.trim() ? found(box.value) : listed()));
  const chips = Object.entries(KINDS).map(([name, label]) =>
    h(
      "button.chip",
      {
        type: "button",
        "aria-pressed": name === kind,
        onclick(event) {
          [kind, limit] = [name, PAGE];
          for (const chip of chips) chip.ariaPressed = String(chip === event.target);
          list.refresh().catch(showError);
        },
      },
      label,
    ),
  );
  box.addEventListener("input", () => (chips[0].textContent = box.value.trim() ? "Everything" : KINDS[""]));
  fill(
    root,
    overview(view, heeded),
    h(
      "section.section",
      h(
        ".row",
        box,
        mainAction("Remember", () => remember(view.scope)),
      ),
      h(".row", { role: "group", "aria-label": "Kind" }, chips),
      list,
    ),
  );
}
