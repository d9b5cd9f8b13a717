// A week as columns of hours, with each plan a block as long as it lasts.
import { h, styled } from "../../dom.js";
import { minutesOf, time, weekday } from "../../format.js";
import { icon } from "../../icons.js";
import { minutesNow, session } from "../../session.js";
import { inPlanColour, onDay } from "./month.js";

const DAY_MINUTES = 24 * 60;
const [USUAL_START, USUAL_END] = [8 * 60, 22 * 60];
const RULE_MINUTES = 4 * 60;
/** A shorter block has no room for its name. */
const SHORTEST_MINUTES = 80;

/** The timed plans of a day, cut at midnight. Those that overlap stand side by side, each in a `lane` of `lanes`. */
function blocksOn(date, occurrences) {
  const blocks = onDay(date, occurrences)
    .filter(({ plan }) => !plan.all_day)
    .map((occurrence) => {
      const start = occurrence.start.startsWith(date) ? minutesOf(occurrence.start) : 0;
      const end = occurrence.end.startsWith(date) ? minutesOf(occurrence.end) : DAY_MINUTES;
      const from = Math.min(start, DAY_MINUTES - SHORTEST_MINUTES);
      return { occurrence, from, to: Math.max(end, from + SHORTEST_MINUTES), lane: 0, lanes: [] };
    })
    .sort((one, other) => one.from - other.from);
  let lanes = [];
  for (const block of blocks) {
    if (lanes.every((end) => end <= block.from)) lanes = [];
    const free = lanes.findIndex((end) => end <= block.from);
    block.lane = free < 0 ? lanes.length : free;
    block.lanes = lanes;
    lanes[block.lane] = block.to;
  }
  return blocks;
}

/** The list of days serves the keyboard and screen readers, so this is hidden from them. */
export function weekPicture(days, occurrences, open) {
  const blocks = days.map((date) => blocksOn(date, occurrences));
  const first = Math.min(USUAL_START, ...blocks.flat().map((block) => block.from));
  const last = Math.max(USUAL_END, ...blocks.flat().map((block) => block.to));
  const share = (minutes) => (minutes - first) / (last - first);
  const at = (minutes, element) => styled(element, { "--y": share(minutes) });
  const rules = Array.from({ length: DAY_MINUTES / RULE_MINUTES }, (_, n) => n * RULE_MINUTES).filter(
    (minutes) => minutes >= first && minutes < last,
  );

  function patch(occurrence) {
    const { plan, start } = occurrence;
    const props = {
      title: plan.all_day ? plan.title : `${plan.title}, ${time(start)}`,
      onclick: () => open(occurrence),
    };
    return inPlanColour(plan, h(".hours-block", props, plan.kind !== "event" && icon("bell"), h("span", plan.title)));
  }
  const block = ({ occurrence, from, to, lane, lanes }) =>
    styled(at(from, patch(occurrence)), { "--long": share(to) - share(from), "--lane": lane, "--lanes": lanes.length });
  const now = minutesNow();
  function column(date, n) {
    const isToday = date === session.today;
    const allDay = onDay(date, occurrences).filter(({ plan }) => plan.all_day);
    return h(
      ".hours-column",
      { class: isToday ? "current" : null },
      h(".hours-date", h("span", weekday(date)), h("strong", Number(date.slice(8)))),
      h(".hours-all-day", allDay.map(patch)),
      h(
        ".hours-track",
        rules.map((minutes) => at(minutes, h(".hours-rule"))),
        blocks[n].map(block),
        isToday && now >= first && now <= last && at(now, h(".hours-now")),
      ),
    );
  }
  const hour = (minutes) => time(`${days[0]}T${String(minutes / 60).padStart(2, "0")}:00`, { minute: undefined });
  const axis = h(
    ".hours-axis",
    rules.map((minutes) => at(minutes, h("span", hour(minutes)))),
  );
  return h(".hours-picture", { "aria-hidden": true }, axis, days.map(column));
}
