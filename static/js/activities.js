// The mark of each activity. Its colour is in activities.css, by `data-activity`.
import { h, svg } from "./dom.js";

const head = (x, y) => `M${x - 1.5} ${y}a1.5 1.5 0 1 0 3 0 1.5 1.5 0 1 0-3 0`;

const PATHS = {
  run: `${head(15.5, 4)}M6.5 10 10 7.5l3.5 1 2 3.5H19M13.5 8.5 11 14l4 2.5-1 5M11 14l-2 3.5H4.5`,
  walk: `${head(13, 3.5)}M12.5 8 11.5 14l3 3 .5 4.5M11.5 14 8 21.5M8 12.5l1-3L12.5 8l2 3.5 2.5 1`,
  strength: "M7 6v12M17 6v12M3.5 9v6M20.5 9v6M7 12h10",
  ride: "M2 16a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M15 16a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M5.5 16l4-7 3 6 4-6M18.5 16 15.5 6H13M8 8.5h3",
  swim: `${head(17.5, 9)}M5 13l6-4-2-3 5-2M11 9l3 4M2.5 18q2.4-2.5 4.75 0t4.75 0 4.75 0 4.75 0`,
  hike: "M2.5 19.5 9.5 6l4.5 8.5 2.5-4 5 9zM7 11l2.5 2 2-2.5",
  row: "M2.5 13h19l-3 4.5h-13zM16 4 9 19M9 19l-1.5 2.5",
  yoga: `${head(12, 4.5)}M12 9v6M4 13.5l4-1L12 9l4 3.5 4 1M12 15l-6.5 3q0 2 6.5 2t6.5-2z`,
  hiit: "M13.5 2.5 5 13.5h6l-1 8 9-11.5h-6.5z",
  cardio: "M12 20C2 13.5 2 5 8 5q2.5 0 4 2.5Q13.5 5 16 5c6 0 6 8.5-4 15",
  climb: `${head(9, 6)}M20 2.5l-2 7 2 5-1.5 7M10.5 10 17 5.5M10.5 10 6 13M10.5 10l.5 5 5-1 1 4M11 15l-1 6.5`,
  ski: `${head(17, 4.5)}M3 15.5l14 6 3.5-1M13.5 7 9.5 10l4 3-2.5 5.5M13.5 7l1.5 4 3 1M4 5l6 2`,
  sport: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M5.5 6q6 6 0 12M18.5 6q-6 6 0 12",
  other: "M2.5 12.5h4L9.5 5l5 14 3-6.5h4",
};

export const activityIcon = (type) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[type] ?? PATHS.other }));

export const activityMark = (type) => h("span.activity-mark", { "data-activity": type }, activityIcon(type));
