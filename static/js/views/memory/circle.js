// The picture at the head of Memory: the user, among the people, places and topics that come up most.
import { h, svg } from "../../dom.js";
import { count } from "../../format.js";
import { icon } from "../../icons.js";
import { shorten } from "./note.js";

/** In percent of the picture, the most prominent first. A phone has room for the first eight. */
const SEATS = [
  [27, 27],
  [73, 68],
  [72, 22],
  [28, 73],
  [50, 11],
  [89, 44],
  [11, 49],
  [51, 85],
  [8, 13],
  [92, 82],
  [92, 11],
  [8, 84],
];
const ON_A_PHONE = 8;
export const KINDS = {
  person: { label: "People", picture: "person" },
  place: { label: "Places", picture: "pin" },
  topic: { label: "Topics", picture: "tag" },
  merchant: { label: "Merchants", picture: "money" },
};

function seated(element, n) {
  const [x, y] = SEATS[n];
  Object.assign(element.style, { left: `${x}%`, top: `${y}%` });
  element.classList.toggle("outer", n >= ON_A_PHONE);
  return element;
}

function seat({ key, name, kind, relation, mentions }, most) {
  const face = h(
    "span.face",
    { "aria-hidden": true },
    kind === "person" ? [...name.split(" ").at(-1)][0] : icon(KINDS[kind].picture),
  );
  face.style.setProperty("--weight", Math.sqrt(mentions / most));
  const title = [name, relation, count(mentions, "mention")].filter(Boolean).join(" · ");
  return h(
    `a.seat.${kind}`,
    { href: `#memory/graph/${encodeURIComponent(key)}`, title },
    face,
    h("span.seat-name", name),
  );
}

const vacantSeats = () =>
  Object.entries(KINDS).map(([kind, { label, picture }]) =>
    h(`span.seat.vacant.${kind}`, h("span.face", icon(picture)), label),
  );

function threads(total) {
  const spoke = ([x, y], n) => svg("line", { x1: 50, y1: 50, x2: x, y2: y, class: n >= ON_A_PHONE && "outer" });
  return svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    [20, 38].map((r) => svg("circle", { cx: 50, cy: 50, r })),
    SEATS.slice(0, total).map(spoke),
  );
}

/** The kinds take turns, so that everyday topics do not crowd out the people. */
function prominent(nodes) {
  const byKind = Map.groupBy(
    nodes.toSorted((one, other) => other.mentions - one.mentions),
    (node) => node.kind,
  );
  const turns = SEATS.flatMap((_, turn) => Object.keys(KINDS).map((kind) => byKind.get(kind)?.[turn]));
  return turns.filter(Boolean).slice(0, SEATS.length);
}

export function circleOfNames(nodes) {
  const top = prominent(nodes);
  const most = Math.max(1, ...top.map((node) => node.mentions));
  const seats = top.length ? top.map((node) => seat(node, most)) : vacantSeats();
  return [threads(seats.length), h("strong.you", "You"), seats.map(seated)];
}

export function circleHeadline(nodes) {
  const names = prominent(nodes)
    .slice(0, 3)
    .map(({ name }) => shorten(name, 24));
  if (!names.length) return "The people, places and things in your life will gather here.";
  if (nodes.length > names.length) names.push("more");
  return `LifeOS remembers ${new Intl.ListFormat("en-GB").format(names)}.`;
}
