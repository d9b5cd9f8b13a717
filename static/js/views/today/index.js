import { answerBox, explainButton } from "../../answer.js";
import { fill, h, stylesheet } from "../../dom.js";
import { day } from "../../format.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { empty, live, tabs, viewHead } from "../../ui.js";
import { askBox } from "../chat/ask.js";
import { connectionsPage } from "../timeline/review_connections.js";
import { loadWeek, weekAhead } from "./ahead.js";
import { skyOver } from "./sky.js";
import { firstSteps, tile } from "./tiles.js";

const SUBJECTS = [
  "money",
  "flyers",
  "meals",
  "kitchen",
  "workouts",
  "journal",
  "notes",
  "schedule",
  "goals",
  "profile",
];

/** The summary of the card `name`, with the model's words. `load` fetches the card and shows it there. */
function summaryOf(view, name) {
  const box = answerBox({ headlineOnly: true });
  const ask = explainButton(view, name, box);
  async function load() {
    const { card, has_words: worded } = await api.get(`/api/cards/${name}`, {}, view.signal);
    ask.offer(worded);
    box.renew(card);
    return card;
  }
  return { summary: h(".summary", box, ask), load };
}

/** The brief and the week load apart, so that neither waits for the other. */
function dayPage(root, view) {
  const { summary, load } = summaryOf(view, "daily_brief");
  const sky = skyOver(summary, view.signal);
  const week = live(view, SUBJECTS, async () => {
    const ahead = await loadWeek(view.signal);
    sky.show(ahead.occurrences);
    return weekAhead(ahead);
  });
  const tiles = live(view, SUBJECTS, async () => {
    const { parts } = await load();
    const isBare = parts.every(({ kind }) => ["session", "dinner"].includes(kind));
    return [isBare && firstSteps(), h(".tiles", parts.map(tile))];
  });
  root.append(h("section.section.daylight", sky, week), tiles);
}

function weekPage(root, view) {
  const { summary, load } = summaryOf(view, "weekly_review");
  root.append(
    live(view, SUBJECTS, async () => {
      const { parts, headline } = await load();
      if (!parts.length) return h(".section", empty("Nothing here yet", headline));
      return [h(".section.hero", summary), h(".tiles.weekly_review", parts.map(tile))];
    }),
  );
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
      brief: ["Today", dayPage],
      week: ["This week", weekPage],
      links: ["Connections", connectionsPage],
    }),
  );
}
