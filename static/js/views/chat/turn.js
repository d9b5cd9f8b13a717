// One exchange: the user's message, the answer, and the steps that led to it.
import { answerBox } from "../../answer.js";
import { fill, h } from "../../dom.js";
import { count } from "../../format.js";
import { api } from "../../net.js";
import { button, showError } from "../../ui.js";
import { followErasures } from "./erasures.js";
import { readings } from "./reading.js";

const LAYERS = {
  "follow-up": "carried on from the last question",
  correction: "as you corrected it",
  examples: "as in the examples",
  model: "chosen by the model",
  handoff: "handed over",
  guess: "best guess",
};
const READINGS = {
  money_question: "money",
  training_question: "training",
  meal_question: "meals",
  agenda: "my schedule",
  search_entries: "my journal",
  recall: "my notes",
};
/** A reply takes the colour of the area that it is about. */
const SUBJECTS_OF = {
  money: ["transactions", "income", "balance", "bills", "budgets"],
  kitchen: ["shopping", "pantry", "recipes", "nutrition", "meals"],
  health: ["workouts", "body", "limits"],
  schedule: ["schedule"],
  journal: ["journal"],
};
const areaOf = (subject) => Object.keys(SUBJECTS_OF).find((area) => SUBJECTS_OF[area].includes(subject)) ?? "chat";

function steps(taken, say) {
  const others = Object.entries(READINGS).filter(([tool]) => !taken.some((step) => step.tool === tool));
  return h(
    "details.steps",
    h("summary", count(taken.length, "step")),
    h(
      "ol.reasons",
      taken.map(({ agent, tool, layer }) =>
        h("li", h("strong", `@${agent}`), ` ${tool.replaceAll("_", " ")}, ${LAYERS[layer] ?? layer}`),
      ),
    ),
    h(
      ".row.if-last",
      h("span.muted.small", "Misread? I meant"),
      others.map(([, label]) => button(label, () => say(`I meant ${label}`), { small: true })),
    ),
  );
}

/**
 * `show({ card, text })` draws a stored reply. `run(chatId, signal)` sends the message and resolves to the last update.
 * @param {string} message
 * @param {{ say?: Function & { requery?: Function }, onUpdate?: Function }} [options]
 */
export function turn(message, { say, onUpdate } = {}) {
  const extras = h(".stack.tight");
  let drawn;

  function showExtras({ card }) {
    const { data } = card;
    reply.dataset.view = areaOf(data.understood?.about);
    const json = JSON.stringify([data.steps, data.output, data.query]);
    if (json === drawn) return;
    drawn = json;
    fill(
      extras,
      data.output && h("pre.output", { tabindex: 0, role: "log", "aria-label": "Output" }, data.output),
      data.folder && h("p.muted.small", `Its files are in ${data.folder} until LifeOS next starts.`),
      say?.requery && readings(card, say.requery),
      data.steps?.length > 0 && steps(data.steps, say),
    );
    extras.querySelector(".output")?.scrollTo(0, 1e9);
  }

  const box = answerBox({
    say,
    onUpdate(update) {
      showExtras(update);
      onUpdate?.(update);
    },
  });
  const reply = h(".reply", box, extras);
  const element = h("article.turn", message && h("p.said", message), reply);
  return Object.assign(element, {
    show(stored) {
      box.show(stored);
      showExtras(stored);
    },
    run: (chatId, signal) => box.run("chat", [message, chatId], signal),
    stop: box.clear,
  });
}

/** Sends one chat's messages in turn. `place(element)` puts each exchange on the page; `started(id)` hears the chat's id. */
export function conversation(view, { chatId = null, project = null, place, started, redraw, grew = null }) {
  let current,
    answered = Promise.resolve(null),
    known = Promise.resolve();

  async function say(message) {
    // A second message waits until the first has a card, which names the chat that both belong to.
    const before = known;
    let release;
    known = new Promise((done) => (release = done));
    await before;
    current?.stop();
    const mine = turn(message, {
      say,
      onUpdate(update) {
        if (update.chat_id !== chatId) {
          chatId = update.chat_id;
          started?.(chatId);
        }
        release();
        grew?.();
      },
    });
    current = mine;
    place(mine);
    try {
      if (project && !chatId) {
        chatId = (await api.post("/api/chats", { project })).id;
        started?.(chatId);
      }
      answered = mine.run(chatId, view.signal);
      if (await answered) return true;
    } catch (error) {
      showError(error);
    } finally {
      release();
    }
    mine.remove();
    return false;
  }

  followErasures(view, { chatId: () => chatId, answered: () => answered, redraw });

  async function requery(query) {
    const { card } = await api.post("/api/assistant/query", { query, chat_id: chatId });
    current?.stop();
    current = turn("", { say });
    place(current);
    current.show({ card });
    grew?.();
  }

  // Lets the model read the chat so far while the user types. A failure only costs time.
  const prepare = () => api.post("/api/assistant/prepare", { chat_id: chatId }).catch(() => {});
  return Object.assign(say, { requery, prepare });
}
