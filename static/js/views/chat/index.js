// #chat is a new chat, #chat/12 a kept one, and #chat/new/3 a new one in a project. No message comes from the address.
import { fill, h, stylesheet } from "../../dom.js";
import { dialog } from "../../forms.js";
import { icon } from "../../icons.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { badge, button, showError, table } from "../../ui.js";
import { composer, suggestions } from "./composer.js";
import { sidebar } from "./sidebar.js";
import { conversation, turn } from "./turn.js";

const SHOWN_MESSAGES = 200;
const EXAMPLES = {
  Ask: [
    "How much did I spend on groceries last month?",
    "How far did I run this month?",
    "Which subscriptions should I cancel?",
  ],
  Log: ["Ran 5k, then had lentil soup", "Remember that the spare key is with Jo"],
  Plan: ["What should I cook tonight?", "Remind me to stretch at 8pm", "What do I have tomorrow?"],
};
const ICONS = { Ask: "search", Log: "edit", Plan: "schedule" };

async function showAgents() {
  const { agents, faults, code } = await api.get("/api/assistant");
  dialog("Agents", () => [
    h(
      "p",
      "LifeOS picks the agent for each message. To pick one yourself, start with its name, as in “@money groceries last month”.",
    ),
    table(
      "Agents",
      ["Name", "For", "Strategy"],
      agents.map((agent) => [h("span.nowrap", `@${agent.name}`), agent.description, agent.strategy]),
    ),
    faults.map((fault) => h("p.error", fault)),
    code && h("p", "Start a message with /code to hand a task to your coding program."),
    h("p.muted.small", "Add your own as a YAML file in the folder “agents” of the data folder."),
  ]);
}

const welcome = (field) =>
  h(
    ".chat-welcome.stack",
    h(
      "div",
      h("h2", session.profile.name ? `What's on your mind, ${session.profile.name}?` : "What's on your mind?"),
      h("p.muted", "Ask about your money, training, meals and notes, or say what you did."),
    ),
    Object.entries(EXAMPLES).map(([name, texts]) =>
      h(".stack.tight", h("h3", h("span.mark", icon(ICONS[name])), name), suggestions(field, texts)),
    ),
  );

export function keptTurns(messages, say) {
  const turns = [];
  messages.forEach((message, index) => {
    if (message.role === "user") {
      turns.push(turn(message.text, { say }));
      return;
    }
    if (messages[index - 1]?.role !== "user") turns.push(turn("", { say }));
    turns.at(-1).show({
      card: message.card ?? { kind: "chat", items: [], parts: [], actions: [], data: {} },
      text: message.text,
    });
  });
  return turns;
}

export default async function chat(root, view) {
  await stylesheet("chat");
  const [first, second] = view.path.map((part) => (/^\d+$/.test(part) ? Number(part) : null));
  const kept =
    first &&
    (await api.get(`/api/chats/${first}`, { limit: SHOWN_MESSAGES }, view.signal).catch((error) => {
      if (error.status !== 404) throw error;
      showError(error);
    }));
  const open = { chat: kept?.id ?? null, project: kept ? kept.project : (second ?? null) };
  const [thread, title, place] = [h(".thread"), h("h1", kept?.title || "Chat"), h("span")];
  const toEnd = () => scrollTo(0, document.body.scrollHeight);

  const say = conversation(view, {
    chatId: open.chat,
    project: open.project,
    place(exchange) {
      thread.querySelector(".chat-welcome")?.remove();
      thread.append(exchange);
      toEnd();
    },
    started(id) {
      open.chat = id;
      history.replaceState(null, "", `#chat/${id}`);
      side.refresh().catch(showError);
    },
    redraw: (messages) => fill(thread, keptTurns(messages.slice(-SHOWN_MESSAGES), say)),
    // Follow the answer, unless the user has scrolled up to read.
    grew: () =>
      thread.lastElementChild.getBoundingClientRect().top < innerHeight &&
      thread.lastElementChild.scrollIntoView({ block: "nearest" }),
  });
  const [field, side] = [composer(view, say), sidebar(view, open)];
  const toggle = button("Chats", () => (toggle.ariaExpanded = String(side.classList.toggle("shown"))), {
    small: true,
    "aria-expanded": false,
  });
  toggle.classList.add("chat-toggle");

  fill(thread, kept?.messages.length ? keptTurns(kept.messages, say) : welcome(field));
  fill(
    root,
    h(
      ".chat",
      h(
        ".chat-head.row",
        title,
        place,
        h("span.grow"),
        button("Agents", showAgents, { small: true, kind: "quiet" }),
        toggle,
      ),
      h(".chat-main", thread, field),
      side,
    ),
  );
  view.watch(["chats"], async () => {
    const [{ projects }, { chats }] = await Promise.all([
      api.get("/api/projects", {}, view.signal),
      api.get("/api/chats", {}, view.signal),
    ]);
    const listed = chats.find(({ id }) => id === open.chat);
    if (listed) [title.textContent, open.project] = [listed.title, listed.project];
    const project = projects.find(({ id }) => id === open.project);
    fill(place, project && badge(project.isolated ? `${project.name} · isolated` : project.name));
  });
  say.prepare();
  if (matchMedia("(pointer: fine)").matches) field.input.focus({ preventScroll: true });
  if (kept) requestAnimationFrame(toEnd);
}
