import { answerBox } from "../../answer.js";
import { renderCard } from "../../cards.js";
import { fill, h, stylesheet } from "../../dom.js";
import { day } from "../../format.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { button, empty, live, section, tabs, viewHead } from "../../ui.js";
import { askBox } from "../chat/ask.js";

const SUBJECTS = ["money", "flyers", "meals", "kitchen", "workouts", "journal", "review", "schedule", "profile"];
const FIRST_STEPS = [
  ["#money", "Drop in a bank export", "See every subscription, and which to cancel."],
  ["#kitchen", "Add this week's flyer", "Get dinners that use its deals."],
  ["#health", "Log or import workouts", "Get a session that fits your week."],
  ["#journal", "Write or speak a note", "LifeOS files it and can find it again."],
];

function tile(part) {
  const links = part.actions.filter(({ path }) => path.startsWith("#")).slice(0, 1);
  const open = links.map(({ label, path }) => h("a.button.small.quiet", { href: path, "aria-label": `${label}: ${part.data.title}` }, label));
  return section([part.data.title, ...open], renderCard({ ...part, actions: [] }));
}

const firstSteps = () =>
  section("Start anywhere", h(".items", FIRST_STEPS.map(([href, title, text]) =>
    h("a.item.step", { href }, h("strong", title), h("span.muted.small", text)))));

/** A card whose parts are drawn as tiles, under its headline and the model's words. */
function overview(name, { start } = {}) {
  return (root, view) => {
    const box = answerBox({ headlineOnly: true });
    const ask = button("Put it in words", () => box.run(name, [], view.signal), { icon: "spark", small: true, hidden: true });
    const offer = (worded) => (ask.hidden = !worded || session.status.models.chat.state !== "ready");
    const top = h(".section.summary", box, ask);
    let hasWords = false;
    view.on("status", () => offer(hasWords));
    root.append(live(view, SUBJECTS, async () => {
      const { card, has_words: worded } = await api.get(`/api/cards/${name}`, {}, view.signal);
      offer((hasWords = worded));
      if (!card.parts.length) return h(".section", empty("Nothing here yet", card.headline));
      box.show({ card });
      const bare = card.parts.every(({ kind }) => ["session", "dinner"].includes(kind));
      return [top, bare && start?.(), h(".tiles", card.parts.map(tile))];
    }));
  };
}

export default async function today(root, view) {
  await stylesheet("today");
  const { name } = session.profile;
  fill(root,
    viewHead(name ? `Hello, ${name}` : "Today", day(session.today, { weekday: "long", month: "long" })),
    askBox(view),
    tabs(view, {
      brief: ["Today", overview("daily_brief", { start: firstSteps })],
      week: ["This week", overview("weekly_review")],
      links: ["Connections", overview("cross_insights")],
    }));
}
