// Draws a recipe from above, from the `plate` that the server works out for it.
import { svg } from "../dom.js";
import { line, randomFor, scatter } from "./pieces.js";

const GLAZES = ["#2f6f73", "#35558a", "#c2643c", "#6f8f5a", "#d9a441", "#7b4f79"];
const CHINA = "#fdfbf6";
const IRON = "#474a52";
const CRUST = "#dfa650";
const HERB = { shape: "fleck", colour: "#2f8a3b" };
const LETTUCE = { shape: "leaf", colour: "#8fc655" };
const BROWNED = { shape: "crumb", colour: "#c9853a" };

const disc = (r, fill, cx = 0, cy = 0) => svg("circle", { cx, cy, r, fill });
const ring = (r, stroke, width = 1) => svg("circle", { r, stroke, "stroke-width": width });
const box = (width, height, rx, fill, y = -height / 2) => svg("rect", { x: -width / 2, y, width, height, rx, fill });
const group = (transform, ...children) => svg("g", { transform }, children);

const shadow = (r) => disc(r, "#0000001f", 1, 2.5);
const china = (glaze) => [shadow(46), disc(46, CHINA), ring(44.5, glaze, 3), disc(36, "#efe9dc88")];
const bowl = (glaze, inside) => [
  shadow(45),
  disc(45, glaze),
  disc(40, CHINA),
  disc(36, inside),
  ring(35, "#00000014", 2),
];

function mound(bed, [x, y, radius], random) {
  if (!bed) return null;
  return [
    disc(radius, "#3a1c0822", x, y + 0.8),
    disc(radius, bed.colour, x, y),
    scatter([bed], [x, y, radius - 1], random),
  ];
}

/**
 * Where each helping of a plate lies, by how many there are.
 * @returns {[x: number, y: number, radius: number]}
 */
function helping(n, total) {
  if (total === 1) return [0, 0, 25];
  const angle = (2 * Math.PI * n) / total + 0.8;
  const far = 12 + 2 * total;
  return [far * Math.cos(angle), far * Math.sin(angle), 26 - 2.2 * total];
}

function helpings({ bed, pieces, sauce }, random) {
  const served = pieces.slice(0, bed ? 3 : 4);
  const total = served.length + (bed ? 1 : 0);
  if (!total) return disc(24, sauce);
  // The first piece is the chief one, so it is drawn last, on top.
  const heaps = served.map((piece, n) => scatter([piece], helping(n, total), random, 1.05)).reverse();
  return [mound(bed, helping(total - 1, total), random), heaps];
}

const DISHES = {
  plate: (plate, glaze, random) => [china(glaze), helpings(plate, random)],
  bowl: (plate, glaze, random) => [bowl(glaze, "#e6d5b0"), helpings(plate, random)],
  heap: ({ bed, pieces, sauce }, glaze, random) => [
    china(glaze),
    mound(bed, [0, 0, 33], random),
    disc(18, `${sauce}cc`),
    scatter(pieces, [0, 0, 27], random, 0.55),
  ],
  soup: ({ bed, pieces, sauce }, glaze, random) => [
    bowl(glaze, sauce),
    svg("path", { d: "M-22 6C-24-18 16-26 21-4S-6 22-10 4 8-10 8 0", stroke: "#ffffff66", "stroke-width": 2.5 }),
    scatter([...pieces, ...(bed ? [bed] : [])], [0, 0, 31], random, 0.36),
  ],
  stew: ({ bed, pieces, sauce }, glaze, random) => [
    bowl(glaze, sauce),
    scatter(pieces, [0, 0, 33], random, 0.62),
    mound(bed, [-12, -12, 18], random),
  ],
  salad: ({ pieces }, _, random) => [
    shadow(45),
    disc(45, "#b9824c"),
    disc(40, "#8f5f33"),
    scatter([LETTUCE], [0, 0, 39], random, 1.1),
    scatter(pieces, [0, 0, 32], random, 0.55),
  ],
  tacos({ pieces, sauce }, glaze, random) {
    const taco = (y) =>
      group(
        `rotate(-24) translate(0 ${y})`,
        svg("path", { d: "M-29 12a29 29 0 0 1 58 0z", fill: "#dba84e" }),
        svg("path", { d: "M-25 12a25 24 0 0 1 50 0z", fill: sauce }),
        [-48, 0, 48].map((turn) =>
          group(`translate(0 13) rotate(${turn}) translate(0 -21)`, line([...pieces, LETTUCE], 26, random)),
        ),
        svg("path", {
          d: "M-29 13a31 26 0 0 1 58 0q-29 4-58 0",
          fill: "#f4cf7e",
          stroke: "#c8923a",
          "stroke-width": 0.7,
        }),
        svg("path", { d: "M-14 8h2M-2 3h2M10 7h2M0 11h1", stroke: "#c8923a99", "stroke-width": 1.6 }),
      );
    return [china(glaze), taco(-13), taco(16)];
  },
  round: ({ pieces, sauce }, glaze, random) => [
    china(glaze),
    disc(37, CRUST),
    disc(32, sauce),
    disc(29, "#f8dc8699"),
    scatter(pieces, [0, 0, 30], random, 0.45),
    svg("path", { d: "M-37 0h74M-18.5-32l37 64M18.5-32l-37 64", stroke: "#7a4a1555" }),
  ],
  bake: ({ pieces, sauce }, glaze, random) =>
    group(
      "rotate(-14)",
      box(96, 24, 7, glaze),
      box(84, 68, 16, "#0000001f", -31),
      box(84, 68, 16, glaze),
      box(76, 60, 12, sauce),
      box(70, 54, 14, "#f0c66e"),
      group("scale(1.2 .95)", scatter([BROWNED], [0, 0, 28], random, 0.25)),
      scatter(pieces, [0, 0, 27], random, 0.35),
    ),
  tray: ({ pieces }, _, random) =>
    group(
      "rotate(-10)",
      box(88, 70, 7, "#6d727a"),
      box(81, 63, 4, "#ead9b8"),
      [-21, -7, 7, 21].map((y) => group(`translate(0 ${y})`, line(pieces, 68, random))),
    ),
  pan: ({ bed, pieces, sauce }, _, random) => [
    group("rotate(-45)", box(11, 30, 5, IRON, 32)),
    shadow(42),
    disc(42, IRON),
    ring(40, "#747882"),
    disc(36, sauce),
    mound(bed, [0, 0, 31], random),
    scatter(pieces, [0, 0, 34], random, 0.7),
  ],
  burger: ({ pieces }, glaze, random) => [
    china(glaze),
    box(52, 12, 6, CRUST, 14),
    box(58, 11, 5.5, pieces[0]?.colour ?? "#7d4529", 5),
    box(52, 5, 2.5, "#e2452f", 1),
    group("translate(0 -2)", line([LETTUCE], 50, random)),
    svg("path", { d: "M-27-4c0-30 54-30 54 0q-27 4-54 0", fill: CRUST }),
    svg("path", { d: "M-14-13l2-1M-3-19h2M9-16l2 1M0-11h2M16-10l1 1", stroke: CHINA, "stroke-width": 1.6 }),
  ],
};

const picture = (...children) =>
  svg(
    "svg.plate",
    { viewBox: "-50 -50 100 100", fill: "none", "stroke-linecap": "round", "aria-hidden": true },
    children,
  );

/** It is decoration: the recipe's name always stands beside it. */
export function platePicture(name, plate) {
  const random = randomFor(name);
  const glaze = GLAZES[Math.floor(random() * GLAZES.length)];
  const isGarnished = plate.herbs && !["burger", "tacos"].includes(plate.dish);
  return picture(DISHES[plate.dish](plate, glaze, random), isGarnished && scatter([HERB], [0, 0, 28], random));
}

export const emptyPlate = () => picture(svg("circle.bare", { r: 44 }), svg("circle.bare", { r: 31 }));
