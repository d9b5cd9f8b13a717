import { renderCard } from "../../cards.js";
import { fill, h, stylesheet } from "../../dom.js";
import { dropzone, importReport } from "../../dropzone.js";
import { addDays, day, dayRange, isDate, month, time, weekday } from "../../format.js";
import { dialog, lineForm } from "../../forms.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { badge, button, empty, iconButton, live, section, showError, tickBox, toast, viewHead } from "../../ui.js";
import { itemRow } from "../journal/parts.js";
import { editPlan } from "./editor.js";
import { inPlanColour, monthDays, monthGrid, monthStart, onDay } from "./month.js";
import { mayAskToNotify } from "./reminders.js";
import { weekPicture } from "./week.js";

const edit = ({ plan, key, start }) => editPlan(plan, { key, start });

function occurrenceRow(occurrence) {
  const { plan, start, end, repeats, clashes } = occurrence;
  const hours = plan.all_day ? "All day" : plan.kind === "event" ? `${time(start)} to ${time(end)}` : time(start);
  const row = h(
    "button.plan",
    { type: "button", class: plan.done ? "done" : null, onclick: () => edit(occurrence) },
    h(
      "span.grow",
      h("strong", plan.title),
      h("span.muted.small", [hours, plan.place, repeats].filter(Boolean).join(", ")),
    ),
    plan.kind !== "event" && badge(plan.kind === "todo" ? "to-do" : plan.kind),
    clashes.length > 0 && badge("clash", "bad"),
  );
  return inPlanColour(plan, row);
}

function dayRow(date, { occurrences, free }) {
  const mine = onDay(date, occurrences);
  const gaps = free
    .filter(({ start }) => start.startsWith(date))
    .map(({ start, end }) => `${time(start)} to ${time(end)}`);
  const busy = mine.some(({ plan }) => plan.kind === "event" && !plan.all_day);
  return h(
    "li.day",
    { class: date === session.today ? "current" : null },
    h(".date", h("strong", weekday(date)), h("span.muted.small", day(date, { year: undefined }))),
    h(
      ".stack.tight.grow",
      mine.map(occurrenceRow),
      mine.length === 0
        ? h("span.muted.small", "Nothing planned")
        : busy && gaps.length > 0 && h("span.muted.small", `Free ${gaps.join(", ")}`),
    ),
  );
}

function todoRow(plan) {
  async function tick() {
    await api.post(`/api/schedule/${plan.id}/done`);
    toast(`Done: ${plan.title}`);
  }
  return h(
    "li",
    tickBox(`Finish ${plan.title}`, tick),
    h(".grow", plan.title, plan.start && !plan.repeat && h("p.muted.small", `By ${day(plan.start)}`)),
    iconButton("edit", `Edit ${plan.title}`, () => editPlan(plan)),
  );
}

async function addLine(text) {
  const { card } = await api.post("/api/schedule/line", { text });
  return renderCard({ ...card, actions: card.actions.slice(0, 1) });
}

const journalTodos = (view) =>
  live(view, ["journal"], async () => {
    const { items, total } = await api.get(
      "/api/journal/items",
      { kind: "todo", state: "open", limit: 8 },
      view.signal,
    );
    const all = h("a.button.small.quiet", { href: "#journal/lists" }, `All ${total}`);
    return (
      total > 0 &&
      section(
        ["From your journal", total > items.length && all],
        h(
          "ul.list",
          items.map((item) => itemRow(item)),
        ),
      )
    );
  });

const importDialog = () =>
  dialog("Import a calendar", () =>
    dropzone({
      path: "/upload/calendar",
      accept: ".ics,.zip",
      label: "Choose an .ics file, or Google's zip",
      hint: "From Google Calendar, Outlook or Apple Calendar.",
      done: (result) => importReport(result, "plan"),
    }),
  );

function dayList(days, found) {
  if (found.occurrences.length)
    return h(
      "ul.list",
      days.map((date) => dayRow(date, found)),
    );
  const bring = button("Bring your calendar", () => void importDialog(), { icon: "upload" });
  return empty("A clear week", "Type a plan as you would say it, such as: dentist on Thursday at 2.", bring);
}

export default async function schedule(root, view) {
  await Promise.all([stylesheet("schedule"), stylesheet("journal")]);
  let first = isDate(view.path[0]) ? view.path[0] : session.today;
  let monthly = false;
  function show(date, asMonth = monthly) {
    [first, monthly] = [date, asMonth];
    return week.refresh();
  }
  const move = (steps) => () => show(monthly ? monthStart(first, steps) : addDays(first, 7 * steps));
  const [todos, agenda] = [h("div"), h("div")];
  const dayByDay = section("Day by day", agenda);
  const week = live(view, ["schedule", "profile"], async () => {
    const days = monthly ? monthDays(first) : Array.from({ length: 7 }, (_, n) => addDays(first, n));
    const found = await api.get("/api/schedule", { start: days[0], days: days.length }, view.signal);
    fill(
      todos,
      found.todos.length
        ? h("ul.list", found.todos.map(todoRow))
        : empty("No to-dos", "Add a line with no day, such as: buy stamps."),
    );
    dayByDay.hidden = monthly;
    fill(agenda, !monthly && dayList(days, found));
    const hero = section(
      [
        monthly ? month(first, { month: "long", year: "numeric" }) : dayRange(first, days.at(-1)),
        button(monthly ? "Week" : "Month", () => show(first, !monthly), { small: true }),
        iconButton("left", "Earlier", move(-1)),
        button("Today", () => show(session.today), { small: true }),
        iconButton("right", "Later", move(1)),
      ],
      monthly
        ? monthGrid(first, found.occurrences, (date) => show(date, false).catch(showError))
        : weekPicture(days, found.occurrences, edit),
    );
    hero.classList.add("hero", "calendar");
    return hero;
  });
  const quiet = { small: true, kind: "quiet" };
  const allow =
    mayAskToNotify() &&
    button("Allow notifications", () => Notification.requestPermission().then(() => allow.remove()), {
      ...quiet,
      icon: "bell",
    });
  const tools = h(
    ".row",
    button("Import", () => void importDialog(), { ...quiet, icon: "upload" }),
    button("Export", () => api.download("/api/schedule.ics", "lifeos.ics"), { ...quiet, icon: "download" }),
    allow,
  );
  fill(
    root,
    viewHead(
      "Schedule",
      "Events, reminders and to-dos.",
      button("New", () => editPlan(), { icon: "plus" }),
    ),
    h(
      ".dock",
      lineForm("What and when", "Remind me to stretch every evening at 8", "Add", addLine, { maxlength: 500 }),
    ),
    week,
    h(".planner", dayByDay, h(".stack", section("To-dos", todos), journalTodos(view), tools)),
  );
}
