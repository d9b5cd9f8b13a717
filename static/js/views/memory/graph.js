// Draws the graph of names. Choosing one shows the notes behind it.
import { fill, h, svg } from "../../dom.js";
import { capital, count } from "../../format.js";
import { api } from "../../net.js";
import { empty, live, section, showError } from "../../ui.js";
import { KINDS } from "./circle.js";
import { noteList, shorten } from "./note.js";

const MARGIN = 46;

/** Pushes apart names whose labels would cover each other. */
function spread(points, width, height) {
  for (let round = 0; round < 60; round++) {
    for (const a of points) {
      for (const b of points) {
        const across = a.half + b.half - Math.abs(a.x - b.x),
          down = a.r + b.r + 22 - Math.abs(a.y - b.y);
        if (a === b || across <= 0 || down <= 0) continue;
        if (across < down) a.x += ((Math.sign(a.x - b.x) || 1) * across) / 2;
        else a.y += ((Math.sign(a.y - b.y) || 1) * down) / 2;
      }
      a.x = Math.min(width - a.half, Math.max(a.half, a.x));
      a.y = Math.min(height - a.r - 20, Math.max(a.r + 2, a.y));
    }
  }
}

function drawing({ nodes, links }, width, chosen, choose) {
  const height = Math.max(320, Math.min(900, (nodes.length * 13000) / width));
  const top = Math.max(...nodes.map((node) => node.place.rank));
  const at = new Map(
    nodes.map(({ key, name, place }) => {
      const r = 5 + 13 * Math.sqrt(place.rank / top);
      const half = Math.max(r, Math.min(name.length, 20) * 3.6) + 4;
      return [key, { r, half, x: MARGIN + place.x * (width - 2 * MARGIN), y: 16 + place.y * (height - MARGIN) }];
    }),
  );
  spread([...at.values()], width, height);
  const touching = links.filter(({ a, b }) => a === chosen || b === chosen);
  const near = new Set([chosen, ...touching.flatMap(({ a, b }) => [a, b])]);
  const cluster = new Map(nodes.map(({ key, place }) => [key, place.cluster]));

  const lines = links.map((link) => {
    const [a, b] = [at.get(link.a), at.get(link.b)];
    const state = [touching.includes(link) && "near", cluster.get(link.a) !== cluster.get(link.b) && "across"];
    return svg("line", {
      class: state.filter(Boolean).join(" "),
      x1: a.x,
      y1: a.y,
      x2: b.x,
      y2: b.y,
      "stroke-width": Math.min(4, 0.8 + Math.log2(link.count)),
    });
  });
  const dots = nodes.map(({ key, name, kind, mentions }) => {
    const { x, y, r } = at.get(key);
    const onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      choose(key);
    };
    const label = `${name}, ${kind}, ${count(mentions, "mention")}`;
    return svg(
      `g.node.${kind}`,
      {
        class: chosen && !near.has(key) ? "far" : null,
        role: "button",
        tabindex: 0,
        "aria-label": label,
        "aria-pressed": key === chosen,
        onclick: () => choose(key),
        onkeydown,
      },
      svg("circle", { cx: x, cy: y, r }),
      svg("text", { x, y: y + r + 14 }, shorten(name, 20)),
    );
  });
  return svg(
    "svg.graph",
    { viewBox: `0 0 ${width} ${height}`, role: "group", "aria-label": "Names and their links" },
    lines,
    dots,
  );
}

function about({ nodes, links }, node) {
  const name = (key) => nodes.find((other) => other.key === key).name;
  const ties = links
    .filter((link) => link.relation && [link.a, link.b].includes(node.key))
    .map(({ a, b, relation }) => {
      const [person, place] = nodes.find((other) => other.key === a).kind === "person" ? [a, b] : [b, a];
      return `${name(person)} ${relation} ${name(place)}`;
    });
  const own = node.relation.includes(" ")
    ? `you ${node.relation.replace(/ies /, "y ").replace(/s /, " ")} ${node.name}`
    : node.relation && `your ${node.relation}`;
  const group = nodes.filter((other) => other !== node && other.place.cluster === node.place.cluster).slice(0, 4);
  const grouped = group.length > 0 && `in a group with ${group.map((other) => other.name).join(", ")}`;
  return [capital(node.kind), count(node.mentions, "mention"), own, ...ties, grouped].filter(Boolean).join(" · ");
}

export function graphPage(root, view) {
  let graph;
  let chosen = view.path[1];
  const canvas = h("div");
  const behind = h(".stack", { "aria-live": "polite" });

  async function show() {
    const node = graph.nodes.find(({ key }) => key === chosen);
    const focused = canvas.contains(document.activeElement) && document.activeElement.ariaLabel;
    fill(canvas, drawing(graph, Math.max(300, root.clientWidth - 40), node?.key, choose));
    [...canvas.querySelectorAll(".node")].find((dot) => dot.ariaLabel === focused)?.focus({ preventScroll: true });
    const { notes } = node ? await api.get("/api/graph/notes", { key: node.key, ...view.scope }, view.signal) : {};
    fill(behind, node && section(node.name, h("p.muted.small", about(graph, node)), noteList(notes)));
  }

  async function choose(key) {
    chosen = key === chosen ? null : key;
    await show().catch(showError);
    behind.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  }

  fill(
    root,
    live(view, ["notes"], async () => {
      graph = await api.get("/api/graph", view.scope, view.signal);
      if (!graph.nodes.length)
        return h(
          "section.section",
          empty(
            "No names yet",
            "People, places and topics appear here as you write about them in your journal and chats.",
          ),
        );
      await show();
      const legend = Object.entries(KINDS).map(([kind, { label }]) => h(`span.legend.small.${kind}`, label));
      return [
        h(
          "section.section",
          h(".row.spread", h(".row", legend), h("span.muted.small", "Choose a name to see its notes.")),
          canvas,
        ),
        behind,
      ];
    }),
  );
}
