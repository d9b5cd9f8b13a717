// Says which dates each source covers, so that an empty day is not taken for a quiet one.
import { h, svg } from "../../dom.js";
import { dayRange } from "../../format.js";
import { session } from "../../session.js";
import { section } from "../../ui.js";
import { daysApart } from "./periods.js";

const REACH = { part: "Covers part of this", none: "Does not reach this" };
const NAMED_SPANS = 3;

export function sourceList({ sources, start, end }) {
  const spans = sources.flatMap((source) => source.covers);
  const [first] = [start, ...spans.map((span) => span.start)].sort();
  const last = [end, session.today].sort()[1];
  const share = (date) => (100 * daysApart(first, date)) / (daysApart(first, last) + 1);
  const stretch = (span) => ({
    x: `${share(span.start)}%`,
    width: `${Math.max(0.8, share(span.end) - share(span.start))}%`,
  });

  function row({ name, area, link, covers, reach }) {
    const named = covers.length > NAMED_SPANS ? [{ start: covers[0].start, end: covers.at(-1).end }] : covers;
    const dates = named.map((span) => dayRange(span.start, span.end)).join(", ");
    return h(
      "li",
      { "data-view": area },
      h(".row.spread", h("a", { href: link }, name), REACH[reach] && h("span.muted", REACH[reach])),
      svg(
        "svg",
        { "aria-hidden": true },
        svg("rect.track", { y: 3, width: "100%", height: 6, rx: 3 }),
        covers.map((span) => svg("rect.covered", { ...stretch(span), y: 3, height: 6, rx: 3 })),
        svg("rect.shown", { ...stretch({ start, end }), height: 12, rx: 2 }),
      ),
      h("span.muted", dates, named !== covers && ", with gaps"),
    );
  }
  return sources.length > 0 && section("What it is drawn from", h("ul.tl-sources.small", sources.map(row)));
}
