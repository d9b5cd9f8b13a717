import { answerBox, explainButton } from "../../answer.js";
import { fill, h, stylesheet } from "../../dom.js";
import { day } from "../../format.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { empty, live, tabs, viewHead } from "../../ui.js";
import { askBox } from "../chat/ask.js";
import { connectionsPage } from "../timeline/review_connections.js";
import { firstSteps, tile } from "./tiles.js";

const SUBJECTS = ["money", "flyers", "meals", "kitchen", "workouts", "journal", "notes", "schedule", "profile"];

/**
 * A card whose parts are drawn as tiles, under its headline and the model's words.
 * @param {string} name
 * @param {{ start?: any }} [options]
 */
function overview(name, { start } = {}) {
  return (root, view) => {
    const box = answerBox({ headlineOnly: true });
    const ask = explainButton(view, name, box);
    const top = h(".section.summary", box, ask);
    root.append(
      live(view, SUBJECTS, async () => {
        const { card, has_words: worded } = await api.get(`/api/cards/${name}`, {}, view.signal);
        if (!card.parts.length) return h(".section", empty("Nothing here yet", card.headline));
        ask.offer(worded);
        box.renew(card);
        const bare = card.parts.every(({ kind }) => ["session", "dinner"].includes(kind));
        return [bare && start?.(), top, h(".tiles", { class: name }, card.parts.map(tile))];
      }),
    );
  };
}

function greeting() {
  const { name } = session.profile;
  return viewHead(name ? `Hello, ${name}` : "Today", day(session.today, { weekday: "long", month: "long" }));
}

export default async function today(root, view) {
  await stylesheet("today");
  fill(
    root,
    live(view, ["profile"], greeting),
    askBox(view),
    tabs(view, {
      brief: ["Today", overview("daily_brief", { start: firstSteps })],
      week: ["This week", overview("weekly_review")],
      links: ["Connections", connectionsPage],
    }),
  );
}
