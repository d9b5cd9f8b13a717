import { renderCard } from "../../cards.js";
import { fill, h, stylesheet } from "../../dom.js";
import { dropzone, importReport } from "../../dropzone.js";
import { addDays, day, time } from "../../format.js";
import { dialog, form } from "../../forms.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { badge, button, empty, iconButton, live, section, toast, viewHead } from "../../ui.js";
import { editPlan } from "./editor.js";
import { mayAskToNotify } from "./reminders.js";

function occurrenceRow({ plan, start, end, key, repeats, clashes }) {
  const hours = plan.all_day ? "All day" : plan.kind === "event" ? `${time(start)} to ${time(end)}` : time(start);
  return h("button.plan", { type: "button", class: plan.done ? "done" : null, onclick: () => editPlan(plan, key) },
    h("span.grow", h("strong", plan.title), h("span.muted.small", [hours, repeats].filter(Boolean).join(", "))),
    plan.kind !== "event" && badge(plan.kind === "todo" ? "to-do" : plan.kind),
    clashes.length > 0 && badge("clash", "bad"));
}

function dayRow(date, { occurrences, free }) {
  const [from, to] = [`${date}T00:00:00`, `${addDays(date, 1)}T00:00:00`];
  const mine = occurrences.filter(({ start, end }) => start < to && (end > from || start >= from));
  const gaps = free.filter(({ start }) => start.startsWith(date)).map(({ start, end }) => `${time(start)} to ${time(end)}`);
  const busy = mine.some(({ plan }) => plan.kind === "event" && !plan.all_day);
  return h("li.day", { class: date === session.today ? "current" : null },
    h(".date", h("strong", day(date, { weekday: "short", month: undefined, day: undefined, year: undefined })), h("span.muted.small", day(date))),
    h(".stack.tight.grow", mine.map(occurrenceRow),
      mine.length === 0 ? h("span.muted.small", "Nothing planned") : busy && gaps.length > 0 && h("span.muted.small", `Free ${gaps.join(", ")}`)));
}

function todoRow(plan) {
  async function tick() {
    await api.post(`/api/schedule/${plan.id}/done`);
    if (!plan.repeat) toast("Done.", { action: { label: "Undo", run: () => api.post(`/api/schedule/${plan.id}/done?done=false`) } });
  }
  return h("li", iconButton("check", `Finish ${plan.title}`, tick),
    h(".grow", plan.title, plan.start && !plan.repeat && h("p.muted.small", `By ${day(plan.start)}`)),
    iconButton("edit", `Edit ${plan.title}`, () => editPlan(plan)));
}

function quickAdd() {
  const outcome = h("div", { role: "status" });
  const field = { name: "text", label: "What and when", required: true, wide: true, maxlength: 500, placeholder: "Remind me to stretch every evening at 8" };
  return section("Add", form([field], {}, async (values, element) => {
    const { card } = await api.post("/api/schedule/line", values);
    fill(outcome, renderCard({ ...card, actions: card.actions.slice(0, 1) }));
    element.reset();
  }, { label: "Add", actions: [button("Use a form", () => editPlan(), { kind: "quiet" })] }), outcome);
}

const importDialog = () => dialog("Import a calendar", () => dropzone({
  path: "/upload/calendar", accept: ".ics", label: "Choose an .ics file", hint: "From Google Calendar, Outlook or Apple Calendar.",
  done: (result) => importReport(result, "plan"),
}));

export default async function schedule(root, view) {
  await stylesheet("schedule");
  let first = session.today;
  const move = (days) => () => {
    first = days ? addDays(first, days) : session.today;
    return week.refresh();
  };
  const todos = h("div");
  const week = live(view, ["schedule", "profile"], async () => {
    const found = await api.get("/api/schedule", { start: first }, view.signal);
    fill(todos, found.todos.length ? h("ul.list", found.todos.map(todoRow)) : empty("No to-dos", "Add a line with no day, such as: buy stamps."));
    return section(
      [`${day(first)} to ${day(addDays(first, 6))}`, iconButton("left", "Earlier", move(-7)), button("Today", move(0), { small: true }), iconButton("right", "Later", move(7))],
      h("ul.list", Array.from({ length: 7 }, (_, n) => dayRow(addDays(first, n), found))));
  });
  const allow = mayAskToNotify() && button("Allow notifications", () => Notification.requestPermission().then(() => allow.remove()), { icon: "bell" });
  fill(root,
    viewHead("Schedule", "Events, reminders and to-dos.", allow,
      button("Import", () => void importDialog(), { icon: "upload" }),
      button("Export", () => api.download("/api/schedule.ics", "lifeos.ics"), { icon: "download" })),
    h(".columns", h(".stack", quickAdd(), section("To-dos", todos)), week));
}
