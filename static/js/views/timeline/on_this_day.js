// The same date in earlier years. The journal shows it too.
import { h, stylesheet } from "../../dom.js";
import { count } from "../../format.js";
import { api } from "../../net.js";
import { session } from "../../session.js";
import { section } from "../../ui.js";
import { dayCard } from "./parts.js";

export async function onThisDay(view, date = session.today) {
  const [{ days }] = await Promise.all([
    api.get("/api/timeline/on-this-day", { date }, view.signal),
    stylesheet("timeline"),
    stylesheet("activities"),
  ]);
  const ago = (then) => count(Number(date.slice(0, 4)) - Number(then.slice(0, 4)), "year");
  return section(
    "On this day",
    days.length
      ? h(
          ".tl-days",
          h(
            "ol",
            days.map((one) => dayCard(one, date === session.today ? `${ago(one.date)} ago` : one.date.slice(0, 4))),
          ),
        )
      : h("p.muted", "What happened on this date in earlier years appears here."),
  );
}
