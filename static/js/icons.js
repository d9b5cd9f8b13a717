// Line icons on a 24 by 24 grid.
import { svg } from "./dom.js";

const PATHS = {
  today:
    "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5.3 5.3l1.4 1.4M17.3 17.3l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4",
  chat: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3",
  kitchen: "M3 12h18a9 8 0 0 1-18 0M8 8c-1-1.5 1-2.5 0-4M12 8c-1-1.5 1-2.5 0-4M16 8c-1-1.5 1-2.5 0-4",
  health: "M2.5 12.5h4L9.5 5l5 14 3-6.5h4",
  money: "M5 6h14a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V8a2 2 0 0 1 2-2M3 10.5h18M7 15h3",
  journal: "M7 3h12v18H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M9 8h6M9 12h4M5 19a2 2 0 0 1 2-2h12",
  timeline: "M7 3v3M7 10v4M7 18v3M7 6a2 2 0 1 0 0 4 2 2 0 0 0 0-4M7 14a2 2 0 1 0 0 4 2 2 0 0 0 0-4M13 8h7M13 16h5",
  schedule: "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2M4 10h16M8 3v4M16 3v4",
  memory:
    "M6 4a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M18 7a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M10 16a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5M8.5 7l7 2M7 9l2.3 7M16.3 11.5l-4.6 5",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  more: "M5 12h.5M12 12h.5M19 12h.5",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M4 15v5h16v-5",
  download: "M12 4v11M7.5 10.5 12 15l4.5-4.5M4 15v5h16v-5",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  check: "M5 12.5l4.5 4.5L19 7",
  edit: "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM14 6.5l3.5 3.5",
  trash: "M4 7h16M9.5 7V4h5v3M6.5 7l1 13h9l1-13",
  search: "M11 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M16 15.5l4.5 4.5",
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M7 7h10v10H7z",
  mic: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3M6 11a6 6 0 0 0 12 0M12 17v4",
  spark: "M12 3l2.2 6.8L21 12l-6.8 2.2L12 21l-2.2-6.8L3 12l6.8-2.2z",
  lock: "M6 11h12v9H6zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  swap: "M4 8h15l-4-4M20 16H5l4 4",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  left: "M14.5 6l-6 6 6 6",
  right: "M9.5 6l6 6-6 6",
  bell: "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10.5 20h3",
};

export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
