// The pieces of food on a drawn plate, and how they are scattered.
import { svg } from "../dom.js";

const circle = (r, x = 0) => `M${x - r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const GOLDEN_ANGLE = 2.39996;

/** Each lies around 0,0 on a plate 100 wide. `room` is the radius that one takes up, and `lines` are drawn over it. */
const SHAPES = {
  chunk: { room: 6, body: "M-6-2Q-5-6 0-5T6-1Q7 4 1 5T-6-2", lines: "M-3-2l2 4M1-3l2 4", ink: "#5a2a0a55" },
  fillet: {
    room: 15,
    body: "M-17-4Q-16-10-6-10L11-9Q18-7 17 1T9 10L-9 9Q-18 7-17-4",
    lines: "M-11-6l4 11M-4-7l4 13M3-7l4 13M10-5l3 9",
    ink: "#5a2a0a55",
  },
  cube: { room: 5, body: "M-4-3q0-1 1-1h6q1 0 1 1v6q0 1-1 1h-6q-1 0-1-1z", lines: "M-2 1v-3h3" },
  dice: { room: 4, body: "M-2.5-2l4.5-.5.5 4.5-4.5.5z" },
  crumb: { room: 3.2, body: "M-3 0q-1-3 2-2.5 2-2 3 .5 3 1 .5 3-1 2.5-3 1-3 .5-2.5-2" },
  ball: { room: 3, body: circle(2.5), lines: "M-1-.5l.5-.5" },
  bean: { room: 3.4, body: "M-3.5 0q0-2.5 3.5-2.5T3.5 0q0 2.5-2 2-1.5-.7-3 0-2 .5-2-2", lines: "M-1.5-1h2" },
  slice: { room: 5.5, body: circle(4.8), lines: circle(2.6) },
  wedge: { room: 6, body: "M-8-2Q0 0 8-2 6 5 0 5T-8-2", lines: "M-4 1.5q4 2.5 8 0" },
  strip: { room: 5, body: "M-8 1Q0-5 8 0q1 2.5-1.5 2.5Q0-1-6.5 3.5-9 3.5-8 1" },
  shred: { room: 4, body: "M-4 0q4-2.5 8 0v1.4q-4-2.5-8 0z" },
  leaf: { room: 6, body: "M-8 0Q-3-8 8 0-3 8-8 0", lines: "M-6 0H4" },
  floret: {
    room: 6,
    body: "M-1.5 7V3a3.2 3.2 0 0 1-3.5-5 3.5 3.5 0 0 1 5-3 3.5 3.5 0 0 1 5 3 3.2 3.2 0 0 1-3.5 5v4z",
    lines: "M0 6V1M-2.5-2h.1M2.5-2h.1",
  },
  cap: { room: 5.5, body: "M-5.5 1a5.5 5.5 0 0 1 11 0H2v4.5h-4V1z", lines: "M-3-.5q3-3.5 6 0" },
  curl: {
    room: 6.5,
    body: "M5 3A6 6 0 1 0-3 5l3 2 .5-4.5A2.5 2.5 0 1 1 2 1q1 3 3 2",
    lines: "M-5-1h2M-2-5l1 2M3-4.5 2-2.5",
  },
  shell: { room: 7, body: "M-8 0Q0-8 7-3q2 4-2 7Q-2 6-8 0", lines: "M0 0h3", ink: "#f0a04b", width: 4 },
  egg: { room: 11, body: "M-10 0q0-9 9-9 11-1 11 8T1 9Q-10 10-10 0", lines: "M0 0h.1", ink: "#f8b31c", width: 8.5 },
  tube: { room: 4.2, body: "M-6.5 2.3-4-2.3H6.5L4 2.3z", lines: "M-3.5 0h7" },
  grain: { room: 3.6, lines: "M-3-2l2-.7M1 0l2 1M-2 2.5l2 .3", ink: "#a8864655" },
  strand: { room: 5, lines: "M-8 2Q0-8 8 2M-6 4Q0-4 6 4", ink: "#b9822899" },
  fleck: { room: 9, body: "M-2.2 0Q0-2.4 2.2 0 0 2.4-2.2 0" },
};

/** The same numbers for the same name, so that a recipe always looks the same. */
export function randomFor(name) {
  let state = 7;
  for (const letter of name) state = (state * 31 + letter.codePointAt(0)) % 2147483647;
  return () => {
    state = (state * 48271 + 1) % 2147483647;
    return state / 2147483647;
  };
}

function draw({ shape, colour }, x, y, turn, scale) {
  const { body, lines, ink = "#ffffff77", width = 1.1 } = SHAPES[shape];
  const transform = `translate(${x.toFixed(1)} ${y.toFixed(1)}) rotate(${Math.round(turn)}) scale(${scale})`;
  return [
    body && svg("path", { d: body, transform, fill: colour, stroke: "#3a1c0833", "stroke-width": 0.6 }),
    lines && svg("path", { d: lines, transform, stroke: ink, "stroke-width": width }),
  ];
}

/** Fills a circle with the pieces in turn, on a sunflower's spiral. Below 1, `density` leaves gaps. */
export function scatter(pieces, [x, y, radius], random, density = 1) {
  if (!pieces.length) return [];
  const rooms = pieces.map(({ shape }) => SHAPES[shape].room);
  // Among other things a fillet is in bites.
  const largest = pieces.length > 1 ? 8 : Infinity;
  const room = rooms.reduce((sum, one) => sum + Math.min(one, largest), 0) / rooms.length;
  const total = Math.max(pieces.length, Math.round(density * (radius / room) ** 2));
  const start = random() * 2 * Math.PI;
  return Array.from({ length: total }, (_, n) => {
    const which = n % pieces.length;
    const far = total > 1 ? (radius - room * 0.6) * Math.sqrt((n + 0.4) / total) : 0;
    const angle = start + n * GOLDEN_ANGLE;
    const scale = Math.min(1, largest / rooms[which]);
    return draw(pieces[which], x + far * Math.cos(angle), y + far * Math.sin(angle), random() * 360, scale);
  });
}

/** The pieces in turn, along a line through 0,0. */
export function line(pieces, length, random) {
  const total = pieces.length && Math.round(length / 4.5);
  return Array.from({ length: total }, (_, n) => {
    const piece = pieces[n % pieces.length];
    const scale = Math.min(1, 7 / SHAPES[piece.shape].room);
    return draw(piece, length * ((n + 0.5) / total - 0.5), random() * 6 - 3, random() * 360, scale);
  });
}
