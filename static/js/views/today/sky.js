// The day as the sun's path from morning to night, with the sun at this minute and today's plans along the way.
import { fill, h, styled, svg } from "../../dom.js";
import { minutesOf, time } from "../../format.js";
import { icon } from "../../icons.js";
import { minutesNow, session } from "../../session.js";

const [DAWN, NIGHTFALL] = [6 * 60, 22 * 60];
/** The hour at which each sky of today.css ends. Night takes the rest. */
const SKIES = { night: 6, morning: 11, day: 17, evening: 21 };
/** Plans that are nearer than this, as a share of the width, share a pin. */
const PIN_GAP = 0.2;
const HILLS = [
  "M0 .86C.12 .72 .22 .74 .36 .85S.62 .92 .76 .8 .94 .76 1 .8V1H0z",
  "M0 .94C.15 .99 .3 .86 .5 .89S.8 1 1 .9V1H0z",
];

const across = (minutes) => 0.1 + 0.8 * Math.max(0, Math.min(1, (minutes - DAWN) / (NIGHTFALL - DAWN)));
const down = (x) => 0.16 + 2.6 * (x - 0.5) ** 2;
const onPath = (x, element) => styled(element, { "--x": x, "--y": down(x) });

function pins(occurrences) {
  const groups = [];
  for (const one of occurrences) {
    const x = across(minutesOf(one.start));
    if (groups.length && x - groups.at(-1).x < PIN_GAP) groups.at(-1).plans.push(one);
    else groups.push({ x, plans: [one] });
  }
  return groups.map(({ x, plans: [{ plan, start }, ...others] }) =>
    onPath(
      x,
      h(
        ".sky-pin",
        { "data-view": "schedule" },
        h("span.mark", icon(plan.kind === "event" ? "schedule" : "bell")),
        h("p", h("strong", plan.title), time(start), others.length > 0 && ` +${others.length}`),
      ),
    ),
  );
}

function landscape() {
  const path = Array.from({ length: 41 }, (_, n) => `${n / 40},${down(n / 40)}`);
  return svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none" },
    svg("polyline", { points: path.join(" ") }),
    HILLS.map((d) => svg("path", { d })),
  );
}

/** `show(occurrences)` pins today's plans. The tiles give them in words, so the picture is hidden from screen readers. */
export function skyOver(summary, signal) {
  const [sun, plans] = [h(".sky-sun"), h("div")];
  const element = h(".daylight-sky", summary, h(".sky", { "aria-hidden": true }, landscape(), sun, plans));
  function moveSun() {
    const now = minutesNow();
    element.dataset.sky = Object.keys(SKIES).find((name) => now < SKIES[name] * 60) ?? "night";
    onPath(across(now), sun);
  }
  moveSun();
  const timer = setInterval(moveSun, 60_000);
  signal.addEventListener("abort", () => clearInterval(timer));
  const isPinned = ({ plan, start }) => start.startsWith(session.today) && !plan.all_day && !plan.done;
  return Object.assign(element, { show: (occurrences) => fill(plans, pins(occurrences.filter(isPinned))) });
}
